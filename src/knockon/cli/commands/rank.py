"""`knockon rank`."""

from typing import Any

import click

import knockon
from knockon.cli import options
from knockon.cli.options import OutputOptions, typed_label
from knockon.cli.output import emit
from knockon.cli.paths import check_files
from knockon.cli.reading_options import date_format
from knockon.cli.sections import TableCommand
from knockon.files.io.options import NamedColumns, TableOptions


@click.command(cls=TableCommand)
@click.argument("results")
@click.option("--winner", metavar="COL", help="The column of winners, by name or number.")
@click.option("--loser", metavar="COL", help="The column of losers.")
@click.option("--sides", metavar="A,B", help="The columns of the two sides. Then --scores or --winner says who won.")
@click.option(
    "--scores",
    metavar="A,B",
    multiple=True,
    help="The columns of their scores, or one column with scores like 2-1. Repeat it to break ties.",
)
@click.option("--round", metavar="COL", help="The column of rounds. With it, the official places are added.")
@click.option(
    "--group-stage", metavar="ROUND", multiple=True, help="A round of groups, whose matches order nobody. Repeatable."
)
@click.option(
    "--where",
    metavar="COL=VALUE",
    multiple=True,
    help="Keep only the rows that match. You can also use !=, <, <=, > and >=. Repeatable.",
)
@click.option("--by", metavar="COL", multiple=True, help="Rank each event in this column separately. Repeatable.")
@click.option("--aggregate", is_flag=True, help="Add up the legs that two sides play in one round.")
@click.option("--missing", metavar="TEXT", multiple=True, help="A cell that means a bye, or no score. Repeatable.")
@click.option(
    "--cycles",
    type=click.Choice(["error", "tie"]),
    default="error",
    help="Stop at a cycle of wins (default), or give its members one shared range.",
)
@click.option("--why", metavar="PLAYER", help="Explain one player's best and worst rank instead.")
@date_format
@options.output
@options.layout
def rank(
    results: str,
    sides: str | None,
    scores: tuple[str, ...],
    why: str | None,
    output: OutputOptions,
    layout: TableOptions,
    **keywords: Any,
) -> None:
    """Find the best and worst rank that results allow.

    RESULTS is a table of matches; - is stdin. A valid ranking puts every winner above their loser. Prints each
    player's best, worst and expected rank over all valid rankings.

    \b
    Examples:
      knockon rank examples/cup.csv --round round
      knockon rank games.csv --sides home,away --scores home_goals,away_goals --by season
    """
    check_files([results], output.files)
    side_columns = None if sides is None else _columns(sides)
    named = side_columns or (keywords["winner"], keywords["loser"])

    matches = knockon.read_results(NamedColumns(results, named), **layout)
    ranking = knockon.rank(matches, sides=side_columns, scores=[_columns(text) for text in scores], **keywords)
    story = None if why is None else ranking.why(typed_label(why))
    emit(ranking, output, story=story)


def _columns(text: str) -> list[str]:
    """Split text such as "home,away" into column names."""
    return [name.strip() for name in text.split(",")]
