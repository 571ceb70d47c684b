"""Print docs/reference.md, from the docstrings of everything public. `make reference` saves it."""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter

import knockon
import knockon.practice

INTRODUCTION = """# Python reference

These are all the public names and their arguments. Anything else is private.
[The changelog](../CHANGELOG.md) says what breaks.
Results come from the functions, and their constructors are private. `help(name)` adds an example. `make reference`
makes this page from the docstrings.
"""
GUIDE = """## From a command to Python

Most options of a command are keywords of its function, so `--more-than` is `more_than=True`. These are not:

| Option | In Python |
|---|---|
| Those that say how to read a file, such as `--weight`, `--time` and `--parent` | Keywords of `read_network`, \
`read_results` or `read_tree` |
| `--ranking COL` | `rankings={name: scores}`, where the scores may be a column's name |
| `--top K` | `seeds=network.top(k)` |
| `--seeds-file`, `--blocked-file`, `--already`, `--thresholds`, `--arrivals`, `--marks` | The nodes or values \
themselves, and not a file's name. The weights of arrivals or marks are `weights=` |
| `--by-round`, `--by-group`, `--by-run`, `--events`, `--sizes`, `--ranked`, `--why` | Methods of the \
result, such as `cascade.by_round()` |
| `solve --explain`, `solve --why` | `explain` |
| `--plot`, `-o` | `plot(result)`, and `to_arrow()` or `to_networkx()` of the result |

## Where like names differ

| Name | The difference |
|---|---|
| The default `model` | With given seeds and no rule, `simulate` uses "linear". `choose_seeds`, `choose_blockers`, \
`compare` and `compare_blockers` use "threshold". So name the model when you simulate seeds that you chose |
| `reach=1` and `random_seeds=1` | `reach=1` is the share 100%, but `random_seeds=1` is one seed. In both, a number \
below 1 is a share and one above 1 is a count. Text such as "100%" is a share in both |
| `nodes=` | In `read_network` it is the file of a table about the nodes. In `Network.from_edges` and \
`Network.from_scipy` it is a list of labels |
| `mean` and `reached` | The mean number of believers is `mean` in a `Simulation`, but `reached` in a `SeedSet` or \
`Blockers`, as the exact number is in a `Cascade`. `Exposure.mean` is the mean threshold |
"""
# The index. A function or class that is missing here is missing from the page, and a test then fails.
TOPICS = {
    "Contest problems": "solve explain",
    "Practice": " ".join(f"practice.{name}" for name in sorted(knockon.practice.__all__, key=str.istitle)),
    "Networks": "read_network Network",
    "Spreading": "spread Cascade simulate Simulation",
    "Choosing": "choose_seeds SeedSet choose_blockers Blockers compare compare_blockers Comparison",
    "Observed adoption": "fit Fit exposure Exposure",
    "Trees": "read_tree Tree walk Walk",
    "Rankings": "read_results MatchTable rank Ranking",
    "Every result": "Result plot write_page",
    "Bad input": "InputError Notice",
}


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


def index() -> Iterator[str]:
    yield from ("| Topic | Names |", "|---|---|")
    seen = set()
    for topic, names in TOPICS.items():
        links = []
        for name in names.split():
            # Anchors ignore case, so Markdown numbers the second of `fit` and `Fit`.
            anchor = f"knockon{name.replace('.', '').lower()}"
            links.append(f"[`{name}`](#{anchor}{'-1' if anchor in seen else ''})")
            seen.add(anchor)
        yield f"| {topic} | {', '.join(links)} |"


def entry(name: str) -> Iterator[str]:
    thing = attrgetter(name)(knockon)
    yield f"## knockon.{name}"
    if inspect.isfunction(thing):
        yield f"`{thing.__name__}{signature(thing)}`"
    yield from described(thing)
    if inspect.isclass(thing) and not issubclass(thing, Exception):
        inherited = dir(knockon.Result) if thing is not knockon.Result else []  # and so listed once
        yield from members(thing, [one for one in dir(thing) if one[0] != "_" and one not in inherited])


def paragraphs() -> Iterator[str]:
    yield from (INTRODUCTION.strip(), "\n".join(index()), GUIDE.strip())
    for name in " ".join(TOPICS.values()).split():
        yield from entry(name)


if __name__ == "__main__":
    print("\n\n".join(paragraphs()))
