"""`knockon rank`."""

from typing import Any

import click

from knockon.cli import options
from knockon.cli.output import emit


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
@options.plot
@options.output
@options.table
def rank(results: str, **flags: Any) -> None:
    """Find the best and worst rank that results allow.

    RESULTS is a table of matches; - is stdin. A valid ranking puts every winner above their loser. Prints each
    player's best, worst and expected rank over all valid rankings.

    \b
    Examples:
      knockon rank examples/cup.csv --round round
      knockon rank games.csv --sides home,away --scores home_goals,away_goals --by season
    """
    from knockon.cli.inputs import table_options
    from knockon.files.results import load_results
    from knockon.rankings import ranking

    options.check_files([results], flags)
    if len(flags["by"]) > 1:
        raise click.UsageError("--by takes one column; fix the others with --where")
    where: dict[str | int, list[str]] = {}
    for condition in flags["where"]:
        column, equals, value = condition.partition("=")
        if not equals:
            raise click.UsageError(f"--where takes COL=VALUE, not {condition!r}")
        where.setdefault(column.strip(), []).append(options.typed_label(value))
    sides, scores = flags["sides"] and _columns(flags["sides"]), [_columns(text) for text in flags["scores"]]
    plain: dict[str, Any] = {name: flags[name] for name in ("winner", "loser", "round", "cycles")} | {
        "by": next(iter(flags["by"]), None)
    }
    frame = load_results(results, sides or (flags["winner"], flags["loser"]), table_options(flags))
    emit(ranking.rank(frame, sides=sides, scores=scores, where=where, **plain), flags)


def _columns(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]
