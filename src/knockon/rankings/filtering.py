"""Keeping the rows of a table that hold given values."""

import difflib
from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from knockon._data.columns import ColumnName, to_list
from knockon._data.frame import Frame
from knockon._wording import listed

# Mapping's keys are invariant, so a dict[str, int] would not pass as a Mapping[ColumnName, object].
Conditions: TypeAlias = Mapping[str, object] | Mapping[int, object] | Mapping[ColumnName, object]

_MOST_COMPARED = 5000  # values searched for a near miss, which is slow
_MOST_NEAR = 5
_MOST_SHOWN = 40


def filtered(frame: Frame, where: Conditions) -> Frame:
    """The rows in which each named column holds its value, or one of its list of values."""
    for name, wanted in where.items():
        values = wanted if isinstance(wanted, list | tuple | set) else [wanted]
        frame = _rows_holding(frame, name, [_as_typed(value) for value in values])
    return frame


def _rows_holding(frame: Frame, name: ColumnName, values: list[str]) -> Frame:
    texts = [_as_typed(cell) for cell in to_list(frame.column(frame.index(name)))]
    present = dict.fromkeys(texts)
    for value in values:
        if value not in present:
            found = _nearest_first(list(present), value)
            raise frame.origin.error(None, f"no row left has {name}={value}; its values are {found}")
    return frame.take(np.flatnonzero([text in values for text in texts]))


def _nearest_first(present: list[str], value: str) -> str:
    if not present:
        return "none"
    near = difflib.get_close_matches(value, present[:_MOST_COMPARED], _MOST_NEAR)
    return listed(list(dict.fromkeys([*near, *present])), _MOST_SHOWN)


def _as_typed(value: object) -> str:
    """A value as one would type it: the year 2022.0 as 2022, and a date without its midnight."""
    if isinstance(value, str):
        return str(value)
    return str(value).removesuffix(".0").removesuffix(" 00:00:00")
