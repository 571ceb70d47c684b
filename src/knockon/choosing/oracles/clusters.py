"""Scoring blockers by the clusters that they leave in sampled worlds of undirected live edges.

That is exact for random first cases where each edge has one chance for both directions. For any other problem it is a
stand-in, whose choices the problem's own oracle must judge.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._kernels.diffusion.independent import LiveEdgeSampler
from knockon._kernels.oracles.clusters import Clusters, draw_worlds
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.margins import MarginSample
from knockon.choosing.problem import FREE_COST, Problem
from knockon.networks.graph import Graph
from knockon.networks.models.independent import LiveEdgeLists

_MOST_ENTRIES = 8_000_000  # cells and live edges in all the worlds, at about 30 bytes each
_MOST_WORLDS = 1000
_FEWEST_WORLDS = 4
_WORLD_WORK = 4  # edges, for each node and each live edge
_SCALED_VALUE = 2**50  # the kernel's values total this, so that a whole score keeps their digits


@dataclass(frozen=True)
class UndirectedEdges:
    """Each edge between `ends` and `others` is live with its chance, which `coins` hold in the kernel's form."""

    ends: Ids
    others: Ids
    chances: Array
    coins: LiveEdgeLists

    @classmethod
    def of(cls, graph: Graph, arc_chances: Array) -> "UndirectedEdges":
        """Merge the two directions of each edge, so that a cascade grows about as fast as it did along them."""
        lists = graph.sorted_outgoing
        lesser, greater = np.sort([lists.owners, lists.neighbours], axis=0)
        pairs, edge_of_arc = np.unique(lesser.astype(np.int64) * len(graph) + greater, return_inverse=True)
        if graph.directed:
            chances = np.bincount(edge_of_arc, arc_chances, len(pairs)) / 2
        else:
            products = np.ones(len(pairs))
            np.multiply.at(products, edge_of_arc, arc_chances)
            chances = np.sqrt(products)
        ends, others = np.array(np.divmod(pairs[chances > 0], max(len(graph), 1)), np.int32)
        chances = chances[chances > 0]
        return cls(ends, others, chances, LiveEdgeLists.of_one_list(len(chances), chances))

    def world_work(self, nodes: int) -> float:
        """Return about what it takes to find the clusters of one world."""
        return _WORLD_WORK * (1 + nodes + float(self.chances.sum()))

    @property
    def are_certain(self) -> bool:
        """Whether every edge is always live, so that all sampled worlds are the same."""
        return bool((self.chances == 1).all())


@dataclass(frozen=True)
class Exposures:
    """Each node's value, and its mass: the chance that it is one given first case, of which there are `cases`."""

    values: Array
    masses: Array
    cases: int

    @classmethod
    def of(cls, problem: Problem, strays: float = 0) -> "Exposures":
        """Make the values and masses of a problem's nodes.

        A known case makes its cluster certain to be reached. Beside those, `strays` further cases could be anywhere.
        """
        nodes = max(len(problem.graph), 1)
        masses = np.full(len(problem.graph), (1 if problem.random_seeds else strays) / nodes)
        masses[problem.seeds] = 1
        values = problem.values * (_SCALED_VALUE / max(problem.total_value, 1))
        return cls(values, masses, max(problem.random_seeds, 1))


class ClusterSample(MarginSample):
    """A sample of worlds, each a random draw of the live edges, on which blockers are scored by the clusters left.

    To weigh all nodes is linear in the worlds' nodes and live edges. To release a blocker costs only its own edges.
    """

    def __init__(self, problem: Problem, edges: UndirectedEdges, exposures: Exposures, work: float, key: int) -> None:
        nodes, links = len(problem.graph), 2 * float(edges.chances.sum())
        most_worlds = 1 if edges.are_certain else min(_MOST_ENTRIES / (nodes + links + 1), _MOST_WORLDS)
        wanted = int(max(min(max(work / edges.world_work(nodes), _FEWEST_WORLDS), most_worlds), 1))
        self.work = int(wanted * edges.world_work(nodes))
        offsets = np.zeros(wanted * nodes + 1, np.int64)
        self.linked = np.empty(int(wanted * links) + 2 * len(edges.ends), np.int32)
        sampler = LiveEdgeSampler(edges.coins, len(edges.ends))
        worlds = max(draw_worlds(sampler, edges.ends, edges.others, key, nodes, offsets, self.linked), 1)
        self.offsets = offsets[: worlds * nodes + 1]
        self.problem, self.edges, self.exposures = problem, edges, exposures
        self.per_score = Fraction(problem.total_value, _SCALED_VALUE * worlds)

    @staticmethod
    def is_exact_for(problem: Problem) -> bool:
        """Tell whether clusters give a problem's mean reach.

        Under `sir` they do so only nearly, since the edges that leave a node share the time for which it spreads.
        """
        model = problem.model
        if not problem.random_seeds or model.graph.directed:
            return False
        is_timeless = model.deadline is None and model.graph.contacts is None
        return model.may_have_large_components or (is_timeless and model.is_one_enough)

    def resized(self, work: float, key: int) -> "ClusterSample":
        return self if self.edges.are_certain else ClusterSample(self.problem, self.edges, self.exposures, work, key)

    def scorer(self, chosen: Ids) -> Clusters:
        return Clusters(self, self.exposures, chosen)

    def cut_down(self, blocked: Ids, effort: Effort, looks: int = 0, noise: float = 0.01) -> Ids:
        """Release the least harmful blockers one at a time until the budget is kept, and return the others.

        Each harm is multiplied by a random factor, whose log has the spread `noise`. `looks` is ignored.
        """
        scorer, costs = self.scorer(blocked), np.maximum(self.problem.costs[blocked], FREE_COST)
        luck = np.random.default_rng(effort.next_key()).lognormal(0, noise, len(blocked))
        places = np.empty(len(blocked), np.int32)
        count = scorer.put_back_until(blocked, costs, luck, self.problem.cost_of(blocked) - self.problem.budget, places)
        effort.spend(scorer.take_work())
        return np.delete(blocked, places[:count])
