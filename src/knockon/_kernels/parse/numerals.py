"""Exact numbers from Arrow strings, where cell i is text[offsets[i]:offsets[i + 1]]. Linear in the text."""

import cython
from cython.cimports.knockon._kernels._bits import is_digit
from cython.cimports.knockon._kernels._c import ConstDoubles, ConstI32s, ConstU8s, I32s, I64s, i64, poll, u8

_SEVENTEEN_ZEROS = cython.declare(i64, 100_000_000_000_000_000)  # the least number of 18 digits
_LARGEST_EXPONENT = cython.declare(i64, 400)  # beyond any float


def _is_sign(byte: u8) -> cython.bint:
    return byte == ord("-") or byte == ord("+")


def parse_integers(offsets: ConstI32s, text: ConstU8s, values: I64s) -> bool:
    """Parse every cell into `values`, and tell whether all were plain integers.

    A plain integer has up to 18 digits, no sign and no leading zero, so that printing it gives the text back.
    """
    plain: cython.bint = True
    with cython.nogil:
        for cell in range(len(values)):
            length = offsets[cell + 1] - offsets[cell]
            if not plain or not 1 <= length <= 18 or (length > 1 and text[offsets[cell]] == ord("0")):
                plain = False
                break
            value: i64 = 0
            for at in range(offsets[cell], offsets[cell + 1]):
                digit: u8 = text[at] - ord("0")
                plain &= digit <= 9
                value = 10 * value + (digit & 0x0F)  # the mask keeps a cell of letters from overflowing
            values[cell] = value
    return plain


def parse_decimals(offsets: ConstI32s, text: ConstU8s, digits: I64s, exponents: I32s) -> tuple[int, int]:
    """Read cells such as -1.5e3 as digits × 10**exponent, with at most 18 digits and no trailing zero.

    Returns the first cell that is no such number (or -1), and how many lost digits past the 18th.
    """
    failed: i64 = -1
    shortened: i64 = 0
    at: i64
    value: i64
    exponent: i64
    seen_digit: cython.bint
    seen_point: cython.bint
    lost: cython.bint
    with cython.nogil:
        for cell in range(len(digits)):
            poll(cell)
            at, end = offsets[cell], offsets[cell + 1]
            negative: cython.bint = at < end and text[at] == ord("-")
            if at < end and _is_sign(text[at]):
                at += 1

            value = exponent = 0
            seen_digit = seen_point = lost = False
            while at < end and (is_digit(text[at]) or (text[at] == ord(".") and not seen_point)):
                if text[at] == ord("."):
                    seen_point = True
                elif value < _SEVENTEEN_ZEROS:
                    value = 10 * value + (text[at] - ord("0"))
                    seen_digit = True
                    if seen_point:
                        exponent -= 1
                else:
                    lost |= text[at] != ord("0")
                    if not seen_point:
                        exponent += 1
                at += 1

            if at + 1 < end and (text[at] == ord("e") or text[at] == ord("E")):
                at += 1
                sign = -1 if text[at] == ord("-") else 1
                if at + 1 < end and _is_sign(text[at]):
                    at += 1
                power: i64 = 0
                while at < end and is_digit(text[at]) and power <= _LARGEST_EXPONENT:
                    power = 10 * power + (text[at] - ord("0"))
                    at += 1
                exponent += sign * power

            while value and value % 10 == 0:
                value //= 10
                exponent += 1
            if at < end or not seen_digit or (value and not -_LARGEST_EXPONENT <= exponent <= _LARGEST_EXPONENT):
                failed = cell
                break
            digits[cell] = -value if negative else value
            exponents[cell] = exponent if value else 0
            shortened += lost
    return failed, shortened


def simple_fractions(values: ConstDoubles, limit: i64, numerators: I64s, denominators: I64s) -> None:
    """Find for each value in 0..limit the fraction with a denominator up to `limit` that rounds to it, or else 0/0.

    Such a fraction is a convergent of the value's continued fraction.
    """
    with cython.nogil:
        for at in range(len(values)):
            poll(at)
            numerators[at] = denominators[at] = 0
            rest = values[at]
            top, bottom = 1, 0
            last_top, last_bottom = 0, 1
            while 0 <= rest <= limit + 1:
                term = cython.cast(i64, rest)
                top, last_top = term * top + last_top, top
                bottom, last_bottom = term * bottom + last_bottom, bottom
                if bottom > limit:
                    break
                if cython.cast(cython.double, top) / bottom == values[at]:
                    numerators[at], denominators[at] = top, bottom
                    break
                rest = 1 / (rest - term)
