"""Scoring blockers on sampled graphs of live edges, where a dominator tree gives every node's gain at once."""

from fractions import Fraction

import numpy as np

from knockon._data.arrays import Ids, edge_sources, group_edges
from knockon._kernels.diffusion.runs import NO_DEADLINE, LiveEdgeRuns
from knockon._kernels.oracles.dominators import Dominators, draw_worlds
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.sample import Sample
from knockon.choosing.problem import Problem


class LiveEdgeOracle(Sample):
    """The worlds that the seeds reach have about `size` nodes and edges. A change costs those that hold its node."""

    has_ready_gains = True

    def __init__(self, problem: Problem, key: int, size: int, most_worlds: int) -> None:
        graph = problem.graph
        runs = problem.runner(key)
        assert isinstance(runs, LiveEdgeRuns)
        world_starts = np.empty(most_worlds + 1, np.int64)
        nodes = np.empty(size + len(graph), np.int32)
        offsets = np.empty(len(nodes) + 1, np.int64)
        targets = np.empty(size + graph.arc_count + 1, np.int32)
        worlds = draw_worlds(runs, size, world_starts, nodes, offsets, targets)

        self.per_score = Fraction(1, worlds)
        self.world_starts = world_starts[: worlds + 1]
        self.nodes = nodes[: world_starts[worlds]]
        self.offsets = offsets[: len(self.nodes) + 1]
        self.targets = targets[: self.offsets[-1]]
        self.node_starts, self.worlds_of_node, _ = group_edges(
            len(graph), (self.nodes, edge_sources(self.world_starts))
        )
        self.problem = problem
        self._sizes = size, most_worlds

    def another(self, effort: Effort) -> "LiveEdgeOracle":
        return LiveEdgeOracle(self.problem, effort.next_key(), *self._sizes)

    def scorer(self, chosen: Ids) -> Dominators:
        problem = self.problem
        deadline = NO_DEADLINE if problem.model.deadline is None else problem.model.deadline
        return Dominators(self, problem.values, len(problem.seeds) + problem.random_seeds, deadline, chosen)
