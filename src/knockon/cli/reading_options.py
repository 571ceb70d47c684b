"""The options that say how to read a file. Each is a keyword of the function that reads it."""

from typing import Any, TypeAlias

import click
from click import option

from knockon.cli.groups import stacked
from knockon.files.io.options import TableOptions

NetworkOptions: TypeAlias = dict[str, Any]  # for `read_network`

date_format = option(
    "--date-format",
    metavar="FORMAT",
    help="How dates are written, such as %d/%m/%Y for 31/01/2024. 'number' reads them as plain numbers.",
)
layout_options = stacked(
    option("--header/--no-header", default=None, help="Whether the first row names the columns."),
    option("--delimiter", metavar="CHAR", help="What separates cells: a character, 'tab' or 'space'."),
    option("--decimal", type=click.Choice([".", ","]), help="Whether one and a half is written 1.5 or 1,5."),
    option(
        "--encoding",
        metavar="NAME",
        help="How the file stores its letters, such as cp1251 or shift_jis. Give it if names come out garbled.",
    ),
    option("--sheet", metavar="NAME", help="Which sheet of a workbook to read."),
)
network_options = stacked(
    option(
        "--nodes",
        metavar="FILE",
        help="A table about the nodes (the people, say), with a row for each. It may add some who have no links.",
    ),
    option("--node-column", metavar="COL", help="That table's column of names, if it is not found by itself."),
    option(
        "--directed/--undirected",
        default=None,
        help="Whether a link (an edge) a,b runs only from a to b, or both ways. By default, as the file says, or "
        "else both ways.",
    ),
    option("--source", metavar="COL", help="The column where links start, by name or number."),
    option(
        "--target",
        metavar="COL",
        multiple=True,
        help="The column where links end. Repeat it if each row names several.",
    ),
    option(
        "--reverse",
        is_flag=True,
        help="Turn one-way links around. In a survey, people then follow those whom they named.",
    ),
    option("--weight", metavar="COL", help="The column or attribute that says how strong each link is."),
    option(
        "--time",
        metavar="COL",
        multiple=True,
        help="Take each row as a contact at the time in this column. Give it twice if the date and the time of day "
        "have a column each.",
    ),
    option("--end", metavar="COL", help="Each contact lasts until the time in this column."),
    option("--duration", metavar="COL", help="Each contact lasts as long as this column says, which may be 0."),
    option(
        "--time-unit",
        type=click.Choice(["ms", "s", "min", "h", "d", "w"]),
        help="The unit of times that are plain numbers.",
    ),
    date_format,
    option(
        "--step",
        metavar="LENGTH",
        help="How long a round is, such as 1h. By default, short enough to keep the contacts in order.",
    ),
    option("--start", metavar="TIME", help="When round 1 begins. By default, with the first contact."),
    option(
        "--where",
        metavar="COL=VALUE",
        multiple=True,
        help="Make links only of the rows that match, such as year=2024. You can also use != (is not), <, <=, > and "
        ">=. May be repeated.",
    ),
    option(
        "--repeats",
        type=click.Choice(["max", "sum"]),
        default="max",
        help="If a link is listed twice, keep its largest weight (default) or add them up. A link without a weight "
        "counts as 1.",
    ),
    option(
        "--missing",
        metavar="TEXT",
        multiple=True,
        help="A cell that names nobody or no time, such as NA. May be repeated.",
    ),
    option(
        "--spelling",
        type=click.Choice(["nearest", "exact"]),
        help="In a survey, whether a name that is nearly a respondent's is a misspelling of it (nearest) or "
        "someone else (exact).",
    ),
    option("--relation", metavar="NAME", help="Which relation or network of a Pajek file to read."),
    option("--format", metavar="NAME", help="Read the file as this format, such as edges, matrix, adjlist or metis."),
    option("--use-ids", is_flag=True, help="Call nodes by their ids, in a file that has both ids and names."),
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
