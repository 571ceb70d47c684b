"""Samples for blockers on which one pass gives every node's margin: what to block it saves, or to release it costs."""

from abc import abstractmethod
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array, Ids, spans
from knockon._kernels.oracles.scorer import Scorer
from knockon.choosing.effort import CALL_WORK, Effort
from knockon.choosing.objective import UNLIMITED
from knockon.choosing.oracles.sample import Sample, Verdict
from knockon.choosing.problem import Problem
from knockon.networks.graph import NOBODY

_VERDICT_SHARE = 0.5  # of the effort that is left, for judging the finalists
_MOST_GROWTH = 8  # of the sample that judges them, beyond the one that was searched
_PLAINLY_WORSE = 1.3  # a finalist that leaves this many times the best reach on a first sample needs no second
_FEWEST_BATCHES = 4  # of a greedy choice
_LOOK_CALLS = 30  # the steps in Python that a look takes


class Look(NamedTuple):
    """The reach with some nodes blocked, what toggling each node would add to the score, and the work taken."""

    reach: float
    changes: Array
    work: float


class MarginSample(Sample):
    """A sample on which one change costs as much as weighing all nodes, so blockers come and go in batches.

    Its size is given by the `work` that it takes to find one reach.
    """

    has_ready_gains = True
    work: int

    @abstractmethod
    def resized(self, work: float, key: int) -> "MarginSample":
        """Draw an independent sample of about this size, or as near to it as is of use."""

    def another(self, effort: Effort) -> "MarginSample":
        return self.resized(self.work, effort.next_key())

    def verdict(self, finalists: list[Ids], effort: Effort) -> Verdict:
        """Judge by a fresh sample, and then judge the close finalists by a larger one."""
        if effort.is_out_of_time:
            return Verdict.for_the_first(len(finalists), self.problem.total_value, self.problem)
        reaches = np.array(_reaches(self.another(effort), finalists, effort), float)
        close = np.flatnonzero(reaches <= _PLAINLY_WORSE * reaches.min())
        work = min(_VERDICT_SHARE * effort.work * effort.left / len(close), _MOST_GROWTH * effort.scale * self.work)
        if len(close) > 1 and work > self.work and not effort.is_out_of_time:
            reaches[:] = np.inf
            reaches[close] = _reaches(self.resized(work, effort.next_key()), [finalists[at] for at in close], effort)
        return Verdict(reaches.tolist())

    def scorer_with_margins(self, blocked: Ids) -> Scorer:
        """Return a scorer that is about to be asked for changes."""
        return self.scorer(blocked)

    def look(self, blocked: Ids, effort: Effort) -> Look:
        """Find the reach with these nodes blocked, and what toggling each candidate would change. The effort pays."""
        scorer, candidates = self.scorer_with_margins(blocked), self.problem.candidates
        own_changes = np.zeros(len(candidates), np.int64)
        scorer.changes(candidates, own_changes, UNLIMITED, effort.stop.flag)
        changes = np.zeros(len(self.problem.graph))
        changes[candidates] = own_changes
        work = scorer.take_work() + _LOOK_CALLS * CALL_WORK + len(changes)
        effort.spend(work)
        return Look(self.reach(scorer.score), changes, work)

    def greedy(self, effort: Effort) -> Ids:
        return self.grown(NOBODY, effort)

    def grown(self, blocked: Ids, effort: Effort) -> Ids:
        """Return the blockers with the rest of the budget spent on the nodes that save most for their cost.

        They are added in as many batches as the effort allows.
        """
        problem = self.problem
        for done in count():
            look = self.look(blocked, effort)
            affordable_looks = effort.work * effort.left / look.work
            looks_left = 1 if effort.is_out_of_time else max(affordable_looks, _FEWEST_BATCHES - done, 1)
            room = problem.budget - problem.cost_of(blocked)
            added = best_to_add(problem, blocked, look.changes, room, room / looks_left)
            blocked = np.append(blocked, added)
            if looks_left == 1 or not len(added) or problem.cost_of(added) == room:
                break
        return blocked

    def cut_down(self, blocked: Ids, effort: Effort, looks: int = 8) -> Ids:
        """Release the nodes that do least harm for their cost until the budget is kept, in that many batches."""
        problem = self.problem
        while (excess := problem.cost_of(blocked) - problem.budget) > 0:
            harms = problem.per_cost(-self.look(blocked, effort).changes[blocked], blocked)
            order = _neighbours_last(problem, blocked[np.argsort(harms, kind="stable")], excess)
            is_last = looks <= 1 or effort.is_out_of_time
            # Half goes at a time, so that the last and most harmful releases are the best informed.
            released = 1 + np.searchsorted(np.cumsum(problem.costs[order]), excess if is_last else excess / 2)
            blocked, looks = order[released:], looks - 1
        return blocked


def _reaches(sample: MarginSample, choices: list[Ids], effort: Effort) -> list[float]:
    """Return each choice's reach on the sample. They are scored in threads."""
    return effort.run([partial(sample.charged_reach_of, nodes) for nodes in choices])


def best_to_add(problem: Problem, blocked: Ids, savings: Array, room: int, wanted: float) -> Ids:
    """Return the nodes that save most for their cost. They cost about what is `wanted`, and no more than the `room`."""
    is_open = problem.costs <= room
    is_open[blocked] = False
    options = problem.by_degree[is_open[problem.by_degree]]
    order = options[np.argsort(-problem.per_cost(savings[options], options), kind="stable")]
    order = problem.fitted(_neighbours_last(problem, order, wanted), spent=problem.budget - room)
    return order[: 1 + np.searchsorted(np.cumsum(problem.costs[order]), wanted)]


def _neighbours_last(problem: Problem, order: Ids, wanted: float) -> Ids:
    """Among the first nodes of an order, put off each one that is next to an earlier one.

    Two neighbours often guard the same way through, so the margin of each holds only while the other stays as it is.
    The first nodes are those that cost twice what is `wanted`.
    """
    first = order[: 1 + np.searchsorted(np.cumsum(problem.costs[order]), 2 * wanted)]
    lists = problem.graph.outgoing
    places = np.full(len(problem.graph), len(order))
    places[first] = np.arange(len(first))
    lengths = lists.offsets[first + 1] - lists.offsets[first]
    neighbours = lists.neighbours[spans(lists.offsets[first], lengths)]
    own_places = places[first].repeat(lengths)
    other_places = places[neighbours]
    later_places = np.maximum(own_places, other_places)
    is_put_off = np.zeros(len(first), bool)
    is_put_off[later_places[later_places < len(first)]] = True
    return np.concatenate([first[~is_put_off], first[is_put_off], order[len(first) :]])
