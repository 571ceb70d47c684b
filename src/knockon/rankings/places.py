"""Official places, such as 1, 2, 3, 3, 5, 5, 5, 5, from the structure of the matches.

The losers of the opening round take the lowest places. They share one, unless they play on among themselves. The same
then goes for the rounds that are left. Only a second chance to rise above the winners must be known by its name.
"""

from collections import Counter, defaultdict
from typing import NamedTuple, TypeAlias

from knockon._support.messages import option
from knockon.rankings.event import Event
from knockon.rankings.rounds import LOSERS, NoPlacesError, first_round, in_named_order, is_repechage, prize, round_key

Tiers: TypeAlias = list[set[int]]  # the players who share each place, from the last up


class _Match(NamedTuple):
    winner: int
    loser: int
    round: str


def places(event: Event) -> list[int]:
    """Return each player's official place, or raise NoPlacesError if the results do not tell them.

    It takes O(rounds × results) time.
    """
    if not event.rounds or "" in event.rounds:
        raise NoPlacesError("a result has no round" if event.rounds else "no knockout match was decided")
    matches = _matches(event)
    playing = _players(matches)
    # The idle have no knockout result, mostly because they went out in a group. They are counted by stage.
    idle_exits = Counter(int(exit) for player, exit in enumerate(event.exits) if player not in playing)
    place_of: dict[int, int] = {}
    for tier in filter(None, reversed(_with_any_second_chance(event, matches))):
        own_exit = event.exits[min(tier)]
        idle_above = sum(count for exit, count in idle_exits.items() if exit < own_exit)
        place_of |= dict.fromkeys(tier, len(place_of) + idle_above + 1)
    for key in sorted({match.round for match in matches if prize(match.round)}):
        if not any(prize(key) in (place_of[winner], place_of[loser]) for winner, loser, name in matches if name == key):
            raise NoPlacesError(f"nobody who played for place {prize(key)} ends in that place; a result may be missing")
    if any(idle_exits[event.exits[player]] for player in playing):
        raise NoPlacesError("someone neither won nor lost a match")
    return [place_of.get(player) or int(event.ahead[player]) + 1 for player in range(len(event.ids))]


def rows_among_the_beaten(event: Event) -> list[int]:
    """Find the matches between two players who both lost in the same other round, such as that for third place."""
    matches = _matches(event)
    lost_in = _rounds_lost(matches)
    return [row for row, (winner, loser, name) in enumerate(matches) if lost_in[winner] & lost_in[loser] - {name}]


def _matches(event: Event) -> list[_Match]:
    return list(map(_Match, event.winners.tolist(), event.losers.tolist(), map(round_key, event.rounds)))


def _with_any_second_chance(event: Event, matches: list[_Match]) -> Tiers:
    """Group the players by place, from the last up, trying a plain knockout first.

    If that fails, try a knockout with a repechage or else a double elimination, as the names of the rounds suggest.
    """
    try:
        return _knockout(event, matches)
    except NoPlacesError:
        repechage = [match for match in matches if is_repechage(match.round)]
        if len(repechage) > 1:
            main = _knockout(event, [match for match in matches if not is_repechage(match.round)])
            return _with_repechage(main, _bracket(event, repechage))
        if lower := [match for match in matches if match.round.startswith(LOSERS)]:
            return _double_elimination(matches, _bracket(event, lower))
        raise


def _with_repechage(main: Tiers, repechage: Tiers) -> Tiers:
    """Merge the places of a repechage into those of the main knockout. Each list runs from the last place up.

    As in judo, those who get a second chance stand above those who do not, and below the finalists.
    """
    *beaten, second, first = main
    with_chance = set().union(*repechage)
    has_semi_finalists = bool(beaten) and beaten[-1] <= with_chance
    has_finalist = bool(with_chance & (first | second))
    if len(repechage[-1]) > 2 or not has_semi_finalists or has_finalist:
        raise NoPlacesError("the repechage does not end in one or two bronzes, against the beaten semi-finalists")
    return [*(tier - with_chance for tier in beaten), *repechage, second, first]


def _double_elimination(matches: list[_Match], lower: Tiers) -> Tiers:
    """Group the players of a double elimination by place, from the last up.

    All but the two finalists go out in the lower bracket, whose places are given as `lower`.
    """
    losses = Counter(match.loser for match in matches)
    finalists = sorted(_players(matches).difference(*lower[:-1]), key=lambda player: losses[player])
    if len(finalists) != 2:
        raise NoPlacesError("the lower bracket does not leave two finalists")
    first, second = finalists
    if losses[first] == losses[second]:
        raise NoPlacesError("the two finalists lost equally often, so the deciding final is missing")
    return [*lower[:-1], {second}, {first}]


def _knockout(event: Event, matches: list[_Match]) -> Tiers:
    """Group the players by place, from the last up, after checking that there is exactly one champion.

    Someone who goes straight from a group to win a match for a lower place is unbeaten too, but is no champion.
    """
    beaten_or_placed = {match.loser for match in matches} | {match.winner for match in matches if prize(match.round)}
    if len(_players(matches) - beaten_or_placed) != 1:
        raise NoPlacesError("there is no single unbeaten player")
    return _bracket(event, matches)


def _bracket(event: Event, matches: list[_Match]) -> Tiers:
    """Group the players by place, from the last up, after checking that nobody played twice in a round."""
    entries = Counter((player, match.round) for match in matches for player in match[:2])
    if len(entries) < 2 * len(matches):
        (player, _), _ = entries.most_common(1)[0]
        raise NoPlacesError(f"{event.players[player]!r} played twice in one round; see {option('group_stage')}")
    return _tiers(_players(matches), matches, in_named_order(frozenset(match.round for match in matches)))


def _tiers(players: set[int], matches: list[_Match], named_order: list[str]) -> Tiers:
    """Group the players by place, from the last up, by taking off the opening round's losers again and again.

    Losers who play on among themselves are ordered in the same way. `named_order` lists the rounds whose names show
    their order.
    """
    tiers: Tiers = []
    while matches:
        playing = _players(matches)
        if players != playing:
            tiers.append(players - playing)  # they have no match left, while others play on
        opening = _opening_round(matches, named_order)
        losers = {match.loser for match in matches if match.round == opening}
        later = [match for match in matches if match.round != opening]
        tiers += _tiers(losers, [match for match in later if match.loser in losers], named_order)
        players = playing - losers
        matches = [match for match in later if match.loser not in losers]
    return [*tiers, players]


def _opening_round(matches: list[_Match], named_order: list[str]) -> str:
    """Find the round that was played first: one whose losers meet nobody but each other in the other rounds."""
    lost_in = _rounds_lost(matches)
    rounds = {match.round for match in matches}
    # A round is mixed if one of its losers meets, in another round, someone who did not lose in it.
    mixed = {name for match in matches for name in lost_in[match.winner] ^ lost_in[match.loser] if name != match.round}
    if mixed == rounds:
        raise NoPlacesError(f"beaten players go on to meet the others, as in a group; see {option('group_stage')}")
    return first_round(rounds - mixed, [name for name in named_order if name in rounds])


def _players(matches: list[_Match]) -> set[int]:
    return {player for match in matches for player in match[:2]}


def _rounds_lost(matches: list[_Match]) -> dict[int, set[str]]:
    """Map each player to the rounds in which they lost."""
    lost_in = defaultdict(set)
    for match in matches:
        lost_in[match.loser].add(match.round)
    return lost_in
