"""The simple ways to choose seeds that studies compare with. Each gives an order in which to take the candidates.

A random one gives a row for each run, since its luck is part of what is measured.
"""

from collections.abc import Callable

import numpy as np

from knockon._data.arrays import Ids
from knockon.networks.choosing.problem import Problem

_NOBODY = -1
_TRIES = 6  # each with twice as many draws as the last, before random candidates fill a row
_SPARE_FOR_COSTS = 3  # a row is this many times as long as the budget can use, since some will not fit

Draws = Callable[[int], Ids]  # about that many nodes, with repeats


def by_degree(problem: Problem) -> Ids:
    """By the total weight of the edges that leave a node, or their number."""
    graph, lists = problem.graph, problem.graph.outgoing
    degrees = lists.lengths
    if graph.weighted:
        degrees = np.bincount(lists.owners, graph.typed_weights(lists.weights, lists.neighbours), len(graph))
    return problem.candidates[np.argsort(-degrees[problem.candidates], kind="stable")]


def at_random(problem: Problem, runs: int, rng: np.random.Generator) -> Ids:
    return _rows(problem, runs, rng, lambda count: problem.candidates[:0])


def friends(problem: Problem, runs: int, rng: np.random.Generator) -> Ids:
    """A random one of those who influence a random node (Kim et al., The Lancet 2015)."""
    lists = problem.graph.incoming
    degrees = lists.lengths
    askable = np.flatnonzero(degrees)

    def draws(count: int) -> Ids:
        asked = rng.choice(askable, count if len(askable) else 0)
        named: Ids = lists.neighbours[lists.offsets[asked] + rng.integers(degrees[asked])]
        return named

    return _rows(problem, runs, rng, draws)


def clusters(problem: Problem, runs: int, rng: np.random.Generator) -> Ids:
    """A random candidate and those whom it influences; then another (Centola and Macy, AJS 2007)."""
    lists = problem.graph.sorted_outgoing

    def draws(count: int) -> Ids:
        parts = []
        while count > 0:
            centre = problem.candidates[rng.integers(len(problem.candidates), size=1)]
            neighbours = lists.neighbours[lists.of(centre[0])]
            parts += [centre, neighbours[rng.permutation(len(neighbours))]]
            count -= 1 + len(parts[-1])
        return np.concatenate(parts)

    return _rows(problem, runs, rng, draws)


def affordable(problem: Problem, rows: Ids, budget: int) -> Ids:
    """Along each row, take every node that the budget still allows. -1 stands for the others."""
    if (problem.costs[rows] == 1).all():
        return np.ascontiguousarray(rows[:, :budget])
    room = np.full(len(rows), budget)
    is_taken = np.empty(rows.shape, bool)
    for column, costs in enumerate(problem.costs[rows].T):
        is_taken[:, column] = costs <= room
        room -= costs * is_taken[:, column]
    width = int(is_taken.sum(axis=1).max())
    taken_first = np.argsort(~is_taken, axis=1, kind="stable")[:, :width]
    return np.take_along_axis(np.where(is_taken, rows, _NOBODY), taken_first, axis=1)


def _rows(problem: Problem, runs: int, rng: np.random.Generator, draws: Draws) -> Ids:
    """Rows of distinct candidates, in the order in which they were drawn."""
    candidates = problem.candidates
    width = problem.most_within(problem.budget)
    if not problem.has_unit_costs:
        width = min(_SPARE_FOR_COSTS * width, len(candidates))
    is_candidate = np.zeros(len(problem.graph), bool)
    is_candidate[candidates] = True
    rows = np.empty((runs, width), np.int32)
    for row in rows:
        taken: dict[int, None] = {}
        for turn in range(_TRIES):
            if len(taken) < width:
                drawn = draws(width << turn)
                taken |= dict.fromkeys(drawn[is_candidate[drawn]].tolist())
        if len(taken) < width:
            taken |= dict.fromkeys(rng.choice(candidates, width, replace=False).tolist())
        row[:] = list(taken)[:width]
    return rows
