"""The official places of a single-elimination event: 1, 2, 3, 3, 5, 5, 5, 5 and so on."""

import re
from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from knockon._data.arrays import Array
from knockon._data.columns import name_key
from knockon._data.labels import Labels
from knockon._wording import listed
from knockon.rankings.event import Event

# The players left in a round with a well-known name.
_FIELDS = {r"f|(the|grand)?finals?": 2, r"(sf|semi|semifinal)s?\d?": 4, r"(qf|quarter|quarterfinal)s?\d?": 8}
_SIZED_ROUND = r"(?:roundof|last|top)(\d+)|r(16|32|64|128|256|512)"
_NUMBERED_ROUND = r"(?:r|rd|round)?(\d+)\D{0,7}"  # the ending has room for "nd round"
# A round whose field is known goes by this and that number, whatever it was called.
_LAST = "last "
_FINAL = f"{_LAST}2"

# Pairs of an earlier and a later round.
_Precedences: TypeAlias = set[tuple[str, str]]


class NoPlacesError(Exception):
    """The results do not tell the places; the message says why."""


class _Match(NamedTuple):
    winner: int
    loser: int
    round: str


def places(event: Event) -> Array:
    """A round's losers share the place after all who outlasted them, unless they met for third place."""
    if not event.rounds or "" in event.rounds:
        raise NoPlacesError("a result has no round")
    matches = _matches(event)
    third = _third_place_match(matches)
    if third is not None:
        matches.remove(third)
    _require_single_elimination(matches, event.players)
    place_of_losers = _places_by_round(matches, len(event.players))
    result = np.ones(len(event.players), np.int32)
    result[[match.loser for match in matches]] = [place_of_losers[match.round] for match in matches]
    if third is not None:
        if result[third.winner] != 3:
            raise NoPlacesError("two beaten players met again, and not for third place")
        result[third.loser] = 4
    return result


def third_place_row(event: Event) -> int | None:
    matches = _matches(event)
    third = _third_place_match(matches)
    return None if third is None else matches.index(third)


def _matches(event: Event) -> list[_Match]:
    """The results with their rounds; none if the rounds are unknown."""
    if event.rounds is None:
        return []
    rounds = map(_round_key, event.rounds)
    return list(map(_Match, event.winners.tolist(), event.losers.tolist(), rounds))


def _round_key(name: str) -> str:
    """One spelling for all the names of a round, so that QF1 and Quarter-final are both "last 8"."""
    key = name_key(name) or name
    for pattern, field in _FIELDS.items():
        if re.fullmatch(pattern, key):
            return f"{_LAST}{field}"
    sized = re.fullmatch(_SIZED_ROUND, key)
    if sized:
        return f"{_LAST}{sized[1] or sized[2]}"
    return key


def _third_place_match(matches: list[_Match]) -> _Match | None:
    """The one match between two players who both lost in the same other round."""
    lost_in = defaultdict(set)
    for match in matches:
        lost_in[match.loser].add(match.round)
    found = [match for match in matches if (lost_in[match.winner] & lost_in[match.loser]) - {match.round}]
    return found[0] if len(found) == 1 else None


def _require_single_elimination(matches: list[_Match], players: Labels) -> None:
    losses = Counter(match.loser for match in matches)
    lost_twice = [players[player] for player, count in losses.items() if count > 1]
    if lost_twice:
        raise NoPlacesError(f"{listed(lost_twice, 2)} lost more than once, so it is not single elimination")
    if len(losses) != len(players) - 1:
        raise NoPlacesError("there is no single unbeaten player")
    entries = Counter((player, match.round) for match in matches for player in (match.winner, match.loser))
    for (player, _), count in entries.items():
        if count > 1:
            raise NoPlacesError(f"{players[player]!r} played twice in one round")


def _places_by_round(matches: list[_Match], players: int) -> dict[str, int]:
    """The place of each round's losers."""
    knocked_out = Counter(match.round for match in matches)
    left = players
    place_of_losers = {}
    for name in _order_of_rounds(matches):
        left -= knocked_out[name]
        place_of_losers[name] = left + 1
    return place_of_losers


def _order_of_rounds(matches: list[_Match]) -> list[str]:
    """The only order in which everyone won before they lost. The rounds' names settle what that leaves open."""
    rounds = {match.round for match in matches}
    lost_in = {match.loser: match.round for match in matches}
    by_results = {(match.round, lost_in[match.winner]) for match in matches if match.winner in lost_in}
    order = _only_order(rounds, by_results) or _only_order(rounds, by_results | _precedences_by_name(rounds))
    if order is None:
        raise NoPlacesError("neither the results nor the names tell the order of the rounds")
    return order


def _only_order(rounds: set[str], precedences: _Precedences) -> list[str] | None:
    """The order that fits, or None if several do."""
    sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(rounds, ()))
    for earlier, later in precedences:
        sorter.add(later, earlier)
    try:
        order = list(sorter.static_order())
    except CycleError:
        raise NoPlacesError("the rounds contradict each other") from None
    # Two neighbours that nothing orders could change places.
    return order if set(pairwise(order)) <= precedences else None


def _precedences_by_name(rounds: set[str]) -> _Precedences:
    """Numbered rounds count up. Then the fields shrink, and the final is last of all."""
    fields = {name: int(name.removeprefix(_LAST)) for name in rounds if name.startswith(_LAST)}
    largest_first = sorted(fields, key=lambda name: fields[name], reverse=True)
    precedences = set(pairwise([*_numbered_rounds(rounds), *largest_first]))
    if _FINAL in rounds:
        precedences |= {(name, _FINAL) for name in rounds - {_FINAL}}
    return precedences


def _numbered_rounds(rounds: set[str]) -> list[str]:
    """The rounds such as "Round 2", in order. None unless they start at 0 or 1, as 16, 8 and 4 could be fields."""
    numbers = {}
    for name in rounds:
        numbered = re.fullmatch(_NUMBERED_ROUND, name)
        if numbered:
            numbers[name] = int(numbered[1])
    if not numbers or min(numbers.values()) > 1:
        return []
    return sorted(numbers, key=lambda name: numbers[name])
