"""Keeping the rows of a table that meet some conditions."""

import difflib
import operator
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import TypeAlias

import numpy as np

from knockon._data.arrays import Array
from knockon._data.columns import ColumnName, as_column, name_key, to_list
from knockon._data.decimals import exact
from knockon._data.equality import Cells, as_typed
from knockon._data.frame import Frame
from knockon._data.missing import NO_VALUE, is_among
from knockon._data.times.column import TimeColumn
from knockon._data.times.comparing import compared, may_mean_date
from knockon._data.times.reading import shown_format
from knockon._support.messages import listed, option, shown
from knockon.errors import InputError

# Mapping's keys are invariant, so a dict[str, int] would not pass as a Mapping[ColumnName, object].
Conditions: TypeAlias = Mapping[str, object] | Mapping[int, object] | Mapping[ColumnName, object] | Sequence[str]

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SIGN = re.compile(r"!=|<=|>=|[<>=]")
_MOST_COMPARED = 5000  # values searched for a near miss, which is slow
_MOST_NEAR = 5
_MOST_SHOWN = 40


@dataclass(frozen=True)
class RowCondition:
    """A test on one column, such as year>2020.

    With the sign =, a row may hold any of the `values`. Other signs have one value. `date_format` says how the
    column is written, if it holds dates.
    """

    column: ColumnName
    sign: str
    values: list[str]
    date_format: str | None = None

    def __str__(self) -> str:
        return f"{self.column}{self.sign}{' or '.join(self.values)}"


def conditions_of(where: Conditions, names: Sequence[str], date_format: str | None = None) -> list[RowCondition]:
    """Turn a `where` argument into conditions on a table with these column names.

    Several texts with = on the same column merge into one condition, which any of their values meets.
    """
    if isinstance(where, Mapping):
        lists = {name: to_list(as_column(values)) for name, values in where.items()}
        return [RowCondition(name, "=", list(map(as_typed, values)), date_format) for name, values in lists.items()]
    conditions: list[RowCondition] = []
    for text in [where] if isinstance(where, str) else where:
        new = replace(_parsed(text, names), date_format=date_format)
        same = [old for old in conditions if (old.column, old.sign) == (new.column, "=") and new.sign == "="]
        if same:
            same[0].values.extend(new.values)
        else:
            conditions.append(new)
    return conditions


def _parsed(text: str, names: Sequence[str]) -> RowCondition:
    """Split text such as "year>=2020" into column, sign and value.

    A column's name may hold a sign itself, as "goals>2" does, so a split that names a real column is preferred.
    """
    readings = [
        RowCondition(text[: sign.start()].strip(), sign[0], [unicodedata.normalize("NFC", text[sign.end() :].strip())])
        for sign in _SIGN.finditer(text)
    ]
    if not readings:
        raise InputError(f"{option('where')} takes COL=VALUE, or !=, <, <=, > or >= in place of =; not {shown(text)}")
    exactly = [reading for reading in readings if reading.column in names]
    loosely = [reading for reading in readings if name_key(str(reading.column)) in map(name_key, names)]
    return (exactly or loosely or readings)[0]


def filtered(frame: Frame, conditions: Sequence[RowCondition]) -> Frame:
    return frame.take(kept_rows(frame, conditions)) if conditions else frame


def kept_rows(frame: Frame, conditions: Sequence[RowCondition]) -> Array:
    """Return the indices of the rows that meet all the conditions.

    It is an error if none does. Each condition looks only at the rows that the earlier ones left.
    """
    rows = np.arange(len(frame.column(0)))
    for at, condition in enumerate(conditions):
        left = frame.take(rows) if at else frame
        meets = {"=": _equal, "!=": _different}.get(condition.sign, _ordered)
        date_format = condition.date_format
        if at and date_format is None:
            date_format = shown_format(TimeColumn.of(frame, frame.index(condition.column)))
        rows = rows[meets(left, replace(condition, date_format=date_format))]
        if not len(rows):
            raise frame.origin.error(None, f"no row left has {condition}")
    return rows


def _equal(frame: Frame, condition: RowCondition) -> Array:
    """Return a mask of the rows that hold one of the condition's values. A value that no row holds is an error."""
    cells = Cells(frame, frame.index(condition.column), condition.date_format)
    is_kept = np.zeros(len(frame.column(0)), bool)
    for value in condition.values:
        is_equal = cells.equal_to(value)
        if not is_equal.any():
            raise frame.origin.error(None, _absence(condition.column, value, cells))
        is_kept |= is_equal
    return is_kept


def _different(frame: Frame, condition: RowCondition) -> Array:
    """Return a mask of the rows that do not hold the condition's value.

    A value that no row holds gets a notice, or is an error if the column writes its values in another way.
    """
    cells = Cells(frame, frame.index(condition.column), condition.date_format)
    (value,) = condition.values
    if not cells.equal_to(value).any():
        absence = _absence(condition.column, value, cells)
        if not cells.could_hold(value):
            raise frame.origin.error(None, f"{absence}; write the value as the column does")
        frame.origin.notify(absence)
    return cells.different_from(value)


def _absence(column: ColumnName, value: str, cells: Cells) -> str:
    """Word the message that no row holds this value."""
    return f"no row left has {column}={value}; its values are {_nearest_first(cells.spellings, value)}"


def _ordered(frame: Frame, condition: RowCondition) -> Array:
    """Return a mask of the rows that meet a condition with <, <=, > or >=, on numbers or times.

    Empty cells never do.
    """
    index = frame.index(condition.column)
    holds = _ORDERINGS[condition.sign]
    (value,) = condition.values
    is_kept = ~is_among(frame.column(index), NO_VALUE)
    filled = TimeColumn.of(frame, index).take(np.flatnonzero(is_kept))
    if (limit := exact(value)) is not None and not may_mean_date(value, filled, condition.date_format):
        numbers, is_filled = frame.numbers(index, f"cell to compare with {value}")
        meets = cache(lambda digits, power: holds(digits * Fraction(10) ** power, limit))
        are_met = np.fromiter(map(meets, numbers.digits.tolist(), numbers.exponents.tolist()), bool)
        return np.where(is_filled, are_met, False)
    if not re.search(r"\d", value):
        raise InputError(f"{option('where', str(condition))} needs a number, or a date such as 2024-01-31")
    is_kept[is_kept] = holds(compared(filled, value, condition.date_format), 0)
    return is_kept


def _nearest_first(present: list[str], value: str) -> str:
    """List a column's values for a message, beginning with those that are spelt most like `value`."""
    if not present:
        return "none"
    near = difflib.get_close_matches(value, present[:_MOST_COMPARED], _MOST_NEAR)
    return listed(list(dict.fromkeys([*near, *present])), _MOST_SHOWN)
