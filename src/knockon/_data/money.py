"""Sums of money as spreadsheets save them, such as £45,000, ($1,200.50) or 45.000 €."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, first_true
from knockon._data.origin import Origin

# Not any three capitals, which may be a unit or part of an id. Dinars are left out, since they have three decimals.
_CODES = "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|MXN|BRL|ARS|CLP|COP|SEK|NOK|DKK|PLN|CZK|HUF|ZAR|KES|NGN"
_CURRENCY = rf"(?:[A-Z]{{0,3}}\p{{Sc}}|{_CODES}|kr\.?|zł|Kč|Rs\.?)"
_SPACE = r"\p{Zs}*"
_AMOUNT = r"(?:\d(?:[\d.,'\p{Zs}]*\d)?|[.,]\d+)"
_NO_CENTS = r"[.,][-–—]"  # as in 45,- €
_SIGNED = rf"(?:[-+\x{{2212}}]?{_AMOUNT}(?:{_NO_CENTS})?|\({_AMOUNT}\)|-)"  # accounts write zero as a dash
_UNSIGNED_SUM = rf"(?:{_CURRENCY}{_SPACE}{_AMOUNT}(?:{_NO_CENTS})?|{_AMOUNT}{_SPACE}{_CURRENCY})"
_SUM = (
    rf"^(?:{_CURRENCY}{_SPACE}{_SIGNED}|{_SIGNED}{_SPACE}{_CURRENCY}"
    rf"|[-+\x{{2212}}]{_SPACE}{_UNSIGNED_SUM}|\({_UNSIGNED_SUM}\))$"
)
_LAKHS = r"^-?\d\d?(,\d\d)+,\d{3}(\.\d*)?$"  # India's grouping, as in 12,50,000
_WITH_DECIMAL_POINT = re.compile(
    r"(US|CA?|AU?|NZ|HK|MX)?\$|[£¥￥₹₩₦₱]|Rs\.?|USD|GBP|JPY|CNY|INR|CAD|AUD|NZD|MXN|KES|NGN"
)


@dataclass(frozen=True)
class Money:
    """A column in one currency. `figures` are its cells without that, which `follows` the number or comes before it."""

    figures: pa.ChunkedArray
    currency: str
    follows: bool

    def groups_with(self, separator: str, figures: pa.ChunkedArray) -> bool:
        """Tell whether a point or comma that always has three digits after it plainly marks thousands.

        It need not, since fuel costs $3.459 or 1,659 €. The currency's custom decides, or else the sums do: those with
        three decimals would all have them, and would not all end in 0.
        """
        if _WITH_DECIMAL_POINT.fullmatch(self.currency) and not self.follows:
            return separator == ","
        if self.follows and separator == ".":
            return True
        is_marked = pc.match_substring(figures, separator)
        are_round = pc.all(pc.ends_with(figures.filter(is_marked), "0")).as_py()
        return bool(are_round or pc.any(pc.match_substring_regex(figures, r"^-?[1-9]\d{0,2}$")).as_py())


def as_money(cells: pa.ChunkedArray, origin: Origin) -> Money | None:
    """Take the currency off a column's sums of money, or return None if it has none. A second currency is an error.

    Other cells stay as they are.
    """
    is_sum = np.asarray(pc.match_substring_regex(cells, _SUM).fill_null(False))
    rows = np.flatnonzero(is_sum)
    if not len(rows):
        return None
    sums = cells.take(rows)
    currency = _only_currency(sums, rows, origin)
    figures = pc.replace_with_mask(cells.combine_chunks(), pa.array(is_sum), _figures(sums, currency).combine_chunks())
    return Money(pa.chunked_array([figures]), currency, sums[0].as_py().rstrip(")").endswith(currency))


def _only_currency(sums: pa.ChunkedArray, rows: Array, origin: Origin) -> str:
    """Return the currency of the sums, which stand in these rows, or raise an error if they have several."""
    currencies = pc.struct_field(pc.extract_regex(sums, f"(?P<currency>{_CURRENCY})"), "currency")
    other = first_true(np.asarray(pc.not_equal(currencies, currencies[0])))
    if other is not None:
        first = f"{sums[0].as_py()!r} ({origin.place(int(rows[0]))})"
        cause = f"{sums[other].as_py()!r} is not in the same currency as {first}"
        raise origin.error(int(rows[other]), f"{cause}; write the whole column in one")
    return str(currencies[0].as_py())


def _figures(sums: pa.ChunkedArray, currency: str) -> pa.ChunkedArray:
    """Reduce sums to their sign, digits and marks. Brackets become a minus, as accounts mean them."""
    figures = pc.replace_substring(sums, currency, "")
    for pattern, replacement in (
        (rf"^\p{{Zs}}+|\p{{Zs}}+$|{_NO_CENTS}", ""),
        (r"^-$", "0"),
        (rf"^[-(\x{{2212}}]{_SPACE}", "-"),
        (rf"^\+{_SPACE}|{_SPACE}\)$", ""),
    ):
        figures = pc.replace_substring_regex(figures, pattern, replacement)
    return pc.if_else(pc.match_substring_regex(figures, _LAKHS), pc.replace_substring(figures, ",", ""), figures)
