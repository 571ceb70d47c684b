"""A file's column of text as the numbers or truth values that it stands for, to be handed to other programs."""

import re
from collections.abc import Sequence

import numpy as np

from knockon._data.columns import to_list
from knockon._data.frame import Frame
from knockon._data.missing import NO_VALUE, is_among
from knockon.errors import InputError

_TRUTH = {"true": True, "false": False}
_DECLARED_TRUTH = _TRUTH | {"1": True, "0": False}
_MAY_BE_NUMBER = re.compile(r"-?[\d.,][\d.,'\s]*([eE][-+]?\d+)?")
# Whatever else looks like a number is more likely an id: 007, +4420, 12E3, or more digits than the type holds.
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,17})")
_DECIMAL = re.compile(r"-?((0|[1-9][0-9]{0,14})(\.[0-9]*)?|\.[0-9]+)([eE][-+][0-9]{1,3})?")


def typed_cells(frame: Frame, index: int, declared: type | None) -> Sequence[object]:
    """Convert a file's column to booleans, integers or floats, with None for each missing value.

    A column that fits none of these stays text. `declared` is the type that the file gives it, if any.
    """
    column = frame.column(index)
    texts = to_list(column)
    rows = np.flatnonzero(~is_among(column, NO_VALUE)).tolist()
    values = None if declared is str else _converted([texts[row] for row in rows], frame, index, declared)
    if not values:
        return [text or None for text in texts]
    by_row = dict(zip(rows, values, strict=True))
    return [by_row.get(row) for row in range(len(texts))]


def _converted(texts: list[str], frame: Frame, index: int, declared: type | None) -> Sequence[object] | None:
    """Convert the filled cells of a column to booleans, integers or floats, or return None if none fits them all."""
    truth = _DECLARED_TRUTH if declared is bool else _TRUTH
    if all(text.lower() in truth for text in texts):
        return [truth[text.lower()] for text in texts]
    if not all(map(_MAY_BE_NUMBER.fullmatch, texts)):
        return None
    try:
        numbers = to_list(frame.number_cells(index)[0])
        if declared is not float and all(map(_INTEGER.fullmatch, numbers)):
            return list(map(int, numbers))
        are_floats = declared is float or all(map(_DECIMAL.fullmatch, numbers))
        return list(map(float, numbers)) if are_floats else None
    except (InputError, ValueError):  # such as 1.2.2024, or a comma that could mark decimals or thousands
        return None
