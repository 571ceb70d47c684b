"""The messages that `solve` and `practice` can show. `python tests/messages.py` prints those that po/es.po lacks."""

import ast
import inspect
import re
import sys
from functools import cache
from pathlib import Path

import click
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from knockon.cli.app import app
from knockon.practice import checking, hints, validation
from knockon.practice.limits import LIMITS
from knockon.practice.shapes import SHAPES
from knockon.practice.solutions.translating import REMARK, translated_source
from knockon.practice.statements import rendering

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src/knockon"
# Every message of these is for students. Elsewhere, only those within `tr` are.
FOR_STUDENTS = [
    path
    for pattern in (
        "contest/*",
        "stories/*",
        "practice/*",
        "practice/icpc/*",
        "cli/commands/solve",
        "cli/commands/practice",
    )
    for path in SOURCE.glob(f"{pattern}.py")
    if path.name != "supervisor.py"
]


def nodes(paths):
    for path in paths:
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def calls(paths, *names):
    for node in nodes(paths):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in names:
            yield node


def literals(nodes):
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def in_code():
    for call in calls(sorted(SOURCE.rglob("*.py")), "tr"):
        yield from literals(call.args[:1])
    for call in calls(FOR_STUDENTS, "counted", "ids"):
        nouns = literals(call.args)
        yield from [nouns[0], f"{nouns[0]}s"] if len(nouns) == 1 else nouns


def in_tables():
    yield from (checking.WRONG, checking.LATE, checking.CRASHED)
    yield from (limits.unit for limits in LIMITS.values())
    yield from (make.__doc__ for shapes in SHAPES.values() for make in shapes.values())
    for table in (hints._CAUSES, rendering._FRAMING_WORDS, validation._UNTIDY):
        yield from table.values()


def in_solutions():
    for problem in LIMITS:
        yield from REMARK.findall(translated_source(problem))


def in_help(command):
    yield from filter(None, [inspect.cleandoc(command.help), command.short_help])
    for parameter in command.params:
        is_flag = getattr(parameter, "is_flag", False)
        yield from [] if is_flag else re.findall("[A-Z]{2,}", parameter.make_metavar(click.Context(command)))
        yield from filter(None, [getattr(parameter, "help", None)])
    for subcommand in getattr(command, "commands", {}).values():
        yield from in_help(subcommand)


@cache
def messages():
    helps = [*in_help(app.commands["solve"]), *in_help(app.commands["practice"])]
    return dict.fromkeys([*in_code(), *in_tables(), *in_solutions(), *helps])


def spanish():
    with open(ROOT / "po/es.po", "rb") as source:
        return read_po(source)


def untranslated():
    translated = {entry.id for entry in spanish() if entry.string and not entry.fuzzy}
    return [message for message in messages() if message not in translated]


if __name__ == "__main__":
    lacking = Catalog()
    for message in untranslated():
        lacking.add(message)
    write_po(sys.stdout.buffer, lacking, width=120, omit_header=True)
