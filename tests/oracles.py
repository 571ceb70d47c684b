"""Brute force, straight from the definitions. Nothing here shares code or method with knockon."""

from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product
from math import prod


def minute_by_minute(people, pairs, spreaders):
    knows = {person: set() for person in range(1, people + 1)}
    for first, second in pairs:
        knows[first].add(second)
        knows[second].add(first)
    since = dict.fromkeys(spreaders, 0)
    for minute in range(1, people + 1):
        believers = set(since)
        for person, others in knows.items():
            if others and person not in believers and 2 * len(others & believers) >= len(others):
                since[person] = minute
        if len(since) == len(believers):
            break
    return [since.get(person, -1) for person in knows]


def walk_to_the_root(edges, destinations):
    parent = {1: None}
    while len(parent) <= len(edges):
        for first, second in edges:
            if first in parent:
                parent.setdefault(second, first)
            elif second in parent:
                parent[first] = second
    passed = []
    for cow, pasture in enumerate(destinations):
        passed.append(0)
        while pasture is not None:
            passed[-1] += destinations[:cow].count(pasture)
            pasture = parent[pasture]
    return passed


def bouts(winners):
    """The (winner, loser) pairs of a bracket."""
    waiting = list(range(1, len(winners) + 2))
    for winner in winners:
        first, second, *waiting = *waiting, winner
        yield winner, second if winner == first else first


def valid_rankings(players, results):
    """Every order of the players in which each winner precedes their loser."""

    @cache
    def rankings(rest):
        if not rest:
            return [()]
        free = rest - {loser for winner, loser in results if winner in rest}
        return [(top, *below) for top in free for below in rankings(rest - {top})]

    return rankings(frozenset(players))


def ranks_attained(players, results):
    """Each player's rank in every valid ranking."""
    rankings = valid_rankings(players, results)
    return {player: [ranking.index(player) + 1 for ranking in rankings] for player in players}


def round_by_round(nodes, arcs, seeds, suffices, blocked=()):
    """Each believer's round. `arcs` maps (source, target) to a weight; suffices(node, support, total) is the rule."""
    rounds = dict.fromkeys(seeds, 0)
    for now in range(1, len(nodes) + 1):
        believers = set(rounds)
        for node in set(nodes) - believers - set(blocked):
            heard = {source: weight for (source, target), weight in arcs.items() if target == node}
            support = sum(weight for source, weight in heard.items() if source in believers)
            if support > 0 and suffices(node, support, sum(heard.values())):
                rounds[node] = now
        if len(rounds) == len(believers):
            break
    return rounds


def threshold_model(nodes, arcs, seeds, blocked=()):
    """(probability, rounds) for every way that uniform thresholds can fall between the shares a node might see."""
    options = []
    for node in nodes:
        weights = [weight for (_, target), weight in arcs.items() if target == node]
        sums = {sum(part) for size in range(len(weights) + 1) for part in combinations(weights, size)}
        steps = pairwise(sorted(sums))
        options.append([(high, Fraction(high - low, max(sums))) for low, high in steps] or [(1, 1)])
    for drawn in product(*options):
        needed = {node: amount for node, (amount, _) in zip(nodes, drawn, strict=True)}
        rounds = round_by_round(nodes, arcs, seeds, lambda node, support, _, at=needed: support >= at[node], blocked)
        yield prod(chance for _, chance in drawn), rounds
