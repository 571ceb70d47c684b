"""One node's part in a cascade, read from the cascade's result."""

from decimal import Decimal
from typing import TYPE_CHECKING

import numpy as np

from knockon._data.arrays import Array
from knockon._data.decimals import to_floats
from knockon._data.facade import record_of
from knockon._data.prose import MOST_NAMES, joined, page
from knockon._wording import counted
from knockon.networks.network import Network

if TYPE_CHECKING:
    from knockon.networks.cascade import Cascade


def influencers(network: Network, node: int) -> tuple[Array, Array | None]:
    """Who influences a node, in order, and with what weights."""
    adjacency = record_of(network).graph
    edges = np.flatnonzero(adjacency.outgoing.neighbours == node)
    weights = (
        None if adjacency.units is None else to_floats(adjacency.outgoing.weights[edges], int(adjacency.units[node]))
    )
    return np.searchsorted(adjacency.outgoing.offsets, edges, "right") - 1, weights


def explain_node(cascade: "Cascade", node: int) -> str:
    labels, own = record_of(cascade._network).labels, int(cascade.rounds[node])
    name = labels[node]
    if own == 0:
        return page([f"{name} is a seed, and believes from round 0."])
    others, weights = influencers(cascade._network, node)
    if not len(others):
        return page([f"{name} never believes: it is no seed, and nobody influences it."])

    total = counted(len(others), "neighbour") if weights is None else f"a total weight of {weights.sum():.12g}"
    needed, shortfall = _demand(cascade, node)
    had = f"{cascade.support[node]:.12g} of {total}, and needed {needed}"
    rounds = cascade.rounds[others]
    counts = np.ones(len(others), bool) if weights is None else weights > 0
    if own > 0:
        opening = f"{name} believes from round {own}. It had {had}."
        groups = {
            f"Tipped by, from round {own - 1}": (rounds == own - 1) & counts,
            "Believed before that": (rounds >= 0) & (rounds < own - 1) & counts,
            "Not believing yet": ((rounds < 0) | (rounds >= own)) & counts,
        }
    else:
        reason = "it is blocked" if node in cascade._blocked else shortfall
        opening = f"{name} never believes: {reason}. In the end it had {had}."
        is_blocked = np.isin(others, cascade._blocked) & counts
        groups = {
            "Believing": (rounds >= 0) & counts,
            "Not believing": (rounds < 0) & counts & ~is_blocked,
            "Blocked": is_blocked,
        }
    groups["Carrying no weight"] = ~counts

    def named(members: Array) -> str:
        places = np.flatnonzero(members)
        shown = [
            f"{labels[others[at]]}" + ("" if weights is None else f" ({weights[at]:.12g})")
            for at in places[:MOST_NAMES]
        ]
        return joined(shown, len(places))

    return page([opening, *(f"  {title}: {named(members)}" for title, members in groups.items() if members.any())])


def _demand(cascade: "Cascade", node: int) -> tuple[str, str]:
    """What the rule asks of a node, and why its support would not do. The gap is taken in whole numbers."""
    adjacency, rule = record_of(cascade._network).graph, cascade._needed
    least, slack = int(rule.least[node]), 0 if rule.slack is None else rule.slack[node]
    gap = least - int(cascade._exact_support[node])

    def typed(amount: int) -> str:
        unit = 0 if adjacency.units is None else int(adjacency.units[node])
        return f"{float((amount - Decimal(float(slack))).scaleb(unit)):.12g}"

    needed = typed(least) if slack < 1 else f"more than {typed(least)}" if least > 1 else "any weight above 0"
    if not adjacency.totals[node]:
        return needed, "its neighbours carry no weight"
    if least > adjacency.totals[node]:
        return needed, "the rule asks for more than all its neighbours together"
    if gap > 1 or slack < 1:
        return needed, f"it falls {typed(gap)} short" + " of a tie" * bool(slack == 1)
    return needed, "a tie is not enough" if least > 1 else "it has no support"
