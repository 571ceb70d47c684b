"""Numbers as the decimals that were typed, and as whole numbers of a common unit."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, Ids, Int64s, chunks_of, first_true, text_buffers
from knockon._data.columns import Column, cell, to_list
from knockon._data.origin import Origin
from knockon._kernels.parse import numerals
from knockon._support.messages import counted, shown

LARGEST_SUM = 9 * 10**18  # fits 64 bits
_EXACT_LENGTH = 16  # characters: a shorter decimal comes back from a double unchanged
_MOST_DIGITS = 18
_POWERS = 10 ** np.arange(_MOST_DIGITS + 1, dtype=np.int64)
_ROUGH_DIGITS = 9  # billions of numbers this long still add up within 64 bits
_BEYOND_ANY_EXPONENT = 1000
_LARGEST_FLOAT_POWER = 300
_QUOTIENT_DIGITS = 40  # of a fraction such as 1/3: enough for the parser to see that it loses some
_NUMBER = re.compile(r"([-+]?(?:\d{1,400}\.?\d{0,400}|\.\d{1,400})(?:[eE][-+]?\d{1,3})?) *(%|/ *(\d{1,400}))?")


@dataclass(frozen=True)
class Decimals:
    """A column of exact numbers. Each is digits × 10**exponent, with at most 18 digits and no trailing zero."""

    digits: Int64s
    exponents: Ids

    def __len__(self) -> int:
        return len(self.digits)

    def take(self, rows: Array) -> "Decimals":
        return Decimals(self.digits[rows], self.exponents[rows])

    def in_units(self, groups: Ids, count: int) -> tuple[Int64s, Ids, int]:
        """Express the values as whole multiples of one power of ten per group, so that each group's sum fits 64 bits.

        `groups` gives each value's group, out of `count`. Returns the multiples, each group's exponent, and how many
        values had to be rounded, which is done away from zero.
        """
        nonzero = self.digits != 0
        used_groups = groups[nonzero]
        exponents = self.exponents[nonzero]
        lengths = np.searchsorted(_POWERS, np.abs(self.digits[nonzero]), "right").astype(np.int32)
        finest = np.full(count, _BEYOND_ANY_EXPONENT, np.int32)
        np.minimum.at(finest, used_groups, exponents)
        magnitudes = np.full(count, -_BEYOND_ANY_EXPONENT, np.int32)
        np.maximum.at(magnitudes, used_groups, exponents + lengths)

        rough_units = magnitudes - _ROUGH_DIGITS
        exact_units = np.minimum(finest, np.maximum(rough_units, 0))  # round numbers keep the unit 1 unless huge
        units = np.maximum(exact_units, self._finest_safe_units(groups, rough_units)).astype(np.int32)
        rounded = int(np.count_nonzero(exponents < units[used_groups]))
        return self.scaled(units[groups]), units, rounded

    def in_one_unit(self) -> tuple[Int64s, int, int]:
        """Express all values as whole multiples of one power of ten, so that their sum fits 64 bits.

        Returns the multiples, the exponent, and how many values had to be rounded.
        """
        amounts, units, rounded = self.in_units(np.zeros(len(self), np.int32), 1)
        return amounts, int(units[0]), rounded

    def each_in_one_unit(self) -> tuple[Int64s, int]:
        """Express all values as whole multiples of one power of ten, and return the multiples and the exponent.

        Each multiple fits 64 bits but their sum may not, so this is for numbers that are only compared.
        """
        exponents = self.exponents[self.digits != 0]
        largest = float(np.abs(to_floats(self.digits, self.exponents)).max(initial=1))
        unit = max(int(exponents.min(initial=0)), len(str(int(largest))) - _MOST_DIGITS)
        if unit == 0 and not exponents.any():
            return self.digits, unit
        return self.scaled(np.array(unit)), unit

    def _finest_safe_units(self, groups: Ids, rough_units: Array) -> Array:
        """Return, for each group, the lowest exponent of a unit in which its sum still fits 64 bits.

        The sum is bounded by a rough total in integers, which unlike one in floats is the same in any order.
        """
        totals = np.zeros(len(rough_units), np.int64)
        np.add.at(totals, groups, np.abs(self.scaled(rough_units[groups])))
        spare_digits = np.searchsorted(_POWERS, LARGEST_SUM // np.maximum(totals, 1), "right") - 1
        units: Array = rough_units - spare_digits
        return units

    def scaled(self, units: Array) -> Int64s:
        """Return each value as a whole multiple of 10**unit, rounded away from zero."""
        shift = self.exponents - units
        sizes = np.abs(self.digits) * _POWERS[np.clip(shift, 0, _MOST_DIGITS)]
        sizes = _divided_up(sizes, _POWERS[np.clip(-shift, 0, _MOST_DIGITS)])
        scaled: Int64s = np.sign(self.digits) * sizes
        return scaled


@dataclass(frozen=True)
class _Parse:
    """The outcome of parsing a column.

    `failed` is the first row that is no plain number, and `shortened` counts the rows that lost digits.
    """

    decimals: Decimals
    failed: int | None
    shortened: int


def _divided_up(dividends: Int64s, divisors: Int64s) -> Int64s:
    return -(-dividends // divisors)


def to_floats(amounts: Array, exponents: Array | int) -> Array:
    """Return amounts × 10**exponents as floats.

    Dividing by an exact power gives the float nearest to a short decimal.
    """
    powers = np.asarray(exponents, float)
    with np.errstate(over="ignore"):
        factor = 10.0 ** np.maximum(powers, 0)
        divisor = 10.0 ** np.clip(-powers, 0, _LARGEST_FLOAT_POWER)
        further_divisor = 10.0 ** np.maximum(-powers - _LARGEST_FLOAT_POWER, 0)  # both in one would overflow
        floats: Array = amounts.astype(float) * factor / divisor / further_divisor
    return floats


def exact(value: object) -> Fraction | None:
    """Convert a number, or text such as 0.18, 18% or 1/2, to an exact fraction. Return None for anything else.

    >>> exact("18%"), exact(0.18), exact("2/6"), exact("half")
    (Fraction(9, 50), Fraction(9, 50), Fraction(1, 3), None)
    """
    if isinstance(value, Fraction | int):
        return Fraction(value)
    text = unicodedata.normalize("NFKC", str(value)).strip().replace("\N{MINUS SIGN}", "-")
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    number, suffix, denominator = match.groups()
    divisor = 100 if suffix == "%" else int(denominator or 1)
    return Fraction(number) / divisor if divisor else None


def parse_decimals(column: Column, what: str, origin: Origin, *, signed: bool = False) -> Decimals:
    """Parse a column as exact decimals.

    A float counts as the shortest decimal that gives it back. A cell that is no number is an error, as is a negative
    one unless `signed`. Messages call a cell a `what`.
    """
    if isinstance(column, np.ndarray):
        parse = _parse_any_form(column)
    else:
        texts = column.cast(pa.string()).fill_null("")
        parse = _parse(texts)
        if parse.failed is not None:
            parse = _parse_any_form(to_list(texts))
    if parse.failed is not None:
        fault = _fault(cell(column, parse.failed))
        raise origin.error(parse.failed, f"the {what} {fault}; write it like 1 or 0.25")
    negative = None if signed else first_true(parse.decimals.digits < 0)
    if negative is not None:
        raise origin.error(negative, f"the {what} {cell(column, negative)} is negative; it must be 0 or more")
    if parse.shortened:
        shortened = counted(parse.shortened, what)
        origin.notify(f"{shortened} had more than {_MOST_DIGITS} significant digits, and lost the rest")
    return parse.decimals


def are_plain_decimals(texts: pa.ChunkedArray) -> bool:
    """Tell whether every cell is a plain number such as -1.5e3."""
    return _parse(texts).failed is None


def plain_decimals(column: pa.ChunkedArray) -> Decimals | None:
    """Parse a column of integers or text as decimals.

    Return None unless every cell is a plain number of up to 18 digits.
    """
    if not pa.types.is_integer(column.type) and not pa.types.is_string(column.type):
        return None
    parse = _parse(column.cast(pa.string()).fill_null(""))
    return parse.decimals if parse.failed is None and not parse.shortened else None


def _fault(value: object) -> str:
    """Say what is wrong with a cell that could not be parsed, as part of an error message."""
    if value in (None, "") or value != value:
        return "is missing or NaN"
    return f"{shown(value)} is not a number, or is out of range"


def _parse_any_form(values: Iterable[object]) -> _Parse:
    """Parse values in any form that `exact` takes, such as 18% or 1/3. This is slow, as it goes value by value."""
    return _parse(pa.array([_plain(value) for value in values], pa.string()))


def _plain(value: object) -> str:
    """Rewrite a value such as 18% as a plain decimal, or as "" if it is no number."""
    fraction = exact(value)
    if fraction is None:
        return ""
    return str(Context(_QUOTIENT_DIGITS).divide(Decimal(fraction.numerator), fraction.denominator))


def _parse(texts: pa.Array | pa.ChunkedArray) -> _Parse:
    """Parse text cells as plain decimals with the compiled parser, and stop at the first that fails."""
    decimals = Decimals(np.empty(len(texts), np.int64), np.empty(len(texts), np.int32))
    start = 0
    shortened = 0
    for chunk in chunks_of(texts):
        rows = slice(start, start + len(chunk))
        failed, lost = numerals.parse_decimals(*text_buffers(chunk), decimals.digits[rows], decimals.exponents[rows])
        if failed >= 0:
            return _Parse(decimals, start + failed, shortened)
        start += len(chunk)
        shortened += lost
    return _Parse(decimals, None, shortened)


def as_double(text: str) -> str:
    """Return the shortest spelling of a number that a program stored as a double: 0.1 for 0.10000000000000001.

    Text that is no number is only stripped.
    """
    text = text.strip()
    try:
        if text.lower().startswith("0x"):  # as graph-tool writes them
            return repr(float.fromhex(text))
        return repr(float(text)) if len(text) > _EXACT_LENGTH and "." in text else text
    except (ValueError, OverflowError):
        return text
