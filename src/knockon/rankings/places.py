"""The official places of a single-elimination event: 1, 2, 3, 3, 5, 5, 5, 5 and so on."""

import re
from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array
from knockon._data.columns import name_key
from knockon._wording import listed
from knockon.rankings.event import Event

# The players left in a round with a well-known name.
_FIELDS = {r"f|(the|grand)?finals?": 2, r"(sf|semi|semifinal)s?\d?": 4, r"(qf|quarter|quarterfinal)s?\d?": 8}


class NoPlacesError(Exception):
    """The results do not tell the places; the message says why."""


class _Match(NamedTuple):
    winner: int
    loser: int
    round: str


def places(event: Event) -> Array:
    """A round's losers share the place after all who outlasted them, unless they met for third place."""
    if not all(event.rounds or [""]):
        raise NoPlacesError("a result has no round")
    matches = _matches(event)
    third = _third_place_match(matches)
    if third:
        matches.remove(third)
    losses = Counter(match.loser for match in matches)
    if twice := [event.players[player] for player, count in losses.items() if count > 1]:
        raise NoPlacesError(f"{listed(twice, 2)} lost more than once, so it is not single elimination")
    if len(losses) != len(event.players) - 1:
        raise NoPlacesError("there is no single unbeaten player")
    entries = Counter((player, match.round) for match in matches for player in match[:2])
    if twice := [event.players[player] for (player, _), count in entries.items() if count > 1]:
        raise NoPlacesError(f"{twice[0]!r} played twice in one round")

    order, out_in = _order_of_rounds(matches), Counter(match.round for match in matches)
    left, place_of = len(event.players), {}
    for name in order:
        left -= out_in[name]
        place_of[name] = left + 1
    result = np.ones(len(event.players), np.int32)
    result[[match.loser for match in matches]] = [place_of[match.round] for match in matches]
    if third:
        if result[third.winner] != 3:
            raise NoPlacesError("two beaten players met again, and not for third place")
        result[third.loser] = 4
    return result


def third_place_row(event: Event) -> int | None:
    matches = _matches(event)
    third = _third_place_match(matches)
    return None if third is None else matches.index(third)


def _matches(event: Event) -> list[_Match]:
    return list(map(_Match, event.winners.tolist(), event.losers.tolist(), map(_round_key, event.rounds or [])))


def _round_key(name: str) -> str:
    key = name_key(name) or name
    field = next((field for pattern, field in _FIELDS.items() if re.fullmatch(pattern, key)), None)
    sized = re.fullmatch(r"(?:roundof|last|top)(\d+)|r(16|32|64|128|256|512)", key)
    return f"last {field or sized[1] or sized[2]}" if sized or field else key  # type: ignore[index]


def _third_place_match(matches: list[_Match]) -> _Match | None:
    """The one match between two players who both lost in the same other round."""
    lost_in = defaultdict(set)
    for match in matches:
        lost_in[match.loser].add(match.round)
    found = [match for match in matches if (lost_in[match.winner] & lost_in[match.loser]) - {match.round}]
    return found[0] if len(found) == 1 else None


def _order_of_rounds(matches: list[_Match]) -> list[str]:
    """The only order in which everyone won before they lost. The rounds' names settle what that leaves open."""
    lost_in = {match.loser: match.round for match in matches}
    known = {(match.round, lost_in[match.winner]) for match in matches if match.winner in lost_in}
    names = {match.round for match in matches}
    fields = {name: int(name[5:]) for name in names if name.startswith("last ")}
    numbers = {name: int(found[1]) for name in names if (found := re.fullmatch(r"(?:r|rd|round)?(\d+)\D{0,7}", name))}
    by_name = sorted(numbers, key=numbers.__getitem__) if {0, 1} & {*numbers.values()} else []
    by_name += sorted(fields, key=fields.__getitem__, reverse=True)
    final = {(name, "last 2") for name in names - {"last 2"} if "last 2" in names}
    for hints in (set(), {*pairwise(by_name), *final}):
        sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(names, ()))
        for earlier, later in known | hints:
            sorter.add(later, earlier)
        try:
            order = list(sorter.static_order())
        except CycleError:
            raise NoPlacesError("the rounds contradict each other") from None
        if set(pairwise(order)) <= known | hints:
            return order
    raise NoPlacesError("neither the results nor the names tell the order of the rounds")
