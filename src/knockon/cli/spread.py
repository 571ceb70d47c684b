"""`knockon spread`."""

from typing import Any

import click

from knockon.cli import options
from knockon.cli.output import emit


@click.command()
@click.argument("network")
@options.seeds
@options.rule
@options.blocked
@click.option("--by-round", is_flag=True, help="Print round, new and total instead of a row per node.")
@click.option("--why", metavar="NODE", help="Explain one node instead: who tipped it, or how far short it fell.")
@options.plot
@options.output
@options.network
def spread(network: str, by_round: bool, **flags: Any) -> None:
    """Find who comes to believe a rumour, and when.

    NETWORK is an edge list, an adjacency table or a graph file; - is stdin. Prints each node's round (empty for
    never), the support that it had and the support that it needed.

    \b
    Examples:
      knockon spread examples/friends.csv --seeds Ana,Bea
      knockon spread examples/friends.csv --top 2 --threshold 1/3 --by-round
    """
    from knockon.cli.inputs import NetworkInputs
    from knockon.networks import cascade

    given = NetworkInputs(network, flags)
    result = cascade.spread(given.network, given.seeds(), blocked=given.blocked(), **given.rule())
    emit(result, flags, result.by_round() if by_round else None)
