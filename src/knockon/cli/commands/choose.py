"""`knockon choose-seeds` and `knockon choose-blockers`."""

from collections.abc import Callable
from functools import partial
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
    from knockon import Blockers, Network, SeedSet

_SEARCH_SHARE = 0.8  # of the time, where the choice is to be ranked too
_HURRIED_SECONDS = 0.4  # for ranking the choice after Ctrl-C

_ranked = click.option(
    "--ranked", is_flag=True, help="Print the nodes in order, each with what it adds to those above it."
)
_by_group = options.by_group(help="Show the reach in each group of this column, such as a class, and who is worst off.")


@click.command("choose-seeds", cls=NetworkCommand)
@click.argument("network")
@click.option("--budget", metavar="K", help="Choose the K seeds that reach most or, with --cost, spend up to K.")
@click.option("--reach", metavar="P%", help="Choose the cheapest seeds that reach this share.")
@click.option(
    "--fair", metavar="COL", help="Spend the budget so that the worst-off of these groups gets the largest share."
)
@click.option("--already", metavar="FILE", help="These nodes are seeds already; choose those to add.")
@click.option(
    "--prove", is_flag=True, help="Spend half the effort on proving how many seeds it takes to reach everyone."
)
@_ranked
@_by_group
@options.model
@options.search
@options.page_output
@options.reading
def choose_seeds(
    network: str,
    already: str | None,
    ranked: bool,
    by_group: str | None,
    output: OutputOptions,
    reading: NetworkOptions,
    **keywords: Any,
) -> None:
    """Choose whom to tell first.

    Prints the smallest set found that reaches everyone or, with --budget, the seeds that reach most.
    Pass the result to --seeds-file.

    \b
    Examples:
      knockon choose-seeds examples/friends.csv -o seeds.csv
      knockon choose-seeds examples/friends.csv --budget 2 --model independent --ranked
      knockon choose-seeds examples/friends.csv --nodes examples/people.csv --cost fee --reach 80%
    """
    clock = Clock(keywords["seconds"])
    from knockon.choosing.api import check_search
    from knockon.cli.inputs import read_inputs

    check_search(keywords)
    existing = None if already is None else SeedOptions(seeds_file=already)
    given = read_inputs(network, reading, output, keywords, existing, by_group=by_group)
    _check_groups(given.network, by_group)
    choose = partial(
        knockon.choose_seeds, given.network, already=() if given.seeds is None else given.seeds, **given.keywords
    )
    _emit_choice(choose, ranked, by_group, clock, output)


@click.command("choose-blockers", cls=NetworkCommand)
@click.argument("network")
@click.option("--budget", metavar="K", required=True, help="How many to block or, with --cost, the most to spend.")
@options.seeds
@options.random_seeds
@_ranked
@_by_group
@options.model
@options.search
@options.page_output
@options.reading
def choose_blockers(
    network: str,
    seeds: SeedOptions,
    ranked: bool,
    by_group: str | None,
    output: OutputOptions,
    reading: NetworkOptions,
    **keywords: Any,
) -> None:
    """Choose who would best stop a rumour.

    Prints the K non-seeds whose refusal to believe leaves the fewest believers. Pass the result to --blocked-file.

    \b
    Examples:
      knockon choose-blockers examples/friends.csv --seeds Ana,Bea --budget 1
      knockon choose-blockers examples/friends.csv --random-seeds 1 --threshold 1/3 --budget 1
    """
    clock = Clock(keywords["seconds"])
    from knockon.choosing.api import check_search
    from knockon.cli.inputs import read_inputs

    check_search(keywords)
    given = read_inputs(network, reading, output, keywords, seeds, by_group=by_group)
    _check_groups(given.network, by_group)
    choose = partial(knockon.choose_blockers, given.network, given.seeds, **given.keywords)
    _emit_choice(choose, ranked, by_group, clock, output)


def _check_groups(network: "Network", by_group: str | None) -> None:
    """Refuse a wrong column of groups now, and not after a long search."""
    from knockon._data.facade import record_of
    from knockon.networks.by_group import reported_groups

    if by_group is not None:
        reported_groups(record_of(network), by_group)


def _emit_choice(
    choose: Callable[..., "SeedSet | Blockers"], ranked: bool, by_group: str | None, clock: Clock, output: OutputOptions
) -> None:
    """Search, and print the chosen nodes. With `by_group`, each has its group beside it."""
    from knockon._parallel.stopping import stopping_on_ctrl_c
    from knockon.choosing.listing import with_groups

    with stopping_on_ctrl_c() as stop:
        chosen = choose(seconds=clock.seconds_left(_SEARCH_SHARE if ranked else 1))
    seconds = _HURRIED_SECONDS if stop.is_set() else clock.seconds_left()
    table = chosen.ranked(seconds=seconds) if ranked else None
    if by_group is None:
        emit(chosen, output, table=table)
    else:
        with stopping_on_ctrl_c():  # a first Ctrl-C must not lose the choice
            counts = chosen.by_group(by_group)
        emit(chosen, output, table=with_groups(table or chosen, counts), pictured=counts)
