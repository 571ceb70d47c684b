"""Expected ranks for a bracket, which may have a few extra matches.

A player is tangled if they lost to more than one player, or stand above someone who did. The orders of the tangled
players are split into cases that are each a forest, and an expected rank is the mean over those cases. A set of players
is held as an integer with a bit for each.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

Results: TypeAlias = Iterable[tuple[int, int]]  # winner and loser

MOST_TANGLED = 200  # players who lost twice, or who stand above one who did
_MOST_STEPS = 500_000  # cases times those players: about a second


def expected_ranks(players: int, results: Results) -> list[float]:
    """Return each player's mean rank over all rankings that put winners above their losers.

    The results must hold no cycle. Every rank is NaN if they are too far from a bracket to work out.
    """
    return _expected(*_top_down(players, results))


def _top_down(players: int, results: Results) -> tuple[list[list[int]], list[int]]:
    """List who beat each player, and order the players so that every winner comes before their loser.

    A cycle, and everyone below it, is left out of the order.
    """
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
    """Return each player's expected rank, or NaN for all if too many are tangled. `order` has winners first.

    Only the tangled players, who lost twice or stand above someone who did, need splitting into cases. Each of the
    others hangs from one winner, with a subtree of its own.
    """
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
    """Return the expected rank of the root of a subtree of `size` players, whose parent has the given rank.

    The subtree's players fall evenly among the ranks below its parent, and its root is the first of them.
    """
    return rank + (players + 1 - rank) / (size + 1)


def _mean_over_cases(tangled: list[int], beaten_by: list[list[int]], sizes: list[int]) -> list[float] | None:
    """Return the expected ranks of the `tangled` players, or None if that would take too long.

    Their possible orders are split into cases that are each a forest. A forest has n! / ∏ (its subtrees' sizes) valid
    rankings, which is the weight of its case in the mean.
    """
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
    """Split a partial order into cases that are each a forest, and yield each case in the same form.

    above[p] has a bit for each player above p. Each split tries both orders of two players who stand above a third.
    """
    pending = [above]
    while pending:
        above = pending.pop()
        pair = _unordered_pair(above)
        if pair is None:
            yield above
            continue
        for top, bottom in (pair, pair[::-1]):
            gained = above[top] | 1 << top
            case = list(above)
            for player, ancestors in enumerate(above):
                if player == bottom or ancestors >> bottom & 1:
                    case[player] |= gained
            pending.append(case)


def _unordered_pair(above: list[int]) -> tuple[int, int] | None:
    """Find two players who both stand above a third, but in no order with each other. Return None in a forest.

    above[p] has a bit for each player above p. In a forest, those are exactly one parent and those above that parent.
    """
    with_self = {some | 1 << player for player, some in enumerate(above)}
    for some in above:
        if some and some not in with_self:
            members = [player for player in range(len(above)) if some >> player & 1]
            lowest = max(members, key=lambda player: above[player].bit_count())
            return lowest, next(other for other in members if other != lowest and not above[lowest] >> other & 1)
    return None


def _weighed(above: list[int], own_sizes: Sequence[int], players: int) -> tuple[float, list[float]]:
    """Return the log of a forest's number of valid rankings, less a constant, and each player's mean rank.

    above[p] has a bit for each ancestor of p. own_sizes[p] counts p and the players outside this forest who hang from
    p.
    """
    by_path = {some | 1 << player: player for player, some in enumerate(above)}
    order = sorted(range(len(above)), key=lambda player: above[player].bit_count())
    sizes, ranks = list(own_sizes), [0.0] * len(above)
    for player in reversed(order):
        if above[player]:
            sizes[by_path[above[player]]] += sizes[player]
    for player in order:
        parents_rank = ranks[by_path[above[player]]] if above[player] else 0
        ranks[player] = _first_below(parents_rank, sizes[player], players)
    return -math.fsum(map(math.log, sizes)), ranks
