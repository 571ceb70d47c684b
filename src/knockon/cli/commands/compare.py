"""`knockon compare`."""

from typing import Any

import click

import knockon
from knockon.cli import options
from knockon.cli.clock import Clock
from knockon.cli.options import OutputOptions, SeedOptions
from knockon.cli.output import emit
from knockon.cli.reading_options import NetworkOptions
from knockon.cli.sections import NetworkCommand


@click.command(cls=NetworkCommand)
@click.argument("network")
@click.option(
    "--budget",
    metavar="K",
    required=True,
    help="Compare every number of seeds up to K or, with --cost, amounts up to K.",
)
@click.option("--seeds-file", metavar="FILE", help="Compare your own seeds too. List the best first.")
@options.model
@options.runs(help="How many cascades to run for each strategy and budget.")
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
    from knockon.choosing.api import check_search
    from knockon.choosing.compare.comparison import checked_runs
    from knockon.cli.inputs import read_inputs

    check_search(keywords)
    checked_runs(keywords["runs"])
    own = None if seeds_file is None else SeedOptions(seeds_file=seeds_file)
    given = read_inputs(network, reading, output, keywords, own)
    in_time: dict[str, Any] = given.keywords | {"seconds": clock.seconds_left()}
    emit(knockon.compare(given.network, seeds=given.seeds, **in_time), output)
