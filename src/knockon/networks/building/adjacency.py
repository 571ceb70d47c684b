"""Turning listed edges into a Graph. Every network is built here, whatever it was read from."""

from typing import Literal, TypeAlias, get_args

import numpy as np

from knockon._data.arrays import Ids, Int64s, edge_sources, group_edges
from knockon._data.decimals import Decimals, to_floats
from knockon._data.origin import Origin
from knockon._kernels.graph import adjacency
from knockon._support.messages import counted, option, shown
from knockon.errors import InputError
from knockon.networks.building.edges import Edges
from knockon.networks.building.timing import Timing
from knockon.networks.graph import CSR, Graph
from knockon.networks.timing.contacts import Contacts
from knockon.networks.timing.timeline import Timeline

Repeats: TypeAlias = Literal["max", "sum"]


def check_repeats(repeats: object) -> None:
    if repeats not in get_args(Repeats):
        raise InputError(f"{option('repeats')} must be 'max' or 'sum', not {shown(repeats)}")


def to_graph(edges: Edges, repeats: Repeats) -> Graph:
    """Build a Graph: merge repeats, drop self-loops, and scale each node's incoming weights to whole numbers."""
    check_repeats(repeats)
    if edges.weights is not None:
        return _weighted_graph(edges, edges.weights, repeats)
    if repeats == "sum":
        count = len(edges.sources)
        ones = Decimals(np.ones(count, np.int64), np.zeros(count, np.int32))
        return _weighted_graph(edges, ones, repeats)
    return _unweighted_graph(edges)


def to_contacts(edges: Edges, timing: Timing) -> Contacts | None:
    """Turn each listed edge into a contact in the rounds that it touches. Return None without times."""
    if edges.times is None:
        return None
    starts, ends = edges.times.starts, edges.times.ends
    if starts.remark:
        edges.origin.notify(starts.remark)
    seen = edges.times.of_all_rows or edges.times
    timeline = Timeline.of(seen.starts, timing.step, timing.start, seen.ends)
    rounds = timeline.rounds(starts)
    last_rounds = None if ends is None else np.maximum(rounds, timeline.rounds_before(ends))
    if len(rounds) and (rounds if last_rounds is None else last_rounds).max() <= 0:
        raise edges.origin.error(None, f"every contact is before {option('start', timing.start)}")
    weights = np.empty(0) if edges.weights is None else to_floats(edges.weights.digits, edges.weights.exponents)
    pairs = edges.sources, edges.targets
    return Contacts.of(len(edges.labels), pairs, edges.directed, rounds, weights, timeline, last_rounds)


def _unweighted_graph(edges: Edges) -> Graph:
    offsets, targets, _ = _grouped(edges, with_rows=False)
    no_weights = Decimals(np.empty(0, np.int64), np.empty(0, np.int32))
    targets = _simplified(edges, offsets, targets, no_weights, "max")
    totals = _in_degrees(targets, len(edges.labels)) if edges.directed else np.diff(offsets)
    return Graph(CSR(offsets, targets, no_weights.digits), totals, None, edges.directed)


def _weighted_graph(edges: Edges, listed_weights: Decimals, repeats: Repeats) -> Graph:
    """Build a Graph whose weights are whole numbers of a unit for each target, with repeats merged."""
    nodes = len(edges.labels)
    offsets, targets, rows = _grouped(edges, with_rows=True)
    weights = listed_weights.take(rows)
    if repeats == "sum" or edges.times is not None:
        # Weights that are added, or that count one contact at a time, all need the unit. A self-loop has no say in it.
        weights.digits[edge_sources(offsets) == targets] = 0
        amounts, units = _in_units(weights, targets, nodes, edges.origin)
        targets = _simplified(edges, offsets, targets, Decimals(amounts, units[targets]), repeats)
        amounts = amounts[: len(targets)]
    else:
        targets = _simplified(edges, offsets, targets, weights, repeats)
        amounts, units = _in_units(weights.take(np.arange(len(targets))), targets, nodes, edges.origin)
    totals = np.zeros(nodes, np.int64)
    np.add.at(totals, targets, amounts)
    return Graph(CSR(offsets, targets, amounts), totals, units, edges.directed, repeats_add_up=repeats == "sum")


def _grouped(edges: Edges, *, with_rows: bool) -> tuple[Int64s, Ids, Int64s]:
    """Group the edges by source, with an undirected edge listed at both of its ends.

    Returns the offsets of the lists, their targets and, if `with_rows`, each entry's row among the edges.
    """
    lists = [(edges.sources, edges.targets)]
    if not edges.directed:
        lists.append((edges.targets, edges.sources))
    return group_edges(len(edges.labels), *lists, with_rows=with_rows)


def _simplified(edges: Edges, offsets: Int64s, targets: Ids, weights: Decimals, repeats: Repeats) -> Ids:
    """Drop self-loops and merge repeated edges, tell the user of both, and return the targets that are left.

    `offsets` and `weights` are compacted in place to match.
    """
    places = np.zeros(len(edges.labels), np.int32)
    loops, conflicts = adjacency.simplify(offsets, targets, weights.digits, weights.exponents, places, repeats == "sum")
    merged = len(targets) - loops - int(offsets[-1])
    copies = 1 if edges.directed else 2
    if loops:
        edges.origin.notify(f"dropped {counted(loops // copies, 'self-loop')}, where a node is joined to itself")
    only_mirrors = repeats == "max" and not conflicts and merged == offsets[-1] and _may_list_both_ways(edges)
    if edges.are_nominations and not edges.directed and repeats == "max" and not conflicts:
        merged -= edges.count_returned()[0]  # two who name each other repeat nothing
    if merged and not only_mirrors and edges.times is None:  # contacts are meant to repeat
        message = f"merged {counted(merged // copies, 'repeated edge')}"
        if repeats == "sum":
            message += ", and added up their weights"
        elif conflicts:
            message += f"; where their weights differ, the largest is kept, unless you pass {option('repeats', 'sum')}"
        else:
            message += ", so a pair that is listed again counts only once"
        edges.origin.notify(message)
    return targets[: offsets[-1]]


def _may_list_both_ways(edges: Edges) -> bool:
    """Tell whether each node starts as many edges as it ends, as in the many files that list both a,b and b,a."""
    nodes = len(edges.labels)
    return not edges.directed and np.array_equal(_in_degrees(edges.sources, nodes), _in_degrees(edges.targets, nodes))


def _in_degrees(targets: Ids, nodes: int) -> Int64s:
    degrees = np.zeros(nodes, np.int64)
    adjacency.count_ends(targets, degrees)
    return degrees


def _in_units(weights: Decimals, targets: Ids, nodes: int, origin: Origin) -> tuple[Int64s, Ids]:
    """Express the weights as whole numbers of a power of ten for each target. Return those and the exponents."""
    amounts, units, rounded = weights.in_units(targets, nodes)
    if rounded:
        origin.notify("some weights were rounded up, in the 18th significant digit of their node's total or later")
    return amounts, units
