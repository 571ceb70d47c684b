"""`knockon simulate`."""

from typing import Any

import click

from knockon.cli import options
from knockon.cli.output import emit


@click.command()
@click.argument("network")
@options.seeds
@click.option("--random-seeds", metavar="K", type=int, help="Draw K seeds for each run, under the fixed rule below.")
@options.rule
@options.blocked
@click.option("--runs", metavar="N", type=int, default=1000, show_default=True, help="How many cascades.")
@options.randomness
@click.option("--cluster", metavar="ADDRESS", help="Run on the trusted Dask cluster with this scheduler.")
@click.option("--sizes", is_flag=True, help="Print size and runs instead of a row per node.")
@options.plot
@options.output
@options.network
def simulate(network: str, sizes: bool, **flags: Any) -> None:
    """Run many random cascades.

    From given seeds, every run draws each node's threshold uniformly (the linear threshold model). With
    --random-seeds, it draws the seeds and the rule is fixed (Watts's model). Prints each node's probability of
    believing and its mean round.

    \b
    Examples:
      knockon simulate examples/friends.csv --seeds Ana --runs 10000 --rng 1
      knockon simulate examples/friends.csv --random-seeds 1 --threshold 1/3 --sizes
    """
    from knockon.cli.inputs import NetworkInputs
    from knockon.networks import simulation

    options.at_most_one(flags, "seeds", "seeds_file", "top", "random_seeds")
    given = NetworkInputs(network, flags)
    seeds = given.seeds() if flags["random_seeds"] is None else None
    plain = {name: flags[name] for name in ("random_seeds", "runs", "rng", "jobs", "cluster")}
    result = simulation.simulate(given.network, seeds, blocked=given.blocked(), **plain, **given.rule())
    emit(result, flags, result.sizes() if sizes else None)
