"""The names of rounds, and the order in which they were played."""

import re
from functools import lru_cache

from knockon._data.columns import name_key

# The players left in a round with a well-known name.
_FIELDS = {r"f|(the|grand)?finals?": 2, r"(sf|semi|semifinal)s?\d?": 4, r"(qf|quarter|quarterfinal)s?\d?": 8}
_SIZED_ROUND = r"(?:roundof|last|top)(\d+)|r(16|32|64|128|256|512)"
_NUMBERED_ROUND = r"(?:losers )?(?:r|rd|round)?(\d+)\D{0,7}"  # the ending has room for "nd round"
_LOSERS_ROUND = r"(?:losers?|lower)(?:bracket)?(.*)|lb?(r?\d+|f|sf|qf|(?:semi|quarter)?finals?)"
_ORDINALS = {"third|tercer": "3rd", "fifth": "5th", "seventh": "7th"}
_ABOUT_PLACES = r"place(?!ment)|platz|puesto|lugar|^\D*\d\d?(?:\w\w/|\w{0,2} ?(?:-|–|to) ?)\d\d?\D*$"
_LEG = r"(?i)\b(?:(?:leg|game) ?\d|(?:\d\w{0,2}|first|second)\W*leg|ida|vuelta|hinspiel|rückspiel|aller|retour)\b"
_CACHED = 4096
# A round whose field is known goes by this and that number, whatever it was called.
_LAST = "last "
_FINAL = f"{_LAST}2"
LOSERS = "losers "  # begins each round of a double elimination's lower bracket
_REPECHAGE = "repechage "
_FOR_PLACE = "for "  # followed by the best place at stake
_BRONZE = 3


class NoPlacesError(Exception):
    """The results do not tell the places; the message says why."""


@lru_cache(_CACHED)
def round_key(name: str) -> str:
    """Return one spelling for all the names of a round, so that QF1 and Quarter-final are both "last 8"."""
    key = name_key(name) or name
    if re.fullmatch(r"-\d+", name):  # as Challonge numbers the lower bracket
        return LOSERS + name[1:]
    if lower := re.fullmatch(_LOSERS_ROUND, key):
        return LOSERS + (lower[1] or lower[2] or "")
    if re.search("bron[zc]e", key):
        return f"{_FOR_PLACE}{_BRONZE}"
    if re.search("rep[eê]ch|repesca", key):
        return _REPECHAGE + key
    if place := _lower_place_in(name.casefold()):
        return f"{_FOR_PLACE}{place} {key}"
    for pattern, field in _FIELDS.items():
        if re.fullmatch(pattern, key):
            return f"{_LAST}{field}"
    sized = re.fullmatch(_SIZED_ROUND, key)
    return f"{_LAST}{sized[1] or sized[2]}" if sized else key


def without_leg(name: str) -> str:
    """Take the leg out of a round's name, so that "Final, 1st leg" and "Final, 2nd leg" are one round."""
    return re.sub(_LEG, "", name).strip(" ,|:()-")


def prize(key: str) -> int:
    """Return the place that a round is played for, such as 5 for "5th-8th", or 0 if it names none below the final.

    `key` comes from `round_key`.
    """
    return int(key.split()[1]) if key.startswith(_FOR_PLACE) else 0


def field_of(key: str) -> int:
    """Return the number of players in a round, such as 4 in the semi-finals, or 0 if its key does not tell."""
    return int(key.removeprefix(_LAST)) if key.startswith(_LAST) else 0


def is_repechage(key: str) -> bool:
    """Tell whether a round gives beaten players a second chance, or is played for bronze."""
    return key.startswith(_REPECHAGE) or prize(key) == _BRONZE


def first_round(candidates: set[str], named_order: list[str]) -> str:
    """Choose, by their names, which of these rounds came first, so that its losers take the lowest places.

    The results allow the `candidates` in any order. It raises NoPlacesError if the names do not tell either.
    """
    lowest_prize = max(map(prize, candidates))
    before_bronze = {key for key in candidates if key.startswith(_REPECHAGE)}
    first = before_bronze or {key for key in candidates if prize(key) == lowest_prize}
    if first <= set(named_order):
        return min(first, key=named_order.index)
    if len(first) > 1:
        first -= {*named_order[1:], _FINAL}
    if len(first) != 1:
        raise NoPlacesError("neither the results nor the names tell the order of the rounds")
    return first.pop()


@lru_cache(_CACHED)
def in_named_order(rounds: frozenset[str]) -> list[str]:
    """List the rounds whose names show their order of play, earliest first.

    Numbered rounds come first and count up. Then come those named for their number of players, such as "last 8".
    """
    fields = {name: field_of(name) for name in rounds if field_of(name)}
    numbers = {name: int(numbered[1]) for name in rounds if (numbered := re.fullmatch(_NUMBERED_ROUND, name))}
    if min(numbers.values(), default=0) > 1:  # 16, 8 and 4 could be fields
        numbers = {}
    return [*sorted(numbers, key=lambda name: numbers[name]), *sorted(fields, key=lambda name: -fields[name])]


def _lower_place_in(name: str) -> int:
    """Return the place below the final that a round's name says it is played for, such as 5 in "5th place".

    Two sides play for each place and the next, so the place must be odd. It is 0 if the name holds none, as with "3rd
    round".
    """
    for word, numeral in _ORDINALS.items():
        name = re.sub(word, numeral, name)
    number = re.search(r"\d{1,4}", name)
    place = int(number[0]) if number and re.search(_ABOUT_PLACES, name) else 0
    return place if place >= _BRONZE and place % 2 else 0
