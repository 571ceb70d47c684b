"""What an edge is likely to weigh under a threshold, where only a believer's later contacts count."""

from collections.abc import Callable

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon.networks.graph import Graph


def chances_by_weight(graph: Graph, chances_of: Callable[[Int64s, Ids], Array]) -> Array:
    """Return a chance for each edge of `sorted_outgoing`, from those that weights have of convincing their targets.

    With times, it is the mean over the contacts that could be the edge's first as a believer.
    """
    lists = graph.sorted_outgoing
    if graph.contacts is None or not graph.weighted:
        return chances_of(lists.weights_or_ones(), lists.neighbours).astype(float)
    arcs = graph.arcs_of(np.arange(len(graph.contacts.rounds)))
    latest_first = len(arcs) - 1 - np.argsort(arcs[::-1], kind="stable")
    arcs, amounts = arcs[latest_first], graph.contact_amounts[latest_first]
    ahead = _running_sums(arcs, amounts) if graph.repeats_add_up else _running_maxima(arcs, amounts)
    totals = np.bincount(arcs, chances_of(ahead, lists.neighbours[arcs]), graph.arc_count)
    return totals / np.maximum(np.bincount(arcs, minlength=graph.arc_count), 1)


def _running_sums(arcs: Int64s, amounts: Int64s) -> Int64s:
    """Add up the amounts so far, starting afresh with each of the ascending arcs."""
    totals = np.cumsum(np.append(0, amounts).view(np.uint64))  # it may wrap around, but one arc's differences do not
    sums: Int64s = (totals[1:] - totals[np.searchsorted(arcs, arcs)]).view(np.int64)
    return sums


def _running_maxima(arcs: Int64s, amounts: Int64s) -> Int64s:
    """Find the largest amount so far, starting afresh with each of the ascending arcs."""
    distinct, ranks = np.unique(amounts, return_inverse=True)
    floors = arcs * len(distinct)  # each arc's ranks lie above all those of the arcs before it
    maxima: Int64s = distinct[np.maximum.accumulate(floors + ranks) - floors]
    return maxima
