"""These are the simple ways to choose nodes that studies compare with. Each puts the candidates in an order."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from knockon._data.arrays import Ids
from knockon.choosing.action import BLOCKING
from knockon.choosing.compare.random_orders import Draws, RandomOrders
from knockon.choosing.problem import Problem
from knockon.choosing.solvers.degree import adaptive_order

CHOSEN = "chosen"  # the name under which the search's own choice stands


@dataclass(frozen=True)
class Ordered:
    """This strategy goes down one order in every run, and takes each node that the budget still allows.

    One that `is_given` comes from the user, and so may end before the budget is spent.
    """

    name: str
    order: Ids
    is_given: bool = False
    meaning: str = ""  # whom it takes, unless its name says so


@dataclass(frozen=True)
class Drawn:
    """This strategy goes down an order that is drawn anew for each run."""

    name: str
    draws: Draws
    meaning: str = ""


Strategy: TypeAlias = Ordered | Drawn


def baselines(problem: Problem) -> list[Strategy]:
    """Return the built-in strategies for the problem's action, in the order of the table."""
    degree = Ordered("degree", _by_degree(problem), meaning="the best connected")
    anyone = Drawn("random", RandomOrders.anyone)
    friend = Drawn("friend", RandomOrders.friends, meaning="neighbours of random nodes")
    if problem.action is BLOCKING:
        adaptive = Ordered("adaptive", _by_adaptive_degree(problem), meaning="the best connected of those left")
        return [degree, adaptive, anyone, friend]
    cluster = Drawn("cluster", RandomOrders.clusters, meaning="random nodes with their neighbours")
    return [degree, anyone, friend, cluster]


def _by_degree(problem: Problem) -> Ids:
    """Sort the candidates by the total weight of the edges that leave them, or else by the number of those edges."""
    graph = problem.graph
    lists = graph.outgoing
    degrees = lists.lengths
    if graph.weighted:
        weights = graph.typed_weights(lists.weights, lists.neighbours)
        degrees = np.bincount(lists.owners, weights, len(graph))
    return problem.candidates[np.argsort(-degrees[problem.candidates], kind="stable")]


def _by_adaptive_degree(problem: Problem) -> Ids:
    """Take again and again the candidate with the most edges to nodes that are not taken yet.

    Costs play no part in the order, as they play none in that by degree.
    """
    at_equal_costs = replace(problem, costs=np.ones_like(problem.costs))
    return adaptive_order(at_equal_costs, len(problem.candidates))
