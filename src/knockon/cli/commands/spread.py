"""`knockon spread`."""

from typing import Any

import click

import knockon
from knockon.cli import options
from knockon.cli.groups import at_most_one
from knockon.cli.options import BlockedOptions, OutputOptions, SeedOptions, typed_label
from knockon.cli.output import emit
from knockon.cli.reading_options import NetworkOptions
from knockon.cli.sections import NetworkCommand


@click.command(cls=NetworkCommand)
@click.argument("network")
@options.seeds
@options.rule
@options.blocked
@options.by_round(help="Print how many believe in each round, instead of a row per node.")
@options.by_group()
@click.option("--why", metavar="NODE", help="Explain one node instead: who convinced it, or how far short it fell.")
@options.cascade_output
@options.reading
def spread(
    network: str,
    seeds: SeedOptions,
    blocked: BlockedOptions,
    by_round: bool,
    by_group: str | None,
    why: str | None,
    output: OutputOptions,
    reading: NetworkOptions,
    **keywords: Any,
) -> None:
    """Find who comes to believe a rumour, and when.

    NETWORK is an edge list, an adjacency table or a graph file; - is stdin. Prints each node's round (empty for
    never), the support that it had and the support that it needed.

    \b
    Examples:
      knockon spread examples/friends.csv --seeds Ana,Bea
      knockon spread examples/friends.csv --top 2 --threshold 1/3 --by-round
    """
    from knockon.cli.inputs import read_inputs
    from knockon.networks.models.registry import check_model

    check_model(keywords)
    at_most_one(by_round=by_round or None, by_group=by_group)
    given = read_inputs(network, reading, output, keywords, seeds, blocked, by_group)
    cascade = knockon.spread(given.network, given.seeds, blocked=given.blocked, **given.keywords)
    table = cascade.by_round() if by_round else None
    if by_group is not None:
        table = cascade.by_group(by_group)
    story = None if why is None else cascade.why(typed_label(why))
    emit(cascade, output, table=table, story=story, pictured=table)
