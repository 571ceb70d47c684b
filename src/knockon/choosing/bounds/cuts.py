"""Groups of nodes that must hold some seeds, if everyone is to believe.

Suppose that everyone outside a group believes. If each member would still be m neighbours short, the first member to
be convinced needs m seeds beside it: the group is a fort of level m. A small group can also be solved outright.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.search.forts import Grower
from knockon._kernels.search.pieces import Pieces
from knockon.choosing.effort import CALL_WORK, SLICE, Effort
from knockon.choosing.problem import Problem
from knockon.choosing.residual import ResidualThresholds
from knockon.networks.graph import Graph

_MOST_MEMBERS = 300  # of a fort; larger ones take long to trim, and say little
_LEVEL_GROWTH = 1.2  # from one level that is tried to the next, rounded down
_BUFFERED_MEMBERS = 1 << 18


@dataclass(frozen=True)
class Cut:
    """A constraint that every solution meets: at least that many `seeds` are among the ascending `members`."""

    members: Ids
    seeds: int

    def shortfall(self, amounts: Array) -> float:
        """Return how many seeds the members lack, if each node is a seed to the extent in `amounts`."""
        return self.seeds - float(amounts[self.members].sum())


class Forts:
    """Finds forts: groups that need seeds of their own even if everyone else believes.

    `lone` are the nodes that nobody can convince, each a fort by itself. No other fort holds one.
    """

    def __init__(self, problem: Problem) -> None:
        graph, needs = problem.graph, problem.residual.open_needs()
        self.lone = np.flatnonzero(needs > graph.totals).astype(np.int32)
        needs[self.lone] = 0
        self._wanted = dict(_wanted_by_level(graph, needs))
        self._grower = Grower(graph.links, graph.neighbours_per_weight, _MOST_MEMBERS)
        self._members = np.empty(_BUFFERED_MEMBERS, np.int32)
        self._starts = np.empty(_BUFFERED_MEMBERS, np.int64)

    def find(self, prices: Array, margin: float, size_price: float, work: float, effort: Effort) -> list[Cut]:
        """Grow forts from random roots for about that much work, and return them as cuts.

        A fort is kept if its members' prices total less than its level, the seeds that it needs, plus the margin.
        """
        rng = np.random.default_rng(effort.next_key())
        cuts: dict[tuple[int, bytes], Cut] = {}
        work_end = effort.spent + work
        for done, (level, wanted) in enumerate(reversed(self._wanted.items())):
            level_end = effort.spent + (work_end - effort.spent) / (len(self._wanted) - done)
            roots = rng.permutation(np.flatnonzero((wanted > 0) & (prices < level + margin))).astype(np.int32)
            self._grower.aim(wanted, prices, size_price, effort.next_key())
            while len(roots) and effort.spent < level_end and not effort.is_out_of_time:
                step = int(min(SLICE, level_end - effort.spent + 1))
                count, tried = self._grower.grow(roots, level + margin, step, self._members, self._starts)
                roots = roots[tried:]
                for first, end in pairwise(self._starts[: count + 1].tolist()):
                    members = np.sort(self._members[first:end])
                    cuts[level, members.tobytes()] = Cut(members, level)
                effort.spend(self._grower.take_work() + CALL_WORK * (count + 1))
        return list(cuts.values())


def highest_fort(problem: Problem, is_taken: Array) -> list[Cut]:
    """Return a list of the largest fort of the highest level among the nodes not taken, or an empty list."""
    needs = np.where(is_taken, 0, problem.residual.open_needs())
    last_level = deque(_wanted_by_level(problem.graph, needs), maxlen=1)
    return [Cut(np.flatnonzero(wanted).astype(np.int32), level) for level, wanted in last_level]


def _wanted_by_level(graph: Graph, needs: Int64s) -> Iterator[tuple[int, Int64s]]:
    """Yield rising levels, each with the weight that every node must get from within a fort of that level.

    The weight is 0 for a node that can be in none. Such a fort is one of level 1 for nodes that have had level - 1 of
    their heaviest neighbours for free.
    """
    level, step = 0, 1
    while step:
        lowered = needs
        for _ in range(step if level else 0):
            lowered = np.maximum(lowered - graph.heaviest_weights, 0)
        believers = np.flatnonzero(lowered == 0).astype(np.int32)
        in_forts = ResidualThresholds.of(graph, np.maximum(lowered, 1)).after(believers).deficits > 0
        if not in_forts.any():
            step //= 2  # to close in on the highest level
            continue
        level, needs = level + step, lowered
        yield level, np.where(in_forts, graph.totals - needs + 1, 0)
        step = max(1, int(level * (_LEVEL_GROWTH - 1)))


@dataclass(frozen=True)
class PieceCuts:
    """Joins overlapping groups that the amounts only just satisfy. Together they often need more than apart."""

    sizes: tuple[int, int] = (12, 48)  # between which each piece's limit is drawn
    joins: int = 30  # that are tried for each piece
    most_pieces: int = 1000  # in one round
    piece_work: int = 1_000_000
    trimming_work: int = 100_000  # for each member that might be left out

    def find(
        self, solver: "PieceSolver", tight: Sequence[Cut], amounts: Array, work: float, effort: Effort
    ) -> list[Cut]:
        """Join `tight` cuts at random into pieces, and return a cut for each that `amounts` gives too few seeds."""
        rng = np.random.default_rng(effort.next_key())
        groups = [cut.members.tolist() for cut in tight if len(cut.members) < self.sizes[1]]
        groups_of = defaultdict(list)
        for group in groups:
            for node in group:
                groups_of[node].append(group)
        cuts = []
        work_end = effort.spent + work
        for first in rng.permutation(len(groups))[: self.most_pieces]:
            if effort.spent > work_end or effort.is_over:
                break
            members = self._joined(groups[first], groups_of, rng)
            effort.spend(self.joins * CALL_WORK)
            cut = Cut(members, solver.least_seeds(members, self.piece_work, effort))
            if cut.shortfall(amounts) > 0:
                cuts.append(self._trimmed(cut, solver, amounts, effort))
        return cuts

    def _joined(self, members: list[int], groups_of: dict[int, list[list[int]]], rng: np.random.Generator) -> Ids:
        """Return the members, grown by random groups that overlap them, up to a random limit on their number."""
        most = rng.integers(*self.sizes)
        for node_draw, group_draw in rng.random((self.joins, 2)).tolist():
            groups = groups_of[members[int(node_draw * len(members))]]
            joined = sorted({*members, *groups[int(group_draw * len(groups))]})
            members = joined if len(joined) <= most else members
        return np.array(members, np.int32)

    def _trimmed(self, cut: Cut, solver: "PieceSolver", amounts: Array, effort: Effort) -> Cut:
        """Return the cut without each member that it can lose and still need as many seeds. Large amounts go first."""
        members = cut.members
        for node in members[np.argsort(-amounts[members], kind="stable")]:
            fewer = members[members != node]
            if solver.least_seeds(fewer, self.trimming_work, effort) >= cut.seeds:
                members = fewer
        return Cut(members, cut.seeds)


class PieceSolver:
    """Finds how many seeds a small group of nodes needs, if everyone outside it believes."""

    def __init__(self, problem: Problem) -> None:
        graph = problem.graph
        self._pieces = Pieces(graph.links, problem.residual.open_needs())
        self._degrees = graph.outgoing.lengths
        self._is_seed = np.empty(len(graph), np.uint8)

    def least_seeds(self, members: Ids, work: int, effort: Effort) -> int:
        """Return how many seeds these members need at least, as far as that much work can show."""
        least, _ = self._pieces.solve(members[np.argsort(self._degrees[members], kind="stable")], work, self._is_seed)
        effort.spend(self._pieces.take_work() + CALL_WORK)
        return least
