"""`knockon choose-seeds` and `knockon choose-blockers`."""

from typing import Any

import click

from knockon.cli import options
from knockon.cli.output import emit

_SEARCH_FLAGS = ("budget", "seconds", "effort", "rng", "jobs")
_search = options.group(
    click.option("--seconds", metavar="S", type=float, help="Search for this long. Ctrl-C gives the best so far."),
    click.option("--effort", metavar="X", type=float, default=1, help="Search X times as much as usual, repeatably."),
    options.randomness,
    options.plot,
    options.output,
    options.network,
)


@click.command("choose-seeds")
@click.argument("network")
@click.option("--budget", metavar="K", type=int, help="Choose the K seeds that reach most.")
@options.rule
@click.option("--random-thresholds", is_flag=True, help="With --budget: maximise the mean reach of simulate.")
@_search
def choose_seeds(network: str, random_thresholds: bool, **flags: Any) -> None:
    """Choose whom to tell first.

    Prints the smallest set found that reaches everyone or, with --budget, the seeds that reach most.
    Pass the result to --seeds-file.

    \b
    Examples:
      knockon choose-seeds examples/friends.csv -o seeds.csv
      knockon choose-seeds examples/friends.csv --budget 2 --random-thresholds --rng 1
    """
    from knockon.cli.inputs import NetworkInputs
    from knockon.networks.choosing import choose as choosing

    given, search = NetworkInputs(network, flags), {name: flags[name] for name in _SEARCH_FLAGS}
    result = choosing.choose_seeds(given.network, random_thresholds=random_thresholds, **search, **given.rule())
    emit(result, flags)


@click.command("choose-blockers")
@click.argument("network")
@click.option("--budget", metavar="K", type=int, required=True, help="How many to block.")
@options.seeds
@options.rule
@_search
def choose_blockers(network: str, **flags: Any) -> None:
    """Choose who would best stop a rumour.

    Prints the K non-seeds whose refusal to believe leaves the fewest believers. Pass the result to --blocked-file.

    \b
    Example:
      knockon choose-blockers examples/friends.csv --seeds Ana,Bea --budget 1
    """
    from knockon.cli.inputs import NetworkInputs
    from knockon.networks.choosing import choose as choosing

    given, search = NetworkInputs(network, flags), {name: flags[name] for name in _SEARCH_FLAGS}
    emit(choosing.choose_blockers(given.network, given.seeds(), **search, **given.rule()), flags)
