"""`knockon simulate`."""

import logging
from typing import Any

import click

import knockon
from knockon.cli import options
from knockon.cli.groups import at_most_one
from knockon.cli.options import BlockedOptions, OutputOptions, SeedOptions
from knockon.cli.output import emit
from knockon.cli.reading_options import NetworkOptions
from knockon.cli.sections import NetworkCommand


@click.command(cls=NetworkCommand)
@click.argument("network")
@options.seeds
@options.random_seeds
@click.option("--each", is_flag=True, help="Make every node the only seed in turn, and print its mean reach.")
@options.model
@options.blocked
@options.runs(help="How many cascades.")
@options.randomness
@click.option("--cluster", metavar="ADDRESS", help="Run on the trusted Dask cluster with this scheduler.")
@click.option("--sizes", is_flag=True, help="Print how many runs reached each size, instead of a row per node.")
@options.by_round(help="Print how many believe by each round instead: the mean, and the range of 90% of runs.")
@options.by_group()
@click.option("--by-run", is_flag=True, help="Print each run's size, last round and peak instead.")
@click.option("--events", is_flag=True, help="Print who told whom in each run instead.")
@options.page_output
@options.reading
def simulate(
    network: str,
    seeds: SeedOptions,
    blocked: BlockedOptions,
    sizes: bool,
    by_round: bool,
    by_group: str | None,
    by_run: bool,
    events: bool,
    output: OutputOptions,
    reading: NetworkOptions,
    **keywords: Any,
) -> None:
    """Estimate how far a rumour spreads by chance.

    Runs many random cascades, and prints each node's probability of believing and its mean round. The model is
    threshold if there is a rule or the seeds are random, and otherwise linear. --threshold and --count may be drawn
    afresh in each run, from normal(m,s), uniform(a,b) or beta(a,b).

    \b
    Examples:
      knockon simulate examples/friends.csv --seeds Ana --model independent --probability 0.3
      knockon simulate examples/friends.csv --seeds Ana,Bea --count 'normal(2,0.5)' --by-round
      knockon simulate examples/friends.csv --random-seeds 1 --threshold 1/3 --sizes
      knockon simulate examples/friends.csv --each --model independent --probability 0.3
    """
    from knockon.cli.inputs import read_inputs
    from knockon.networks.models.registry import check_model
    from knockon.networks.simulation.simulate import checked_runs

    check_model(keywords)
    checked_runs(keywords["runs"])
    at_most_one(each=keywords["each"] or None, plot=output.plot)
    tables = {"each": keywords["each"], "sizes": sizes, "by_round": by_round, "by_run": by_run, "events": events}
    at_most_one(**{name: is_asked or None for name, is_asked in tables.items()}, by_group=by_group)
    if keywords["cluster"] is not None:
        logging.disable()  # Dask logs a traceback for each failure, which the error then tells in one line
    given = read_inputs(network, reading, output, keywords, seeds, blocked, by_group)
    simulation = knockon.simulate(given.network, given.seeds, blocked=given.blocked, **given.keywords)
    if by_round or by_group is not None:
        table = simulation.by_round() if by_group is None else simulation.by_group(by_group)
        emit(simulation, output, table=table, pictured=table)
    elif by_run or events:
        emit(simulation, output, table=simulation.by_run() if by_run else simulation.events())
    else:
        emit(simulation, output, table=simulation.sizes() if sizes else None)
