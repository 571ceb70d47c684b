"""One cascade under fixed thresholds."""

from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, Ids, Int64s, first_true, frozen
from knockon._data.decimals import LARGEST_SUM, to_floats
from knockon._data.facade import record_of
from knockon._data.labels import Labels
from knockon._data.results import Counts, Result
from knockon._kernels import cascade
from knockon._notices import notify
from knockon._wording import counted
from knockon.errors import InputError
from knockon.networks.network import Network, as_network
from knockon.networks.rule import Needed, needed_support
from knockon.networks.why import explain_node


class Cascade(Result):
    """Who came to believe, and when. Its arrays are aligned with `nodes`."""

    def __init__(self, network: Network, needed: Needed, seeds: Ids, blocked: Ids) -> None:
        self._network, self._needed, self._seeds, self._blocked = network, needed, seeds, blocked
        adjacency, missing = record_of(network).graph, needed.for_kernels(network)
        missing[blocked] = 0
        queue, rounds = np.empty(len(network) + 1, np.int32), np.empty(len(network), np.int32)
        queue[: len(seeds)] = seeds
        edges = adjacency.outgoing.offsets, adjacency.outgoing.neighbours, adjacency.outgoing.weights
        self._reached = cascade.spread(*edges, missing, queue, len(seeds), rounds)
        self._rounds = frozen(rounds)

    @property
    def nodes(self) -> Array:
        return self._network.nodes

    @property
    def rounds(self) -> Array:
        """The round in which each node starts to believe: 0 for a seed, -1 for never."""
        return self._rounds

    @property
    def reached(self) -> int:
        """How many believe in the end, seeds included."""
        return self._reached

    @cached_property
    def support(self) -> Array:
        """The neighbours, or their weight, who believed before each node did; in the end, if it never did."""
        return self._in_typed_units(self._exact_support)

    @cached_property
    def _exact_support(self) -> Int64s:
        adjacency, support = record_of(self._network).graph, np.zeros(len(self._network), np.int64)
        if self._network.directed or self._network.weighted:
            cascade.sum_support(
                adjacency.outgoing.offsets,
                adjacency.outgoing.neighbours,
                adjacency.outgoing.weights,
                self._rounds,
                support,
            )
        else:
            cascade.count_support(adjacency.outgoing.offsets, adjacency.outgoing.neighbours, self._rounds, support)
        return support

    @cached_property
    def needed(self) -> Array:
        """The support that each node needs: a node that is not blocked believes once it has this much."""
        least, slack = self._needed.least, self._needed.slack
        if least.dtype == object:
            least = np.minimum(least, LARGEST_SUM if slack is None else 10**300)
        return self._in_typed_units(least if slack is None else least - slack % 1)

    def why(self, node: Any) -> str:
        """In words, the neighbours who tipped this node, or how far short it fell. Linear in the edges."""
        return explain_node(self, int(record_of(self._network).labels.require([node], "node", "the network")[0]))

    def by_round(self) -> Result:
        """A table of round, new believers and total believers."""
        new = np.bincount(self._rounds[self._rounds >= 0])
        return Counts(self.summary(), round=np.arange(len(new)), new=new, total=np.cumsum(new))

    def summary(self) -> str:
        nodes, last = len(self._network), int(self._rounds.max(initial=0))
        if self._reached == nodes:
            reach = f"all {counted(nodes, 'node')}"
        else:
            reach = f"{self._reached:,} of {counted(nodes, 'node')} ({1000 * self._reached // nodes / 10:g}%)"
        stuck = ", and nobody else believes" * (0 < self._reached < nodes)
        ending = f", the last in round {last:,}" if last else stuck
        return f"{counted(len(self._seeds), 'seed reaches', 'seeds reach')} {reach}{ending}"

    def _in_typed_units(self, amounts: Array) -> Array:
        units = record_of(self._network).graph.units
        return frozen(amounts.astype(np.int64, copy=False) if units is None else to_floats(amounts, units))

    def _columns(self) -> dict[str, Labels | Array | pa.Array]:
        rounds = pa.array(self._rounds, mask=self._rounds < 0)
        return {
            "node": record_of(self._network).labels,
            "round": rounds,
            "support": self.support,
            "needed": self.needed,
        }


def spread(
    network: Any,
    seeds: Any,
    *,
    threshold: Any = None,
    count: Any = None,
    more_than: bool = False,
    blocked: Any = (),
) -> Cascade:
    """Spread a rumour from `seeds` until nobody else believes it. Linear in nodes plus edges.

    A node believes once at least `threshold` of its neighbours do (by default half), or at least `count` of
    them, and never without one. Either is a number, text such as "1/3" or "18%", a mapping from nodes, or an array
    aligned with `network.nodes`. With `more_than`, a tie is not enough. `blocked` nodes never believe, but still
    count as neighbours. `network` is a `Network`, or anything that one of its constructors takes.

    >>> cascade = spread([(1, 2), (2, 3), (3, 4), (3, 5)], seeds=[1])
    >>> cascade.rounds.tolist()
    [0, 1, -1, -1, -1]
    """
    network = as_network(network)
    needed = needed_support(network, threshold, count, more_than)
    return Cascade(network, needed, *seeds_and_blocked(network, seeds, blocked))


def seeds_and_blocked(network: Network, seeds: Any, blocked: Any) -> tuple[Ids, Ids]:
    seed_ids, blocked_ids = distinct_ids(network, seeds, "seed"), distinct_ids(network, blocked, "blocked node")
    if len(blocked_ids) and (both := first_true(np.isin(seed_ids, blocked_ids))) is not None:
        raise InputError(
            f"{record_of(network).labels[seed_ids[both]]!r} is both a seed and blocked; it can be only one"
        )
    return seed_ids, blocked_ids


def distinct_ids(network: Network, labels: Any, what: str) -> Ids:
    """The ids of some nodes, in order and each once."""
    listed = np.sort(record_of(network).labels.require(() if labels is None else labels, what, "the network"))
    ids: Ids = listed[np.diff(listed, prepend=-1) != 0]
    if len(ids) < len(listed):
        notify(f"merged {counted(len(listed) - len(ids), 'repeated ' + what)}")
    return ids
