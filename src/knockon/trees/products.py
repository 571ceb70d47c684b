"""Products of decimals along a tree's paths, without the noise that makes 0.9 × 0.8 come out as 0.7200000000000001.

The product is compensated. It is worked out in floats, and the relative error of each rounding is found exactly. Such
small errors add up along a path, and their total then corrects the product.
"""

import sys
from fractions import Fraction

import numpy as np

from knockon._data.arrays import Array
from knockon._data.decimals import Decimals
from knockon._data.forest import Forest
from knockon._kernels.trees import forest, paths

_ERROR_UNIT = 2.0**-80  # a node's error is below 2**-50, so in this unit the total of any path fits 64 bits
_SPLITTER = 2.0**27 + 1  # it parts a float's 53 bits into halves, whose products are exact


def path_products(shape: Forest, factors: Decimals) -> Array:
    """Return the product of the factors on each node's path from the root, to the precision of a float."""
    with np.errstate(all="ignore"):  # a product that is 0 or overflows has no relative error, and gets no correction
        floats, errors = _as_floats(factors)
        products = floats.copy()
        paths.multiply_paths(shape.parents, shape.order, products)
        errors += _error_of_product(floats, np.where(shape.parents >= 0, products[shape.parents], 1))
        units = np.rint(np.nan_to_num(errors) / _ERROR_UNIT).astype(np.int64)
        forest.sum_paths(shape.parents, shape.order, units)
        corrections = np.where(np.isfinite(products), products * (units * _ERROR_UNIT), 0)
        corrected: Array = products + corrections + 0.0  # adding 0 turns the -0 of 0 × -1 into 0
    return corrected


def _as_floats(numbers: Decimals) -> tuple[Array, Array]:
    """Return a float close to each number, and the share of itself by which it falls short."""
    digits = numbers.digits.astype(float)
    digit_errors = (numbers.digits - digits.astype(np.int64)) / digits
    exponents, positions = np.unique(numbers.exponents, return_inverse=True)
    by_exponent = np.array([_power_of_ten(exponent) for exponent in exponents.tolist()]).reshape(-1, 2)
    powers, power_errors = by_exponent[positions].T
    return digits * powers, digit_errors + power_errors + _error_of_product(digits, powers)


def _power_of_ten(exponent: int) -> tuple[float, float]:
    """Return the float nearest to a power of ten, and the share of itself by which it falls short."""
    power = float(f"1e{exponent}")
    if not sys.float_info.min <= power <= sys.float_info.max:
        return power, 0.0
    return power, float(Fraction(10) ** exponent / Fraction(power) - 1)


def _error_of_product(left: Array, right: Array) -> Array:
    """Return the share of itself by which each float `left * right` falls short. This is Dekker's method."""
    left, right = np.frexp(left)[0], np.frexp(right)[0]  # powers of two change no share, and could overflow
    left_high, left_low = _halves(left)
    right_high, right_low = _halves(right)
    product = left * right
    lost = left_high * right_high - product + left_high * right_low + left_low * right_high + left_low * right_low
    shares: Array = lost / product
    return shares


def _halves(floats: Array) -> tuple[Array, Array]:
    """Split each float into its leading bits and the rest."""
    scaled = floats * _SPLITTER
    high = scaled - (scaled - floats)
    return high, floats - high
