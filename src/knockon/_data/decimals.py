"""Numbers as the decimals that were typed, and as whole numbers of a common unit."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, Ids, Int64s, chunks_of, first_true, text_buffers
from knockon._data.columns import Column, cell, to_list
from knockon._data.origin import Origin
from knockon._kernels import numerals
from knockon._wording import counted

LARGEST_SUM = 9 * 10**18
_POWERS = 10 ** np.arange(19, dtype=np.int64)
_NUMBER = re.compile(r"([-+]?(?:\d{1,400}\.?\d{0,400}|\.\d{1,400})(?:[eE][-+]?\d{1,3})?) *(%|/ *(\d{1,400}))?")


@dataclass(frozen=True)
class Decimals:
    """Each value is digits × 10**exponent, with at most 18 digits and no trailing zero."""

    digits: Int64s
    exponents: Ids

    def __len__(self) -> int:
        return len(self.digits)

    def take(self, rows: Array) -> "Decimals":
        return Decimals(self.digits[rows], self.exponents[rows])

    def in_units(self, groups: Ids, count: int) -> tuple[Int64s, Ids, int]:
        """Whole numbers of one power of ten per group, such that no sum within a group overflows.

        Returns them, each group's exponent, and how many values had to be rounded, away from zero.
        """
        nonzero = self.digits != 0
        used, exponents = groups[nonzero], self.exponents[nonzero]
        magnitudes = exponents + np.searchsorted(_POWERS, np.abs(self.digits[nonzero]), "right").astype(np.int32)
        finest, largest = np.full(count, 1000, np.int32), np.full(count, -1000, np.int32)
        np.minimum.at(finest, used, exponents)
        np.maximum.at(largest, used, magnitudes)
        # A rough total in integers bounds each sum, and unlike one in floats it is the same in any order.
        rough = np.zeros(count, np.int64)
        np.add.at(rough, groups, np.abs(self._scaled(largest[groups] - 9)))
        spare_digits = np.searchsorted(_POWERS, LARGEST_SUM // np.maximum(rough, 1), "right") - 1
        units = np.maximum(np.minimum(finest, np.maximum(largest - 9, 0)), largest - 9 - spare_digits).astype(np.int32)
        rounded = int(np.count_nonzero(exponents < units[used]))
        return self._scaled(units[groups]), units, rounded

    def in_one_unit(self) -> tuple[Int64s, int, int]:
        """`in_units` for a single group."""
        amounts, units, rounded = self.in_units(np.zeros(len(self), np.int32), 1)
        return amounts, int(units[0]), rounded

    def _scaled(self, units: Array) -> Int64s:
        shift = self.exponents - units
        size = np.abs(self.digits) * _POWERS[np.clip(shift, 0, 18)]
        scaled: Int64s = np.sign(self.digits) * -(-size // _POWERS[np.clip(-shift, 0, 18)])
        return scaled


def to_floats(amounts: Array, exponents: Array | int) -> Array:
    """amounts × 10**exponents. Dividing by an exact power gives the nearest float to a short decimal."""
    powers = np.asarray(exponents, float)
    with np.errstate(over="ignore"):
        halves = 10.0 ** np.clip(-powers, 0, 300), 10.0 ** np.maximum(-powers - 300, 0)
        floats: Array = amounts.astype(float) * 10.0 ** np.maximum(powers, 0) / halves[0] / halves[1]
    return floats


def exact(value: Any) -> Fraction | None:
    """A number, or text such as 0.18, 18% or 1/2, as a fraction; None if it is neither.

    >>> exact("18%"), exact(0.18), exact("2/6"), exact("half")
    (Fraction(9, 50), Fraction(9, 50), Fraction(1, 3), None)
    """
    if isinstance(value, Fraction | int):
        return Fraction(value)
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", str(value)).strip().replace("\u2212", "-"))
    divisor = match and (100 if match[2] == "%" else int(match[3] or 1))
    return Fraction(match[1]) / divisor if match and divisor else None


def parse_decimals(column: Column, what: str, origin: Origin, *, signed: bool = False) -> Decimals:
    """Read a column exactly. A float counts as the shortest decimal that gives it back."""
    if isinstance(column, np.ndarray):
        texts = pa.array([_plain(value) for value in column], pa.string())
    else:
        texts = column.cast(pa.string()).fill_null("")
    parsed, failed, shortened = _parse(texts)
    if failed >= 0 and not isinstance(column, np.ndarray):
        parsed, failed, shortened = _parse(pa.array([_plain(value) for value in to_list(texts)], pa.string()))
    if failed >= 0:
        value = cell(column, failed)
        absent = value in (None, "") or value != value
        fault = "is missing or NaN" if absent else f"{value!r} is not a number, or is out of range"
        raise origin.error(failed, f"the {what} {fault}; write it like 1 or 0.25")
    if not signed and (row := first_true(parsed.digits < 0)) is not None:
        raise origin.error(row, f"the {what} {cell(column, row)} is negative; it must be 0 or more")
    if shortened:
        origin.notify(f"{counted(shortened, what)} had more than 18 significant digits, and lost the rest")
    return parsed


def _plain(value: Any) -> str:
    fraction = exact(value)
    return "" if fraction is None else str(Context(40).divide(Decimal(fraction.numerator), fraction.denominator))


def _parse(texts: pa.Array | pa.ChunkedArray) -> tuple[Decimals, int, int]:
    parsed = Decimals(np.empty(len(texts), np.int64), np.empty(len(texts), np.int32))
    start = shortened = 0
    for chunk in chunks_of(texts):
        rows = slice(start, start + len(chunk))
        failed, lost = numerals.parse_decimals(*text_buffers(chunk), parsed.digits[rows], parsed.exponents[rows])
        if failed >= 0:
            return parsed, start + failed, shortened
        start, shortened = rows.stop, shortened + lost
    return parsed, -1, shortened


def are_plain_decimals(texts: pa.ChunkedArray) -> bool:
    """Whether every cell is a number such as -1.5e3."""
    return _parse(texts)[1] < 0
