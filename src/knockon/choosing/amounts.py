"""Costs and values as whole numbers of one unit, which is what kernels add up."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._data.decimals import to_floats
from knockon._data.fractions import Fractions

_DIGITS = 18  # of all amounts together, so that any sum fits 64 bits
_SAMPLED_DIGITS = 12  # of all values together, so that their sum over a million runs does
_PROVING_DIGITS = 12  # that every amount must keep for a proof to stand; what is lost beyond is a float's noise
_MOST_DIVISOR = 10**9  # a finer unit would leave too few digits


@dataclass(frozen=True)
class Amounts:
    """Each node's cost or value, as a whole number of the unit 10**exponent / divisor.

    Every amount is 1 unless the user gave some (`was_given`). Amounts that the unit does not divide are marked in
    `is_rounded`, and `exact` then holds all the true amounts.
    """

    whole: Int64s
    exponent: int = 0
    divisor: int = 1
    was_given: bool = False
    is_rounded: Array | None = None
    exact: Fractions | None = None

    @classmethod
    def of(cls, given: Fractions, *, round_up: bool, ceiling: Fraction | None = None) -> "Amounts":
        """Convert fractions to whole numbers of one unit, and round them only if their sum would not fit 64 bits.

        Amounts above the `ceiling` are all alike to a search, so each is stored as just above it.
        """
        tops, bottoms = given.numerators, given.denominators
        is_above = np.zeros(len(tops), bool)
        if ceiling is not None:
            is_above = tops * ceiling.denominator > bottoms * ceiling.numerator
            tops, bottoms = np.where(is_above, 0, tops), np.where(is_above, 1, bottoms)
        places, divisor = _finest_unit(set(bottoms.tolist()))
        scaled = tops * (divisor * 10**places)
        above_ceiling = 1 + math.floor((ceiling or 0) * divisor * 10**places)
        total = (scaled // bottoms).sum() + above_ceiling * int(is_above.sum())
        excess = max(0, len(str(total)) - _DIGITS)

        bottoms = bottoms * 10**excess
        is_rounded = scaled % bottoms > 0
        whole = (scaled // bottoms).astype(np.int64) + (is_rounded & round_up)
        if is_above.any():
            whole[is_above] = 1 + (above_ceiling - 1) // 10**excess
        amounts = cls(whole, excess - places, divisor, was_given=True)
        return replace(amounts, is_rounded=is_rounded, exact=given) if is_rounded.any() else amounts

    @property
    def unit(self) -> Fraction:
        return Fraction(10) ** self.exponent / self.divisor

    @property
    def allows_proof(self) -> bool:
        """Whether so little was lost to rounding that a choice may still be called optimal."""
        return self.is_rounded is None or bool(self.whole[self.is_rounded].min() >= 10**_PROVING_DIGITS)

    def total(self, nodes: Ids) -> Fraction:
        """Return the exact total of these nodes' amounts, as they were before any rounding."""
        if self.exact is None:
            return int(self.whole[nodes].sum()) * self.unit
        return sum(map(Fraction, self.exact.numerators[nodes], self.exact.denominators[nodes]), Fraction())

    def as_typed(self, amount: float | Fraction) -> float:
        """Convert a number of units to the scale that the user gave.

        A whole number stays an int if the unit is whole.
        """
        typed = Fraction(amount) * self.unit
        return int(typed) if not isinstance(amount, float) and self.unit.denominator == 1 else float(typed)

    def all_as_typed(self, amounts: Array) -> Array:
        """Convert an array from units to the scale that the user gave."""
        return amounts if self.unit == 1 else to_floats(amounts, self.exponent) / self.divisor

    def coarse(self) -> "Amounts":
        """Return these amounts in a unit large enough to add them up over many random runs. They are rounded up."""
        excess = max(0, len(str(int(self.whole.sum()))) - _SAMPLED_DIGITS)
        return Amounts(-(-self.whole // 10**excess), self.exponent + excess, self.divisor, self.was_given)


def _finest_unit(denominators: set[int]) -> tuple[int, int]:
    """Return (places, divisor), so that divisor * 10**places is a multiple of all the denominators.

    If the divisor would be too large, it is 1, and there are enough decimal places to come close instead.
    """
    common = 1
    for denominator in denominators:
        common = math.lcm(common, denominator)
        divisor = common // math.gcd(common, 10 ** common.bit_length())
        if divisor > _MOST_DIVISOR:
            return len(str(max(denominators))) + _DIGITS, 1
    divisor = common // math.gcd(common, 10 ** common.bit_length())
    return next(places for places in range(common.bit_length()) if 10**places * divisor % common == 0), divisor
