"""The names of rounds, and the order in which they were played."""

import re
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import TypeAlias

from knockon._data.columns import name_key

# The players left in a round with a well-known name.
_FIELDS = {r"f|(the|grand)?finals?": 2, r"(sf|semi|semifinal)s?\d?": 4, r"(qf|quarter|quarterfinal)s?\d?": 8}
_SIZED_ROUND = r"(?:roundof|last|top)(\d+)|r(16|32|64|128|256|512)"
_NUMBERED_ROUND = r"(?:losers )?(?:r|rd|round)?(\d+)\D{0,7}"  # the ending has room for "nd round"
_LOSERS_ROUND = r"(?:losers?|lower)(?:bracket)?(.*)|lb?(r?\d+|f|sf|qf|(?:semi|quarter)?finals?)"
_CACHED = 4096
# A round whose field is known goes by this and that number, whatever it was called.
_LAST = "last "
_FINAL = f"{_LAST}2"
LOSERS = "losers "  # begins each round of a double elimination's lower bracket
REPECHAGE = "repechage "  # and each round of a repechage, its bronze matches included

# Pairs of an earlier and a later round.
Precedences: TypeAlias = frozenset[tuple[str, str]]


class NoPlacesError(Exception):
    """The results do not tell the places; the message says why."""


@lru_cache(_CACHED)
def round_key(name: str) -> str:
    """One spelling for all the names of a round, so that QF1 and Quarter-final are both "last 8"."""
    key = name_key(name) or name
    if re.fullmatch(r"-\d+", name):  # as Challonge numbers the lower bracket
        return LOSERS + name[1:]
    if lower := re.fullmatch(_LOSERS_ROUND, key):
        return LOSERS + (lower[1] or lower[2] or "")
    if re.search("bron[zc]e", key):
        return f"{REPECHAGE}bronze"
    if re.search("rep[eê]ch|repesca", key):
        return REPECHAGE + key
    for pattern, field in _FIELDS.items():
        if re.fullmatch(pattern, key):
            return f"{_LAST}{field}"
    sized = re.fullmatch(_SIZED_ROUND, key)
    return f"{_LAST}{sized[1] or sized[2]}" if sized else key


@lru_cache(_CACHED)
def order_of_rounds(rounds: frozenset[str], by_results: Precedences) -> list[str]:
    """The only order that fits the results. The rounds' names settle what those leave open."""
    order = _only_order(rounds, by_results) or _only_order(rounds, by_results | _precedences_by_name(rounds))
    if order is None:
        raise NoPlacesError("neither the results nor the names tell the order of the rounds")
    return order


def _only_order(rounds: frozenset[str], precedences: Precedences) -> list[str] | None:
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


def _precedences_by_name(rounds: frozenset[str]) -> Precedences:
    """Numbered rounds count up. Then the fields shrink, and the final is last of all."""
    fields = {name: int(name.removeprefix(_LAST)) for name in rounds if name.startswith(_LAST)}
    largest_first = sorted(fields, key=lambda name: fields[name], reverse=True)
    precedences = set(pairwise([*_numbered_rounds(rounds), *largest_first]))
    if _FINAL in rounds:
        precedences |= {(name, _FINAL) for name in rounds - {_FINAL}}
    return frozenset(precedences)


def _numbered_rounds(rounds: frozenset[str]) -> list[str]:
    """The rounds such as "Round 2", in order. None unless they start at 0 or 1, as 16, 8 and 4 could be fields."""
    numbers = {}
    for name in rounds:
        numbered = re.fullmatch(_NUMBERED_ROUND, name)
        if numbered:
            numbers[name] = int(numbered[1])
    if not numbers or min(numbers.values()) > 1:
        return []
    return sorted(numbers, key=lambda name: numbers[name])
