"""Labels that stand for nobody, such as NA or -1. Taken as nodes, they would be hubs that join strangers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Ids
from knockon._data.labels.labels import Labels
from knockon._data.missing import FAILED_LOOKUP, MISSING_WORDS

_TYPED_WORDS = """nobody|no one|no-one|noone|unknown|missing|nadie|ninguno|ninguna|desconocido|niemand|keiner|keine
    |unbekannt|personne|aucun|aucune|inconnu|ninguém|nenhum|nessuno|k.A.|n.a.|n/d|s/n|none|null"""
_WORDS = frozenset(
    [
        *MISSING_WORDS,
        *(FAILED_LOOKUP, "NaT", ".", "?", "--", "\N{EN DASH}", "\N{EM DASH}"),
        *(spelt for word in re.split(r"\s*\|", _TYPED_WORDS) for spelt in (word, word.capitalize(), word.upper())),
    ]
)
_NEGATIVE_CODE = r"-(\d|9{2,}|9+8|77+|88+)"
_NINES = r"9{2,}"
_MOST_NEGATIVE_CODES = 4  # a table with more negative labels has negative ids
_FAR_ABOVE = 1.5  # a code such as 999 is this many times the largest id at least
_HUB_FACTOR = 3  # a 0 that is named this many times as often as anyone else may be a code
_FEWEST_NAMINGS = 5  # of such a 0


def may_be_nobody(cell: str) -> bool:
    return cell in _WORDS or (cell.startswith("-") and bool(re.fullmatch(_NEGATIVE_CODE, cell)))


@dataclass(frozen=True)
class Codes:
    """The ids of the labels that `surely` name nobody, and of those that `perhaps` do."""

    surely: list[int]
    perhaps: list[int]


def find_codes(labels: Labels, ends: Sequence[Ids], is_survey: bool) -> Codes:
    """Find the codes among sorted labels. `ends` has the ids of the sources, and then those of the targets.

    A code is plain if it is unlike the other labels, and is either among numbers or never at both ends.
    """
    codes = Codes([], [])
    suspects = _words_and_negatives(labels)
    others = labels if not suspects else labels.take(np.delete(np.arange(len(labels)), suspects))
    if not len(others):
        return codes
    are_numbers = others.are_numbers or _matching(others, r"\d+").all()
    for label in suspects:
        is_one_sided = not (_count(ends[:1], label) and _count(ends[1:], label))
        if not are_numbers and re.fullmatch(r"-[2-8]", labels[label]):
            continue
        if labels[label] == "NA" and _matching(others, "[A-Z]{2}").all():  # Namibia, or North America
            codes.perhaps.extend([label] * is_one_sided)
        else:
            (codes.surely if are_numbers or is_one_sided else codes.perhaps).append(label)
    if are_numbers and len(others) > 1:
        _add_numbers(codes, labels, others, ends, is_survey)
    return codes


def _words_and_negatives(labels: Labels) -> list[int]:
    if labels.are_numbers:
        return []
    is_suspect = np.array(pc.is_in(labels.values, pa.array(sorted(_WORDS))))
    if labels.may_hold(b"-") and _matching(labels, r"-\d+").sum() <= _MOST_NEGATIVE_CODES:
        is_suspect |= _matching(labels, _NEGATIVE_CODE)
    return [int(label) for label in np.flatnonzero(is_suspect)]


def _add_numbers(codes: Codes, labels: Labels, numbers: Labels, ends: Sequence[Ids], is_survey: bool) -> None:
    """Add a 0 or a 999 that is only ever named, and stands apart from the ids or is named far too often."""
    by_size = numbers if numbers.are_numbers else numbers.take(np.argsort(np.array(numbers.array, float)))
    lowest, second_highest, highest = by_size[0], by_size[len(by_size) - 2], by_size[len(by_size) - 1]
    if re.fullmatch(_NINES, highest) and float(highest) >= _FAR_ABOVE * float(second_highest):
        label = _id_of(labels, highest)
        if not _count(ends[:1], label) and (is_survey or _count(ends[1:], label) > 1):
            codes.surely.append(label)
    if lowest == "0" and not _count(ends[:1], zero := _id_of(labels, lowest)):
        named = np.bincount(np.concatenate(ends[1:]) + 1, minlength=len(labels) + 1)[1:]
        most_of_others = np.delete(named, [zero, *codes.surely]).max()
        if is_survey and len(ends) > 2:
            codes.surely.append(zero)
        elif is_survey or (most_of_others and named[zero] >= max(_HUB_FACTOR * most_of_others, _FEWEST_NAMINGS)):
            codes.perhaps.append(zero)


def _id_of(labels: Labels, text: str) -> int:
    return int(pc.index(labels.values, text).as_py())


def _count(columns: Sequence[Ids], label: int) -> int:
    return sum(int(np.count_nonzero(column == label)) for column in columns)


def _matching(labels: Labels, pattern: str) -> np.typing.NDArray[np.bool_]:
    return np.asarray(pc.match_substring_regex(labels.values, f"^({pattern})$"))
