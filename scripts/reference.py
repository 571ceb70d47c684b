"""Print docs/reference.md, from the docstrings of everything public. `make reference` saves it."""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property

import knockon
import knockon.practice

INTRODUCTION = """# Python reference

These are all the public names and their arguments. They keep working in every later release; anything else is private.
Each option of a command is a keyword here, so `--weight COL` is `weight=`. Results come from the functions, and their
constructors are private. `help(name)` adds an example.

This page is made from the docstrings by `make reference`.
"""
SHARED = ("summary", "to_arrow", "to_dict", "to_pandas", "to_polars")  # by all results, and so listed once


def signature(function: object) -> str:
    """Without types, and without self."""
    parameters = inspect.signature(function).parameters.values()
    bare = [one.replace(annotation=one.empty) for one in parameters if one.name != "self"]
    return str(inspect.Signature(bare))


def described(thing: object) -> Iterator[str]:
    """A docstring's paragraphs, with its parameters as a table and without its examples."""
    opening, *sections = re.split(r"^(\w+)\n-{3,}\n", inspect.getdoc(thing) or "", flags=re.M)
    yield opening.strip()
    for title, body in zip(sections[::2], sections[1::2], strict=True):
        if title == "Parameters":
            entries = re.findall(r"^(\S.*)\n((?: +.*\n?)+)", body, re.M)
            rows = [f"| `{names.replace(', ', '`, `')}` | {' '.join(text.split())} |" for names, text in entries]
            yield "\n".join(["| Argument | Meaning |", "|---|---|", *rows])
        elif title == "Notes":
            yield body.strip()


def members(kind: type, names: list[str]) -> Iterator[str]:
    for name in names:
        member = inspect.getattr_static(kind, name)
        if isinstance(member, property | cached_property):
            yield f"**`{name}`**: {inspect.getdoc(member)}"
        else:
            yield f"**`{name}{signature(getattr(kind, name))}`**"
            yield from described(getattr(kind, name))


def paragraphs() -> Iterator[str]:
    yield INTRODUCTION.strip()
    yield "## Every result"
    yield from members(knockon.Walk, list(SHARED))
    for module in (knockon, knockon.practice):
        for name in sorted(module.__all__, key=lambda name: (name[0].isupper(), name)):
            thing = getattr(module, name)
            if inspect.ismodule(thing):
                continue
            yield f"## {module.__name__}.{name}"
            if inspect.isfunction(thing):
                yield f"`{name}{signature(thing)}`"
            yield from described(thing)
            if inspect.isclass(thing) and not issubclass(thing, Exception):
                yield from members(thing, [one for one in dir(thing) if one[0] != "_" and one not in SHARED])


if __name__ == "__main__":
    print("\n\n".join(paragraphs()))
