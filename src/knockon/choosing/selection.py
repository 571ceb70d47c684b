"""A choice in the making, and changing it greedily: by the most gain, or the least loss, for the cost."""

import heapq
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.oracles.scorer import Scorer
from knockon._kernels.search.lazy_greedy import add_lazily
from knockon.choosing.effort import CALL_WORK, SLICE, Effort
from knockon.choosing.objective import UNLIMITED
from knockon.choosing.problem import FREE_COST, Problem, Solution
from knockon.networks.graph import NOBODY

_LONGEST_LOOK = 0.25  # the share of the remaining allowance that one look at all the options may take
_SHORTLIST = 4  # options that are kept in view, for each pick until the next look


class _Moves(NamedTuple):
    """`options` gives the nodes that may be toggled now, and `allows` says whether one of them still may."""

    options: Callable[[], Ids]
    allows: Callable[[int], bool]
    per_cost: bool


class Selection:
    """The chosen nodes with their cost and score. All its work is charged to its effort."""

    def __init__(self, problem: Problem, nodes: Ids, effort: Effort) -> None:
        self.problem = problem
        self.oracle = oracle = problem.oracle
        self.effort = effort
        self._goal = oracle.score_for(problem.target) if problem.has_target else None
        self._become(nodes, oracle.scorer(nodes))

    def _become(self, nodes: Ids, scorer: Scorer) -> None:
        """Take these nodes as the whole choice, with a scorer in which they are chosen already."""
        self.cost = self.problem.cost_of(nodes)
        self._scorer = scorer
        self._order = dict.fromkeys(nodes.tolist())
        self._is_chosen = np.zeros(len(self.problem.graph), bool)
        self._is_chosen[nodes] = True
        self._charge()

    def __len__(self) -> int:
        return len(self._order)

    @property
    def nodes(self) -> Ids:
        """The chosen nodes, in the order in which they were chosen."""
        return np.fromiter(self._order, np.int32, len(self))

    @property
    def score(self) -> int:
        return self._scorer.score

    @property
    def meets_target(self) -> bool:
        return self._goal is not None and self.score >= self._goal

    @property
    def room(self) -> int:
        """What is left of the budget."""
        return self.problem.budget - self.cost

    @property
    def merit(self) -> float:
        """The objective's value, signed so that more is better."""
        objective = self.problem.objective
        return objective.sign * objective.value(self.cost, self.oracle.reach(self.score))

    def offered_to(self, best: Solution) -> Solution:
        """Return this choice as a solution if it is feasible and better than `best`, and else `best`."""
        return self.problem.improved(best, self.nodes, self.oracle.reach(self.score))

    def toggle(self, node: int) -> None:
        """Choose a node, or release it if it is chosen."""
        self._scorer.toggle(node)
        self._is_chosen[node] ^= True
        if self._is_chosen[node]:
            self._order[node] = None
            self.cost += int(self.problem.costs[node])
        else:
            del self._order[node]
            self.cost -= int(self.problem.costs[node])
        self._charge()

    def changes(self, nodes: Ids, until: float = math.inf) -> Int64s:
        """Return what toggling each node would add to the score.

        It stops once the share `until` of the effort is used, so the result may cover only the first nodes.
        """
        changes = np.empty(len(nodes), np.int64)
        done = 0
        while done < len(nodes) and (done == 0 or self.effort.used < until):
            done += self._scorer.changes(nodes[done:], changes[done:], SLICE, self.effort.stop.flag)
            self._charge()
        return changes[:done]

    def addable(self, nodes: Ids) -> Ids:
        """Return those of the nodes that are affordable and not chosen yet, or none if the target is met."""
        if self.meets_target:
            return nodes[:0]
        self.effort.spend(len(nodes))
        return np.compress(~self._is_chosen[nodes] & (self.problem.costs[nodes] <= self.room), nodes)

    def are_worth_adding(self, nodes: Ids, changes: Int64s | int) -> Array:
        """Return a mask of the nodes that the objective would add, given their changes to the score."""
        return self.problem.objective.are_worth_adding(
            np.multiply(changes, float(self.oracle.per_score)), self.problem.costs[nodes]
        )

    def add_best(self, pool: Ids | None = None, per_cost: bool = True) -> None:
        """Greedily add candidates, or nodes of the pool, until the budget is spent or the target is met."""
        nodes = self.problem.by_degree if pool is None else pool

        def options() -> Ids:
            return self.oracle.promising_first(self.addable(nodes), self._scorer)

        def can_add(node: int) -> bool:
            return self.problem.costs.item(node) <= self.room and not self.meets_target

        is_usual_goal = self.problem.has_target or self.problem.objective.fills_budget
        if self.oracle.is_submodular and is_usual_goal:
            self._add_lazily(self.addable(nodes), per_cost)
        elif len(rest := self._greedily(_Moves(options, can_add, per_cost))):
            self._add_in_turn(rest[self.are_worth_adding(rest, 0)])  # whatever they gain

    def drop_least_useful(self) -> None:
        """Drop the nodes that lose least for their cost, until the budget is kept or the target is just missed."""

        def has_too_many() -> bool:
            return self.room < 0 or self.meets_target

        def options() -> Ids:
            return self.problem.by_falling_degree(self.nodes)[::-1].copy() if has_too_many() else NOBODY

        rest = self._greedily(_Moves(options, lambda _: has_too_many(), per_cost=True))
        if len(rest) and self._goal is None:
            dropped = rest[: 1 + np.searchsorted(np.cumsum(self.problem.costs[rest]), -self.room)]
            kept = self.nodes[~np.isin(self.nodes, dropped)]
            self._become(kept, self.oracle.scorer(kept))

    def drop_needless(self, nodes: Ids, until: float = 1.0) -> None:
        """Drop each of these chosen nodes in turn, if the target, or else the present score, is kept without it."""
        goal = self.score if self._goal is None else self._goal
        left = nodes.copy()
        tested = 0
        while tested < len(nodes) and self.effort.used < min(until, 1):
            tested = self._scorer.prune(left, tested, goal, SLICE, self.effort.stop.flag)
            self._charge()
        dropped = nodes[left < 0]
        self._is_chosen[dropped] = False
        self.cost -= self.problem.cost_of(dropped)
        for node in dropped.tolist():
            del self._order[node]

    def _add_lazily(self, options: Ids, per_cost: bool) -> None:
        """Add the best options in the compiled lazy greedy loop, which is right only if gains never rise."""
        costs = self.problem.costs[options]
        prices = np.maximum(costs, FREE_COST) if per_cost else np.ones(len(options))
        goal = UNLIMITED if self._goal is None else self._goal
        added = np.empty(len(options), np.int32)
        count = add_lazily(self._scorer, options, costs, prices, self.room, goal, added)
        self._become(np.append(self.nodes, added[:count]), self._scorer)

    def _add_in_turn(self, order: Ids) -> None:
        """Add nodes in this order, without weighing them, until the budget is spent or the target is met.

        Under a budget they are scored all at once, since a single change can cost as much as that.
        """
        if self._goal is None:
            nodes = np.append(self.nodes, self.problem.fitted(order, spent=self.cost))
            self._become(nodes, self.oracle.scorer(nodes))
        else:
            count = self._scorer.fill(order, self._goal)
            self._become(np.append(self.nodes, order[:count]), self._scorer)

    def _greedily(self, moves: _Moves) -> Ids:
        """Weigh all the options and toggle the best few, again and again, until the options or the effort run out.

        Returns the options that are left then, the best first.
        """
        last_merits = np.full(len(self._is_chosen), -np.inf)
        while len(options := moves.options()) and not self.effort.is_over:
            before = self.effort.used
            changes = self.changes(options, until=before + _LONGEST_LOOK * (1 - before))
            options = options[: len(changes)]
            is_wanted = self._is_chosen[options] | self.are_worth_adding(options, changes)
            options, changes = options[is_wanted], changes[is_wanted]
            if not len(options):
                break
            merits = self.problem.per_cost(changes, options) if moves.per_cost else changes.astype(float)
            last_merits[options] = merits
            self._take_best(options, merits, self._picks_until_next_look(options, self.effort.used - before), moves)
        return options[np.argsort(-last_merits[options], kind="stable")]

    def _picks_until_next_look(self, options: Ids, look: float) -> int:
        """Return how many nodes to pick before all the options are weighed again.

        One such look takes the share `look` of the effort, and all further looks together get half of what is left.
        """
        if self._goal is not None:
            picks_left = len(self) + 1.0  # unknown, so as many again
        else:
            mean_cost = max(float(self.problem.costs[options].mean()), 1)
            picks_left = min(abs(self.room) / mean_cost, len(self.problem.candidates))
        looks_left = (1 - self.effort.used) / 2 / look if look > 0 else math.inf
        return max(1, math.ceil(picks_left / max(looks_left, 1)))

    def _take_best(self, options: Ids, merits: Array, picks: int, moves: _Moves) -> None:
        """Toggle up to `picks` of the options with the highest merits.

        This is lazy greedy (Minoux, 1978): an option is weighed again only when it comes to the top of the queue.
        """
        shortlist = _highest(merits, _SHORTLIST * picks + 1)
        # An entry is minus a merit, and a place that breaks ties. The list is sorted, and so is a heap.
        queue = list(zip((-merits[shortlist]).tolist(), shortlist.tolist(), strict=True))
        best_left_out = queue[-1][1] if len(shortlist) < len(options) else None
        self.toggle(options.item(heapq.heappop(queue)[1]))
        while queue and picks > 1 and queue[0][1] != best_left_out and not self.effort.is_over:
            _, at = heapq.heappop(queue)
            node = options.item(at)
            if not moves.allows(node):
                continue
            change = self._scorer.change_of(node)
            self._charge()
            if not self._is_chosen[node] and not self.are_worth_adding(options[at], change):
                continue
            merit = change / max(self.problem.costs.item(node), FREE_COST) if moves.per_cost else change
            entry = -merit, at
            if queue and entry > queue[0]:
                heapq.heappush(queue, entry)
            else:
                self.toggle(node)
                picks -= 1

    def _charge(self) -> None:
        """Charge the scorer's latest work, and one step in Python, to the effort."""
        self.effort.spend(self._scorer.take_work() + CALL_WORK)


def greedy(
    problem: Problem, effort: Effort, start: Ids = NOBODY, pool: Ids | None = None, *, per_cost: bool = True
) -> Selection:
    """Add the best node to the `start` again and again, and then drop those that a target turns out not to need."""
    selection = Selection(problem, start, effort)
    selection.add_best(pool, per_cost)
    if problem.has_target:
        selection.drop_needless(selection.nodes)
    return selection


def greedy_ways(problem: Problem) -> list[bool]:
    """Return the values of `per_cost` that are worth trying. They make no difference if all costs are equal."""
    return [True] if problem.has_unit_costs else [True, False]


def _highest(merits: Array, count: int) -> Array:
    """Return the indexes of the `count` highest merits, from the top down. Of equals, the earlier comes first."""
    places = np.arange(len(merits))
    if count < len(merits):
        places = np.flatnonzero(merits >= np.partition(merits, -count)[-count])
    return places[np.argsort(-merits[places], kind="stable")[:count]]
