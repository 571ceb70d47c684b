"""`knockon rank`."""

from typing import Literal

import click

import knockon
from knockon.cli import options
from knockon.cli.options import LayoutOptions, OutputOptions, typed_label
from knockon.cli.output import emit
from knockon.cli.paths import check_files


@click.command()
@click.argument("results")
@click.option("--winner", metavar="COL", help="The column of winners, by name or number.")
@click.option("--loser", metavar="COL", help="The column of losers.")
@click.option("--sides", metavar="A,B", help="The columns of the two sides, with --scores or --winner.")
@click.option(
    "--scores", metavar="A,B", multiple=True, help="Their scores, or one column like 2-1. Each further one breaks ties."
)
@click.option("--round", metavar="COL", help="The column of rounds; adds the official place.")
@click.option("--where", metavar="COL=VALUE", multiple=True, help="Keep these rows. Repeat a column for either value.")
@click.option("--by", metavar="COL", multiple=True, help="Rank each event of this column apart.")
@click.option(
    "--cycles",
    type=click.Choice(["error", "tie"]),
    default="error",
    help="Stop at a cycle of wins (default), or give its members one shared range.",
)
@click.option("--why", metavar="PLAYER", help="Explain one player's bounds instead, with a ranking for each.")
@options.output
@options.layout
def rank(
    results: str,
    winner: str | None,
    loser: str | None,
    sides: str | None,
    scores: tuple[str, ...],
    round: str | None,
    where: tuple[str, ...],
    by: tuple[str, ...],
    cycles: Literal["error", "tie"],
    why: str | None,
    output: OutputOptions,
    layout: LayoutOptions,
) -> None:
    """Find the best and worst rank that results allow.

    RESULTS is a table of matches; - is stdin. A valid ranking puts every winner above their loser. Prints each
    player's best, worst and expected rank over all valid rankings.

    \b
    Examples:
      knockon rank examples/cup.csv --round round
      knockon rank games.csv --sides home,away --scores home_goals,away_goals --by season
    """
    from knockon.files.results import load_results

    check_files([results], output.files)
    if len(by) > 1:
        raise click.UsageError("--by takes one column; fix the others with --where")
    kept_values = _kept_values(where)
    side_columns = None if sides is None else _columns(sides)

    matches = load_results(results, side_columns or (winner, loser), layout.for_readers())
    ranking = knockon.rank(
        matches,
        winner=winner,
        loser=loser,
        sides=side_columns,
        scores=[_columns(text) for text in scores],
        round=round,
        where=kept_values,
        by=by[0] if by else None,
        cycles=cycles,
    )
    story = None if why is None else ranking.why(typed_label(why))
    emit(ranking, output, story=story)


def _kept_values(conditions: tuple[str, ...]) -> dict[str | int, list[str]]:
    """The values that each column may have, from conditions like COL=VALUE."""
    kept: dict[str | int, list[str]] = {}
    for condition in conditions:
        column, equals, value = condition.partition("=")
        if not equals:
            raise click.UsageError(f"--where takes COL=VALUE, not {condition!r}")
        kept.setdefault(column.strip(), []).append(typed_label(value))
    return kept


def _columns(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]
