"""`knockon compare` and `knockon compare-blockers`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

import knockon
from knockon.cli import options
from knockon.cli.clock import Clock
from knockon.cli.options import OutputOptions, SeedOptions
from knockon.cli.output import emit
from knockon.cli.reading_options import NetworkOptions
from knockon.cli.sections import NetworkCommand

if TYPE_CHECKING:
    from knockon import Comparison

_rankings = click.option(
    "--ranking",
    "rankings",
    metavar="COL",
    multiple=True,
    help="Compare your own method too: a column with a score for each node, highest first. May be repeated.",
)
_runs = options.runs(help="How many cascades to run for each strategy and budget.")


@click.command(cls=NetworkCommand)
@click.argument("network")
@click.option(
    "--budget",
    metavar="K",
    required=True,
    help="Compare every number of seeds up to K or, with --cost, amounts up to K.",
)
@click.option("--seeds-file", metavar="FILE", help="Compare your own seeds too. List the best first.")
@_rankings
@options.model
@_runs
@options.search
@options.output
@options.reading
def compare(
    network: str, seeds_file: str | None, output: OutputOptions, reading: NetworkOptions, **keywords: Any
) -> None:
    """Compare ways to choose seeds.

    Prints the mean reach with its 95% interval, for each budget up to K and each strategy: chosen by knockon, degree,
    random, friend (a random neighbour of a random node) and cluster (a random node and its neighbours).

    \b
    Example:
      knockon compare examples/friends.csv --budget 3 --model independent --plot curves.png
    """
    clock = Clock(keywords["seconds"])
    own = None if seeds_file is None else SeedOptions(seeds_file=seeds_file)
    _emit_comparison(knockon.compare, clock, network, own, output, reading, keywords)


@click.command("compare-blockers", cls=NetworkCommand)
@click.argument("network")
@click.option(
    "--budget",
    metavar="K",
    required=True,
    help="Compare up to K blockers or, with --cost, amounts up to K, in at most 10 steps.",
)
@options.seeds
@options.random_seeds
@_rankings
@options.model
@_runs
@options.search
@options.output
@options.reading
def compare_blockers(
    network: str, seeds: SeedOptions, output: OutputOptions, reading: NetworkOptions, **keywords: Any
) -> None:
    """Compare ways to choose blockers.

    Prints the mean reach with its 95% interval, for budgets from 0 to K and each strategy: chosen by knockon, degree,
    adaptive (the most edges to those not blocked yet), random and friend (a random neighbour of a random node).

    \b
    Examples:
      knockon compare-blockers examples/friends.csv --seeds Ana,Bea --budget 2 --plot curves.png
      knockon compare-blockers examples/friends.csv --random-seeds 1 --budget 3 --model independent
    """
    clock = Clock(keywords["seconds"])
    _emit_comparison(knockon.compare_blockers, clock, network, seeds, output, reading, keywords)


def _emit_comparison(
    function: Callable[..., "Comparison"],
    clock: Clock,
    network: str,
    seeds: SeedOptions | None,
    output: OutputOptions,
    reading: NetworkOptions,
    keywords: dict[str, Any],
) -> None:
    """Check the options, read the files and print what the library's `function` makes of them."""
    from knockon.choosing.api import check_search
    from knockon.choosing.compare.api import checked_runs
    from knockon.cli.inputs import read_inputs

    check_search(keywords)
    checked_runs(keywords["runs"])
    given = read_inputs(network, reading, output, keywords, seeds)
    rankings = {column: column for column in keywords["rankings"]}
    arguments = given.keywords | {"rankings": rankings, "seconds": clock.seconds_left()}
    emit(function(given.network, seeds=given.seeds, **arguments), output)
