"""Options that several commands share."""

import os
import unicodedata
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import click

from knockon._extras import missing_extra
from knockon._streams import STDIN, input_name
from knockon._wording import listed
from knockon.errors import InputError

Command = TypeVar("Command", bound=Callable[..., Any])
Flags = dict[str, Any]


def group(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def output_path(*extensions: str) -> Callable[[click.Context, click.Parameter, str | None], Path | None]:
    """A check that a file can be written, made before the work rather than after it."""

    def check(context: click.Context, parameter: click.Parameter, value: str | None) -> Path | None:
        if value is None or (value == "-" and ".csv" in extensions):
            return None
        path = Path(value)
        if extensions and path.suffix.lower() not in extensions:
            raise InputError(f"the extension chooses the format, and must be one of {listed(extensions)}", value)
        if not path.parent.is_dir():
            raise InputError("cannot be written: there is no such folder", value)
        return path

    return check


def typed_label(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())


def check_files(inputs: list[str | None], flags: Flags) -> None:
    if inputs.count("-") > 1:
        raise click.UsageError("only one file can come from stdin")
    existing = [path for path in (flags.get("output"), flags.get("plot")) if path and path.exists()]
    for name in filter(None, inputs):
        if any(_is_same_file(name, path) for path in existing):
            cause = "this is an input, and would be lost; choose another name for the output"
            raise InputError(cause, input_name(name))


def _is_same_file(name: str, path: Path) -> bool:
    try:
        return os.path.samestat(os.stat(STDIN if name == "-" else name), path.stat())
    except OSError:
        return False  # reading the input will say what is wrong with it


def at_most_one(flags: Flags, *names: str) -> str | None:
    """Which of some exclusive options was given."""
    given = [name for name in names if flags[name] not in (None, ())]
    if len(given) > 1:
        raise click.UsageError(" and ".join("--" + name.replace("_", "-") for name in given) + " exclude each other")
    return given[0] if given else None


output = click.option(
    "-o",
    "--output",
    metavar="FILE",
    callback=output_path(".csv", ".tsv", ".json", ".parquet"),
    help="Write the table to a .csv, .tsv, .json or .parquet file.",
)


def _picture_path(context: click.Context, parameter: click.Parameter, value: str | None) -> Path | None:
    if value is not None and not (find_spec("matplotlib") and find_spec("scipy")):
        raise missing_extra("plot", "drawing")
    return output_path(".png", ".svg", ".pdf")(context, parameter, value)


plot = click.option("--plot", metavar="FILE", callback=_picture_path, help="Draw it too, as .png, .svg or .pdf.")

TABLE_FLAGS = ("header", "delimiter", "decimal", "encoding", "sheet")
table = group(
    click.option("--header/--no-header", default=None, help="Whether the first row names the columns."),
    click.option("--delimiter", metavar="CHAR", help="What separates cells: a character, 'tab' or 'space'."),
    click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
    click.option("--encoding", metavar="NAME", help="For text that is not Unicode or Windows-1252."),
    click.option("--sheet", metavar="NAME", help="Which sheet of a workbook to read."),
)

network = group(
    click.option("--directed/--undirected", default=None, help="Whether an edge a,b means only that a influences b."),
    click.option("--source", metavar="COL", help="The column where edges start, by name or number."),
    click.option("--target", metavar="COL", multiple=True, help="The column where they end. Repeat it for a survey."),
    click.option("--reverse", is_flag=True, help="Turn directed edges around: those who are named influence."),
    click.option("--weight", metavar="COL", help="Use weights, from this column or edge attribute."),
    click.option(
        "--repeats",
        type=click.Choice(["max", "sum"]),
        default="max",
        help="Keep the largest weight of repeated edges (default), or add them up. An edge without one weighs 1.",
    ),
    click.option("--missing", metavar="TEXT", multiple=True, help="A cell that names nobody, such as NA. Repeatable."),
    click.option("--relation", metavar="NAME", help="Which relation or network of a Pajek file to read."),
    click.option("--format", metavar="NAME", help="Overrule detection, with edges, matrix, adjlist, metis or another."),
    click.option("--use-ids", is_flag=True, help="Name nodes by id, where the file also has labels."),
    table,
)

seeds = group(
    click.option("--seeds", metavar="A,B", multiple=True, help="Who believes at the start."),
    click.option("--seeds-file", metavar="FILE", help="The same, from a list or a table with a node column."),
    click.option("--top", metavar="K", type=click.IntRange(0), help="Start from the K nodes of highest degree."),
)

blocked = group(
    click.option(
        "--blocked", metavar="A,B", multiple=True, help="Who never believes, but still counts as a neighbour."
    ),
    click.option("--blocked-file", metavar="FILE", help="The same, from a file."),
)

rule = group(
    click.option("--threshold", metavar="SHARE", help="The share of neighbours needed: 1/2 (default), 0.18 or 18%."),
    click.option("--count", metavar="K", help="Need K believing neighbours instead, or that much weight."),
    click.option("--thresholds", metavar="FILE", help="Each node's own value: columns node and threshold, or count."),
    click.option("--more-than", is_flag=True, help="A tie is not enough."),
)

randomness = group(
    click.option("--rng", metavar="N", type=click.IntRange(0), help="The random seed, to repeat a result."),
    click.option("--jobs", metavar="N", type=click.IntRange(1), help="How many threads.  [default: every core]"),
)
