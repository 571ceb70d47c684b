"""Labels that stand for nobody, such as NA or -1. Taken as nodes, they would be hubs that join strangers."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Ids
from knockon._data.labels.labels import Labels
from knockon._data.missing import FAILED_LOOKUP, MISSING_WORDS
from knockon._guessing.cells import is_whole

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
_NINES = r"9{2,6}"
_MOST_NEGATIVE_CODES = 4  # a table with more negative labels has negative ids
_FAR_ABOVE = 1.5  # a code such as 999 is this many times the largest id at least
_FAR_BELOW = 6  # usual gaps between ids; a 0 is so far below them by chance in one table of 400
_FEWEST_IDS = 6  # that show how ids are spread
_FEW_SILENT = 0.1  # the share of those named who name nobody, up to which a silent 0 stands out
_HUB_FACTOR = 3  # a 0 that is named this many times as often as anyone else may be a code
_FEWEST_NAMINGS = 3  # of such a 0


def may_be_nobody(cell: str) -> bool:
    return cell in _WORDS or (cell.startswith("-") and bool(re.fullmatch(_NEGATIVE_CODE, cell)))


def outlying_codes(labels: Collection[str]) -> set[str]:
    """Return a 0 that lies far below all the other numbers among some distinct labels, and a 999 far above them."""
    numbers = sorted(int(label) for label in labels if is_whole(label))
    if len(numbers) <= _FEWEST_IDS:
        return set()
    return _outliers(numbers[0], numbers[1], numbers[-2], numbers[-1], len(numbers))


def _outliers(lowest: int, next_lowest: int, next_highest: int, highest: int, count: int) -> set[str]:
    is_nines = bool(re.fullmatch(_NINES, str(highest))) and highest >= _FAR_ABOVE * next_highest
    usual_gap = ((next_highest if is_nines else highest) - next_lowest) / count
    is_zero = lowest == 0 and next_lowest > _FAR_BELOW * max(usual_gap, _FAR_BELOW)
    return {code for code, is_code in (("0", is_zero), (str(highest), is_nines)) if is_code}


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
    are_numbers = others.are_numbers or _matching(others, r"\d{1,30}").all()
    for label in suspects:
        is_one_sided = _is_one_sided(ends, label)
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
    """Add a 0 or a 999 that stands at only one end, and lies apart from the ids or does not behave like one."""
    by_size = numbers if numbers.are_numbers else numbers.take(np.argsort(np.array(numbers.array, float)))
    lowest, next_lowest, next_highest, highest = (int(by_size[at % len(by_size)]) for at in (0, 1, -2, -1))
    outliers = _outliers(lowest, next_lowest, next_highest, highest, len(by_size))
    for code in sorted(outliers) if is_survey or len(by_size) > _FEWEST_IDS else ():
        if (label := _id_of(labels, code)) >= 0 and _is_one_sided(ends, label):
            codes.surely.append(label)
    zero = _id_of(labels, "0") if lowest == 0 else -1
    if zero < 0 or zero in codes.surely or _count(ends[:1], zero):
        return
    if is_survey and len(ends) > 2:
        codes.surely.append(zero)
    elif is_survey or _is_odd_zero(zero, len(labels), ends, codes.surely):
        codes.perhaps.append(zero)


def _is_one_sided(ends: Sequence[Ids], label: int) -> bool:
    return not (_count(ends[:1], label) and _count(ends[1:], label))


def _is_odd_zero(zero: int, nodes: int, ends: Sequence[Ids], known_codes: list[int]) -> bool:
    """Tell whether a 0 that never names anyone is named far more than the others, or is nearly alone in being silent.

    It is no wonder where every edge runs from the higher id to the lower.
    """
    naming, named = (np.bincount(column + 1, minlength=nodes + 1)[1:] for column in (ends[0], np.concatenate(ends[1:])))
    is_other = np.isin(np.arange(nodes), [zero, *known_codes], invert=True) & (named > 0)
    if named[zero] < _FEWEST_NAMINGS or not is_other.any():
        return False
    is_hub = named[zero] >= _HUB_FACTOR * named[is_other].max()
    is_lone_silent = (naming[is_other] == 0).mean() <= _FEW_SILENT and not (ends[0] > ends[1]).all()
    return bool(is_hub or is_lone_silent)


def _id_of(labels: Labels, text: str) -> int:
    return int(pc.index(labels.values, text).as_py())


def _count(columns: Sequence[Ids], label: int) -> int:
    return sum(int(np.count_nonzero(column == label)) for column in columns)


def _matching(labels: Labels, pattern: str) -> np.typing.NDArray[np.bool_]:
    return np.asarray(pc.match_substring_regex(labels.values, f"^({pattern})$"))
