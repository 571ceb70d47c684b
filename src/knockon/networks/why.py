"""One node's part in a cascade, read from the cascade's result."""

from typing import TYPE_CHECKING

import numpy as np

from knockon._data.arrays import Array
from knockon._data.decimals import to_floats
from knockon._data.prose import MOST_NAMES, joined, page
from knockon.errors import counted
from knockon.networks.network import Network

if TYPE_CHECKING:
    from knockon.networks.cascade import Cascade


def influencers(network: Network, node: int) -> tuple[Array, Array | None]:
    """Who influences a node, in order, and with what weights."""
    adjacency = network._adjacency
    edges = np.flatnonzero(adjacency.targets == node)
    weights = None if adjacency.units is None else to_floats(adjacency.weights[edges], int(adjacency.units[node]))
    return np.searchsorted(adjacency.offsets, edges, "right") - 1, weights


def explain_node(cascade: "Cascade", node: int) -> str:
    labels, own = cascade._network._labels, int(cascade.rounds[node])
    name = labels[node]
    if own == 0:
        return page([f"{name} is a seed, and believes from round 0."])
    others, weights = influencers(cascade._network, node)
    if not len(others):
        return page([f"{name} never believes: it is no seed, and nobody influences it."])

    rounds, support, needed = cascade.rounds[others], cascade.support[node], cascade.needed[node]
    total = counted(len(others), "neighbour") if weights is None else f"a total weight of {weights.sum():.12g}"
    had = f"{support:.12g} of {total}, and needed {needed:.12g}"
    if own > 0:
        opening = f"{name} believes from round {own}. It had {had}."
        groups = {
            f"Tipped by, from round {own - 1}": rounds == own - 1,
            "Believed before that": (rounds >= 0) & (rounds < own - 1),
            "Not believing yet": (rounds < 0) | (rounds >= own),
        }
    else:
        blocked = node in cascade._blocked
        reason = "it is blocked" if blocked else f"it falls {needed - support:.12g} short"
        opening = f"{name} never believes: {reason}. In the end it had {had}."
        is_blocked = np.isin(others, cascade._blocked)
        groups = {"Believing": rounds >= 0, "Not believing": (rounds < 0) & ~is_blocked, "Blocked": is_blocked}

    def named(members: Array) -> str:
        places = np.flatnonzero(members)
        shown = [
            f"{labels[others[at]]}" + ("" if weights is None else f" ({weights[at]:.12g})")
            for at in places[:MOST_NAMES]
        ]
        return joined(shown, len(places))

    return page([opening, *(f"  {title}: {named(members)}" for title, members in groups.items() if members.any())])
