"""Plain ways to choose, which share no code with knockon's search. Each gives an order of nodes for a cell."""

import heapq
import math
from collections import Counter

import networkx as nx
import numpy as np

from benchmarks.scoreboard.models import KINDS

GREEDY_RUNS = 100
GREEDY_RUNS_FROM_RANDOM_CASES = 500
GREEDY_POOL = 100  # nodes of the highest degrees, beside the seeds' neighbours
GREEDY_PICKS = 30  # after which the rest of the pool follows in the order of its last gains
WORLDS = 24


def degree(cell):
    graph = cell.made_up.graph
    return sorted(cell.candidates, key=lambda node: -len(graph[node]) / cell.costs[node])


def adaptive_degree(cell):
    """Take the highest degree, remove it from the network, and repeat."""
    graph = cell.made_up.graph
    degrees = np.full(len(graph), -np.inf)
    degrees[cell.candidates] = [len(graph[node]) for node in cell.candidates]
    order = []
    for _ in cell.candidates:
        order.append(int(np.argmax(degrees / cell.costs)))
        degrees[order[-1]] = -np.inf
        degrees[list(graph.pred[order[-1]] if graph.is_directed() else graph[order[-1]])] -= 1
    return order


def groups_in_turn(cell):
    """Take the highest degrees of each group, in proportion to the groups' sizes."""
    groups, taken, turns = cell.made_up.groups, Counter(), {}
    sizes = np.bincount(groups)
    for node in degree(cell):
        turns[node] = taken[groups[node]] / sizes[groups[node]]
        taken[groups[node]] += 1
    return sorted(turns, key=turns.get)


def neighbours(cell):
    """Block the seeds' neighbours, from the highest degree down."""
    near = {other for seed in cell.start["seeds"] for other in cell.made_up.graph[seed]}
    return sorted(degree(cell), key=lambda node: node not in near)


def greedy(cell):
    """Add the node that gains most on a fixed set of runs. A gain is found again only when it is the highest."""
    runs = GREEDY_RUNS_FROM_RANDOM_CASES if cell.goal == "random cases" else GREEDY_RUNS
    pool = degree(cell)[:GREEDY_POOL] + (neighbours(cell)[:GREEDY_POOL] if cell.goal == "known cases" else [])

    def merit(chosen):
        if not chosen and not cell.is_blocking:
            return 0
        chances, _ = cell.outcome(chosen, runs, rng=1)
        return np.sqrt(cell.group_shares(chances)).sum() if cell.goal == "fair" else chances.sum()

    sign, chosen, now = -1 if cell.is_blocking else 1, [], merit([])
    queue = [(-math.inf, node, -1, now) for node in sorted(set(pool))]
    while queue and len(chosen) < GREEDY_PICKS:
        _, node, weighed_after, merit_with_it = heapq.heappop(queue)
        if weighed_after == len(chosen):
            chosen.append(node)
            now = merit_with_it
        else:
            merit_with_it = merit([*chosen, node])
            heapq.heappush(queue, (sign * (now - merit_with_it) / cell.costs[node], node, len(chosen), merit_with_it))
    return list(dict.fromkeys([*chosen, *(node for _, node, *_ in sorted(queue)), *degree(cell)]))


def _in_degrees(graph):
    return dict(graph.in_degree if graph.is_directed() else graph.degree)


def _needs(cell):
    share = KINDS[cell.kind].share
    degrees = _in_degrees(cell.made_up.graph).items()
    return {node: max(1, math.ceil(share(cell.model, count) * count - 1e-9)) if count else 1 for node, count in degrees}


def containment(cell):
    """Block all who are about to believe, and release the one who puts the fewest others at risk, until they fit."""
    graph, missing, candidates = cell.made_up.graph, _needs(cell), set(cell.candidates)
    believers, ring = set(), set()

    def release(nodes):
        believers.update(nodes)
        ring.difference_update(nodes)
        while nodes:
            for other in graph[nodes.pop()]:
                missing[other] -= 1
                if missing[other] == 0 and other not in believers:
                    (ring if other in candidates else believers).add(other)
                    nodes += [] if other in candidates else [other]

    def harm(node):
        return sum(cell.costs[other] for other in graph[node] if missing[other] == 1) - cell.costs[node]

    release(list(cell.start["seeds"]))
    while sum(cell.costs[node] for node in ring) > cell.budget:
        release([min(sorted(ring), key=harm)])
    return sorted(degree(cell), key=lambda node: node not in ring)


def putting_back(cell):
    """Block everyone, and put back whoever adds least to the clusters of some sampled worlds, until the rest fit."""
    graph, kind, rng = cell.made_up.graph, KINDS[cell.kind], np.random.default_rng(1)
    degrees, needs = _in_degrees(graph), _needs(cell)
    live = {node: [] for node in graph}
    for ends in nx.Graph(graph).edges:
        chances = [kind.chance(cell.model, max(degrees[end], 1)) if kind.chance else needs[end] == 1 for end in ends]
        for world in np.flatnonzero(rng.random(WORLDS) < np.mean(chances)).tolist():
            live[ends[0]].append((world, ends[1]))
            live[ends[1]].append((world, ends[0]))
    clusters = [nx.utils.UnionFind() for _ in range(WORLDS)]
    blocked = set(cell.candidates)

    def harm(node):
        joined, squares = Counter(), 0
        for world, root in {(world, clusters[world][other]) for world, other in live[node] if other not in blocked}:
            joined[world] += clusters[world].weights[root]
            squares += clusters[world].weights[root] ** 2
        return (sum((size + 1) ** 2 - 1 for size in joined.values()) - squares + WORLDS) / cell.costs[node]

    def put_back(node):
        blocked.discard(node)
        for world, other in live[node]:
            if other not in blocked:
                clusters[world].union(node, other)

    for node in set(graph) - blocked:
        put_back(node)
    queue, cost = sorted((0, len(graph[node]), node) for node in blocked), cell.costs[cell.candidates].sum()
    while cost > cell.budget:
        _, own_degree, node = heapq.heappop(queue)
        entry = harm(node), own_degree, node
        if queue and entry > queue[0]:
            heapq.heappush(queue, entry)
        else:
            put_back(node)
            cost -= cell.costs[node]
    return sorted(degree(cell), key=lambda node: node not in blocked)


SPECIAL = {"fair": [groups_in_turn], "known cases": [neighbours, containment], "random cases": [putting_back]}


def plain_choices(cell):
    """Return each plain method's choice, by its name."""
    methods = [degree, adaptive_degree, greedy, *SPECIAL.get(cell.goal, [])]
    cut = _enough if cell.goal == "share" else _affordable
    return {method.__name__.replace("_", " "): cut(cell, method(cell)) for method in methods}


def _affordable(cell, order):
    chosen, room = [], cell.budget
    for node in order:
        if cell.costs[node] <= room:
            chosen.append(node)
            room -= cell.costs[node]
    return chosen


def _enough(cell, order):
    """Return the shortest start of the order that clearly meets the target, by bisection."""
    too_few, enough = 0, len(order)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        chances, error = cell.outcome(order[:middle], 1000, rng=2)
        too_few, enough = (too_few, middle) if chances.sum() - 2 * error >= cell.target else (middle, enough)
    return order[:enough]
