"""`knockon choose-seeds` and `knockon choose-blockers`."""

from dataclasses import dataclass
from typing import Annotated

import click

import knockon
from knockon.cli import options
from knockon.cli.groups import gathered
from knockon.cli.options import NetworkOptions, OutputOptions, RandomnessOptions, RuleOptions, SeedOptions
from knockon.cli.output import emit


@dataclass(frozen=True)
class SearchOptions:
    """How long to search."""

    seconds: Annotated[
        float | None,
        click.option("--seconds", metavar="S", type=float, help="Search for this long. Ctrl-C gives the best so far."),
    ]
    effort: Annotated[
        float,
        click.option(
            "--effort", metavar="X", type=float, default=1, help="Search X times as much as usual, repeatably."
        ),
    ]


_search = gathered("search", SearchOptions)


@click.command("choose-seeds")
@click.argument("network")
@click.option("--budget", metavar="K", type=int, help="Choose the K seeds that reach most.")
@options.rule
@click.option("--random-thresholds", is_flag=True, help="With --budget: maximise the mean reach of simulate.")
@_search
@options.randomness
@options.output
@options.reading
def choose_seeds(
    network: str,
    budget: int | None,
    rule: RuleOptions,
    random_thresholds: bool,
    search: SearchOptions,
    randomness: RandomnessOptions,
    output: OutputOptions,
    reading: NetworkOptions,
) -> None:
    """Choose whom to tell first.

    Prints the smallest set found that reaches everyone or, with --budget, the seeds that reach most.
    Pass the result to --seeds-file.

    \b
    Examples:
      knockon choose-seeds examples/friends.csv -o seeds.csv
      knockon choose-seeds examples/friends.csv --budget 2 --random-thresholds --rng 1
    """
    from knockon.cli.inputs import read_inputs

    given = read_inputs(network, reading, rule, output)
    chosen = knockon.choose_seeds(
        given.network,
        budget,
        random_thresholds=random_thresholds,
        threshold=given.threshold,
        count=given.count,
        more_than=rule.more_than,
        seconds=search.seconds,
        effort=search.effort,
        rng=randomness.rng,
        jobs=randomness.jobs,
    )
    emit(chosen, output)


@click.command("choose-blockers")
@click.argument("network")
@click.option("--budget", metavar="K", type=int, required=True, help="How many to block.")
@options.seeds
@options.rule
@_search
@options.randomness
@options.output
@options.reading
def choose_blockers(
    network: str,
    budget: int,
    seeds: SeedOptions,
    rule: RuleOptions,
    search: SearchOptions,
    randomness: RandomnessOptions,
    output: OutputOptions,
    reading: NetworkOptions,
) -> None:
    """Choose who would best stop a rumour.

    Prints the K non-seeds whose refusal to believe leaves the fewest believers. Pass the result to --blocked-file.

    \b
    Example:
      knockon choose-blockers examples/friends.csv --seeds Ana,Bea --budget 1
    """
    from knockon.cli.inputs import read_inputs

    given = read_inputs(network, reading, rule, output, seeds)
    chosen = knockon.choose_blockers(
        given.network,
        given.seeds,
        budget,
        threshold=given.threshold,
        count=given.count,
        more_than=rule.more_than,
        seconds=search.seconds,
        effort=search.effort,
        rng=randomness.rng,
        jobs=randomness.jobs,
    )
    emit(chosen, output)
