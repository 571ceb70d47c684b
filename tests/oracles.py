"""Brute force, straight from the definitions. Nothing here shares code or method with knockon."""

from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product
from math import inf, prod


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


def by_live_edges(live, seeds, blocked=()):
    """Each believer's round, where belief passes along just the live (source, target) pairs."""
    rounds = dict.fromkeys(seeds, 0)
    while True:
        heard = {target for source, target in live if source in rounds} - set(rounds) - set(blocked)
        if not heard:
            return rounds
        rounds |= dict.fromkeys(heard, max(rounds.values()) + 1)


def coin_worlds(chances):
    """(probability, live edges) for every way that a coin on each edge can fall."""
    for falls in product([True, False], repeat=len(chances)):
        probability = prod(
            chance if is_live else 1 - chance for chance, is_live in zip(chances.values(), falls, strict=True)
        )
        if probability:
            yield probability, [arc for arc, is_live in zip(chances, falls, strict=True) if is_live]


def threshold_worlds(nodes, arcs, chance_up_to):
    """(probability, needs) for every way that thresholds can fall between the amounts that a node might hear.

    chance_up_to(amount, total) is the chance that a threshold is met by that much of a node's total weight.
    """
    options = []
    for node in nodes:
        weights = [weight for (_, target), weight in arcs.items() if target == node]
        amounts = sorted({sum(part) for size in range(len(weights) + 1) for part in combinations(weights, size)} - {0})
        steps = pairwise([0, *(chance_up_to(amount, sum(weights)) for amount in amounts), 1])
        options.append(
            [(need, high - low) for need, (low, high) in zip([*amounts, inf], steps, strict=True) if high > low]
        )
    for drawn in product(*options):
        yield prod(chance for _, chance in drawn), dict(zip(nodes, (need for need, _ in drawn), strict=True))


def by_needs(nodes, arcs, needs, seeds, blocked=()):
    return round_by_round(nodes, arcs, seeds, lambda node, support, _: support >= needs[node], blocked)


def shares(arcs):
    """Each edge's share of its target's weight."""
    totals = {target: sum(weight for (_, other), weight in arcs.items() if other == target) for _, target in arcs}
    return {arc: Fraction(weight) / totals[arc[1]] if weight else 0 for arc, weight in arcs.items()}
