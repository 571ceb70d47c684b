"""The threshold model: a node believes once it has the support that a fixed rule asks for (Granovetter, AJS 1978).

Only the seeds can be random. With those drawn afresh in each run, this is the model of Watts (PNAS 2002).
"""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Ids, Int64s, frozen
from knockon._kernels import cascade
from knockon._kernels.threshold import ThresholdRuns
from knockon.networks.graph import NOBODY, Graph
from knockon.networks.models.protocol import Setting
from knockon.networks.rule import Needed


@dataclass(frozen=True)
class ThresholdModel:
    graph: Graph
    needed: Needed

    def runner(self, setting: Setting) -> ThresholdRuns:
        return ThresholdRuns(self.graph.outgoing, self.needed.capped(np.int64), setting)

    def spread(self, seeds: Ids, blocked: Ids = NOBODY) -> "CascadeRecord":
        """The one cascade from these seeds. Linear in the nodes and edges."""
        lists = self.graph.outgoing
        missing = self.needed.capped(np.int64 if len(lists.weights) else np.int32)
        missing[blocked] = 0
        rounds = np.empty(len(self.graph), np.int32)
        queue = np.empty(len(self.graph) + 1, np.int32)
        queue[: len(seeds)] = seeds
        reached = cascade.spread(lists.offsets, lists.neighbours, lists.weights, missing, queue, len(seeds), rounds)
        return CascadeRecord(self, seeds, blocked, frozen(rounds), reached)


@dataclass(frozen=True)
class CascadeRecord:
    """`rounds` is 0 for a seed and -1 for a node that never believes. `reached` counts the believers."""

    model: ThresholdModel
    seeds: Ids
    blocked: Ids
    rounds: Ids
    reached: int

    @property
    def graph(self) -> Graph:
        return self.model.graph

    def support(self) -> Int64s:
        """What each node had, in its unit, from those who believed before it; in the end, if it never believed."""
        lists = self.graph.outgoing
        support = np.zeros(len(self.graph), np.int64)
        if self.graph.directed or self.graph.weighted:
            cascade.sum_support(lists.offsets, lists.neighbours, lists.weights, self.rounds, support)
        else:
            cascade.count_support(lists.offsets, lists.neighbours, self.rounds, support)
        return support
