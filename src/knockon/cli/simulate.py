"""`knockon simulate`."""

import click

import knockon
from knockon.cli import options
from knockon.cli.groups import at_most_one
from knockon.cli.options import (
    BlockedOptions,
    NetworkOptions,
    OutputOptions,
    RandomnessOptions,
    RuleOptions,
    SeedOptions,
)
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
@options.output
@options.reading
def simulate(
    network: str,
    seeds: SeedOptions,
    random_seeds: int | None,
    rule: RuleOptions,
    blocked: BlockedOptions,
    runs: int,
    randomness: RandomnessOptions,
    cluster: str | None,
    sizes: bool,
    output: OutputOptions,
    reading: NetworkOptions,
) -> None:
    """Run many random cascades.

    From given seeds, every run draws each node's threshold uniformly (the linear threshold model). With
    --random-seeds, it draws the seeds and the rule is fixed (Watts's model). Prints each node's probability of
    believing and its mean round.

    \b
    Examples:
      knockon simulate examples/friends.csv --seeds Ana --runs 10000 --rng 1
      knockon simulate examples/friends.csv --random-seeds 1 --threshold 1/3 --sizes
    """
    from knockon.cli.inputs import read_inputs

    at_most_one(seeds=seeds.seeds, seeds_file=seeds.seeds_file, top=seeds.top, random_seeds=random_seeds)
    fixed_seeds = seeds if random_seeds is None else None
    given = read_inputs(network, reading, rule, output, fixed_seeds, blocked)
    simulation = knockon.simulate(
        given.network,
        given.seeds,
        random_seeds=random_seeds,
        blocked=given.blocked,
        threshold=given.threshold,
        count=given.count,
        more_than=rule.more_than,
        runs=runs,
        rng=randomness.rng,
        jobs=randomness.jobs,
        cluster=cluster,
    )
    emit(simulation, output, table=simulation.sizes() if sizes else None)
