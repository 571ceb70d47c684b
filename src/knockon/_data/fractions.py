"""Columns of exact fractions, from numbers as people give them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, first_true, objects
from knockon._data.columns import Column, as_column, to_list
from knockon._data.decimals import Decimals, exact, parse_decimals, plain_decimals
from knockon._data.origin import UNNUMBERED
from knockon._kernels.parse import numerals
from knockon.errors import InputError

SIMPLE_DENOMINATOR = 10_000  # a float this near to a fraction of so few digits was surely typed as one

RowFault = Callable[[int, str], InputError]  # makes the error for a row, given what is wrong with its value


@dataclass(frozen=True)
class Fractions:
    """Numerators and denominators, as arrays of Python integers."""

    numerators: Array
    denominators: Array


def parse_fractions(values: Column, fault: RowFault) -> Fractions:
    """Parse a column of numbers, or of text such as 0.18, 18% or 1/2, as exact fractions.

    The error from `fault` is raised for a row that is negative or no number.
    """
    if isinstance(values, pa.ChunkedArray) and pa.types.is_floating(values.type):
        floats = np.array(values, float)
        if (row := first_true(~np.isfinite(floats))) is not None:
            raise fault(row, "is not a number")
        if (row := first_true(floats < 0)) is not None:
            raise fault(row, "is negative")
        return _from_floats(values)

    if isinstance(values, pa.ChunkedArray) and (decimals := plain_decimals(values)) is not None:
        if (row := first_true(decimals.digits < 0)) is not None:
            raise fault(row, "is negative")
        return _from_decimals(decimals)

    # Long columns repeat a few values, and parsing one is slow.
    known: dict[object, Fraction] = {}
    items = to_list(values)
    for row, item in enumerate(items):
        if not isinstance(item, Hashable) or isinstance(item, tuple):
            raise fault(row, "is not a number")
        if item not in known:
            known[item] = _from_item(item, row, fault)
    return Fractions(
        objects([known[item].numerator for item in items]), objects([known[item].denominator for item in items])
    )


def powers_of_ten(exponents: Array) -> Array:
    """Return 10**exponent for each exponent as a Python integer, or 1 where the exponent is negative."""
    exponents = np.maximum(exponents, 0)
    powers: Array = objects([10**power for power in range(exponents.max(initial=0) + 1)])[exponents]
    return powers


def _from_decimals(decimals: Decimals) -> Fractions:
    numerators = decimals.digits.astype(object) * powers_of_ten(decimals.exponents)
    return Fractions(numerators, powers_of_ten(-decimals.exponents))


def _from_floats(values: pa.ChunkedArray) -> Fractions:
    """Convert floats to the fractions that were probably typed: 5/6 for 0.8333333333333334, and 9/50 for 0.18."""
    fractions = _from_decimals(parse_decimals(values, "value", UNNUMBERED))
    # Python has already rounded a typed 5/6, upwards: take it as the fraction again.
    tops, bottoms = np.empty((2, len(values)), np.int64)
    numerals.simple_fractions(np.array(values, float), SIMPLE_DENOMINATOR, tops, bottoms)
    is_simple = bottoms > 0
    fractions.numerators[is_simple] = tops[is_simple]
    fractions.denominators[is_simple] = bottoms[is_simple]
    return fractions


def as_fraction(value: object) -> Fraction | None:
    """Convert one value to a fraction, or return None if it is no number.

    Unlike `exact`, this takes a float that is the rounding of a simple fraction, such as 5/6, for that fraction.
    """
    fraction = exact(value)
    if fraction is None or not isinstance(value, float):
        return fraction
    typed = _from_floats(as_column([abs(value)]))
    return Fraction(typed.numerators[0], typed.denominators[0]) * (-1 if value < 0 else 1)


def _from_item(item: object, row: int, fault: RowFault) -> Fraction:
    fraction = as_fraction(item)
    if fraction is None:
        raise fault(row, "is not a number")
    if fraction < 0:
        raise fault(row, "is negative")
    return fraction
