"""The options that say how to read a file. Each is a keyword of the function that reads it."""

from typing import Any, TypeAlias

import click
from click import option

from knockon.cli.groups import stacked
from knockon.files.io.options import TableOptions

NetworkOptions: TypeAlias = dict[str, Any]  # for `read_network`

date_format = option(
    "--date-format", metavar="FORMAT", help="How dates are written, such as %d/%m/%Y; or 'number' if they are none."
)
layout_options = stacked(
    option("--header/--no-header", default=None, help="Whether the first row names the columns."),
    option("--delimiter", metavar="CHAR", help="What separates cells: a character, 'tab' or 'space'."),
    option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
    option("--encoding", metavar="NAME", help="The text's encoding, if it is neither Unicode nor Windows-1252."),
    option("--sheet", metavar="NAME", help="Which sheet of a workbook to read."),
)
network_options = stacked(
    option("--nodes", metavar="FILE", help="A table with a row for each node, even one without edges."),
    option("--node-column", metavar="COL", help="That table's column of labels, if it is not found by itself."),
    option(
        "--directed/--undirected",
        default=None,
        help="Whether an edge a,b runs only from a to b. By default, as the file says, or else undirected.",
    ),
    option("--source", metavar="COL", help="The column where edges start, by name or number."),
    option(
        "--target",
        metavar="COL",
        multiple=True,
        help="The column where edges end. Repeat it if each row names several.",
    ),
    option(
        "--reverse",
        is_flag=True,
        help="Turn directed edges around. In a survey, this lets the named influence the respondent.",
    ),
    option("--weight", metavar="COL", help="Use weights, from this column or edge attribute."),
    option(
        "--time",
        metavar="COL",
        multiple=True,
        help="Take each row as a contact at the time in this column. A second one is the clock beside a date.",
    ),
    option("--end", metavar="COL", help="Each contact lasts until the time in this column."),
    option("--duration", metavar="COL", help="Each contact lasts as long as this column says; 0 for instants."),
    option("--time-unit", type=click.Choice(["ms", "s", "min", "h", "d", "w"]), help="What plain numbers count."),
    date_format,
    option("--step", metavar="LENGTH", help="How long a round is, such as 1h. By default, no order is lost."),
    option("--start", metavar="TIME", help="When round 1 begins. By default, with the first contact."),
    option(
        "--where",
        metavar="COL=VALUE",
        multiple=True,
        help="Make edges only of the rows that match. You can also use !=, <, <=, > and >=. Repeatable.",
    ),
    option(
        "--repeats",
        type=click.Choice(["max", "sum"]),
        default="max",
        help="Keep the largest weight of repeated edges (default), or add them up. An edge without one weighs 1.",
    ),
    option(
        "--missing", metavar="TEXT", multiple=True, help="A cell that names nobody or no time, such as NA. Repeatable."
    ),
    option(
        "--spelling",
        type=click.Choice(["nearest", "exact"]),
        help="In a survey, take a name that is nearly a respondent's for that respondent, or for someone else.",
    ),
    option("--relation", metavar="NAME", help="Which relation or network of a Pajek file to read."),
    option("--format", metavar="NAME", help="Read the file as this format, such as edges, matrix, adjlist or metis."),
    option("--use-ids", is_flag=True, help="Name nodes by id, where the file also has labels."),
    layout_options,
)


def for_adoptions(reading: NetworkOptions, *keywords: str) -> tuple[NetworkOptions, dict[str, Any]]:
    """Split the options into those for the network, and `date_format` with these `keywords` for the times of adoption.

    The network keeps `date_format` as well if it has conditions, which may test dates.
    """
    moved = {keyword: reading[keyword] for keyword in ("date_format", *keywords)}
    kept = {"date_format": reading["date_format"]} if reading["where"] else {}
    return reading | dict.fromkeys(moved) | kept, moved


def for_other_files(options: TableOptions | NetworkOptions) -> TableOptions:
    """Pick the reading options that apply to all of a command's files: the decimal mark and the encoding."""
    return TableOptions(decimal=options["decimal"], encoding=options["encoding"])
