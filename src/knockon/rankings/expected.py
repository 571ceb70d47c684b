"""Expected ranks for a bracket, which may have a few extra matches.

An expected rank is the mean over cases that are each a forest. A set of players is an integer with a bit for each.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

Results: TypeAlias = Iterable[tuple[int, int]]  # winner and loser

MOST_TANGLED = 200  # players who lost twice, or who stand above one who did
_MOST_STEPS = 500_000  # cases times those players: about a second


def expected_ranks(players: int, results: Results) -> list[float]:
    """For results without a cycle; NaN if they are too far from a bracket."""
    return _expected(*_top_down(players, results))


def _top_down(players: int, results: Results) -> tuple[list[list[int]], list[int]]:
    """Who beat each player, and an order with every winner first. A cycle, and all below it, are left out of that."""
    beaten_by: list[list[int]] = [[] for _ in range(players)]
    victims: list[list[int]] = [[] for _ in range(players)]
    for winner, loser in dict.fromkeys(results):
        beaten_by[loser].append(winner)
        victims[winner].append(loser)
    waiting = list(map(len, beaten_by))
    order = [player for player in range(players) if not waiting[player]]
    for player in order:
        for loser in victims[player]:
            waiting[loser] -= 1
            if not waiting[loser]:
                order.append(loser)
    return beaten_by, order


def _expected(beaten_by: list[list[int]], order: list[int]) -> list[float]:
    """Only the tangled players need cases. Each of the others hangs from one winner, with a subtree of its own."""
    players = len(order)
    is_tangled, sizes = [False] * players, [1] * players
    for player in reversed(order):
        is_tangled[player] |= len(beaten_by[player]) > 1
        for winner in beaten_by[player]:
            is_tangled[winner] |= is_tangled[player]
            sizes[winner] += 0 if is_tangled[player] else sizes[player]
    tangled = [player for player in order if is_tangled[player]]
    means = _mean_over_cases(tangled, beaten_by, sizes) if len(tangled) <= MOST_TANGLED else None
    if means is None:
        return [math.nan] * players
    expected = dict(zip(tangled, means, strict=True))
    for player in order:
        if not is_tangled[player]:
            winners_rank = expected[beaten_by[player][0]] if beaten_by[player] else 0
            expected[player] = _first_below(winners_rank, sizes[player], players)
    return [expected[player] for player in range(players)]


def _first_below(rank: float, size: int, players: int) -> float:
    """A subtree's players fall evenly among the ranks below its parent, and its root is the first of them."""
    return rank + (players + 1 - rank) / (size + 1)


def _mean_over_cases(tangled: list[int], beaten_by: list[list[int]], sizes: list[int]) -> list[float] | None:
    """A forest has n! / ∏ (its subtrees' sizes) valid rankings, which is the weight of its case."""
    if not tangled:
        return []
    bits = {player: bit for bit, player in enumerate(tangled)}
    above = [0] * len(tangled)
    for bit, player in enumerate(tangled):
        for winner in beaten_by[player]:
            above[bit] |= above[bits[winner]] | 1 << bits[winner]
    own_sizes = [sizes[player] for player in tangled]
    cases: list[tuple[float, list[float]]] = []
    for forest in _forests(above):
        cases.append(_weighed(forest, own_sizes, len(sizes)))
        if len(cases) * len(tangled) > _MOST_STEPS:
            return None
    heaviest = max(log_weight for log_weight, _ in cases)
    weights = [math.exp(log_weight - heaviest) for log_weight, _ in cases]
    total = math.fsum(weights)
    columns = zip(*(ranks for _, ranks in cases), strict=True)
    return [math.fsum(map(math.prod, zip(weights, column, strict=True))) / total for column in columns]


def _forests(above: list[int]) -> Iterator[list[int]]:
    """Split on the order of two players who both stand above a third, until each case is a forest."""
    pending = [above]
    while pending:
        above = pending.pop()
        pair = _unordered_pair(above)
        if pair is None:
            yield above
            continue
        for top, bottom in (pair, pair[::-1]):
            gained = above[top] | 1 << top
            pending.append(
                [some | gained if at == bottom or some >> bottom & 1 else some for at, some in enumerate(above)]
            )


def _unordered_pair(above: list[int]) -> tuple[int, int] | None:
    """In a forest, those above a player are exactly one parent and those above that parent."""
    with_self = {some | 1 << player for player, some in enumerate(above)}
    for some in above:
        if some and some not in with_self:
            members = [player for player in range(len(above)) if some >> player & 1]
            lowest = max(members, key=lambda player: above[player].bit_count())
            return lowest, next(other for other in members if other != lowest and not above[lowest] >> other & 1)
    return None


def _weighed(above: list[int], own_sizes: Sequence[int], players: int) -> tuple[float, list[float]]:
    """The log of a forest's weight, and the mean ranks in it."""
    by_path = {some | 1 << player: player for player, some in enumerate(above)}
    order = sorted(range(len(above)), key=lambda player: above[player].bit_count())
    sizes, ranks = list(own_sizes), [0.0] * len(above)
    for player in reversed(order):
        if above[player]:
            sizes[by_path[above[player]]] += sizes[player]
    for player in order:
        ranks[player] = _first_below(ranks[by_path[above[player]]] if above[player] else 0, sizes[player], players)
    return -math.fsum(map(math.log, sizes)), ranks
