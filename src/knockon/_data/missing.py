"""Cells without a value: the words for one, and the ".0" that one gives to the whole numbers around it.

Whether such a word could be a label is for each reader to say. In a list of edges, NA stays a node.
"""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array
from knockon._data.columns import Column, is_text

# As programs write them. They keep their case for the readers in which Nan may be a name.
NAN_WORDS = ("nan", "NaN", "NAN", "<NA>")
NOT_APPLICABLE = ("", "-", "NA", "N/A", "n/a")  # as people type it
MISSING_WORDS = (*NOT_APPLICABLE, "None", "none", "NULL", "null", "\\N", *NAN_WORDS)
FAILED_LOOKUP = "#N/A"  # a spreadsheet's: there is no value, though there may be one to find
NO_DATA_CODES = (-999, -9998, -9999, -99999)  # as GIS tables and surveys mark it
NO_VALUE = tuple(dict.fromkeys(word.lower() for word in (*MISSING_WORDS, FAILED_LOOKUP)))  # for `is_among`

# What pandas adds to an id in a column that has had a gap. Three zeros may be thousands.
ZERO_DECIMALS = r"[.,](00?|0{4,})$"
_ANY_ZERO_DECIMALS = re.compile(rf"(?<=\d)({ZERO_DECIMALS}|\.000$)")


def whole_ids(texts: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Strip the zero decimals from whole numbers in a column of text, so that 12.0 becomes 12."""
    return pc.replace_substring_regex(texts, rf"^(-?\d+){ZERO_DECIMALS}", r"\1")


def whole_id(text: str) -> str:
    """Strip the zero decimals from one cell, so that 12.0 becomes 12.

    Unlike `whole_ids` it strips .000 too, which may mark thousands, so the result is only for comparing.
    """
    return _ANY_ZERO_DECIMALS.sub("", text)


def as_word(value: object) -> str:
    """Turn a cell into text for comparing: stripped, in lower case, and with 12 in place of 12.0.

    >>> as_word(" Yes"), as_word(-9999.0), as_word("1,0"), as_word("1.05")
    ('yes', '-9999', '1', '1.05')
    """
    return whole_id(str(value).strip().lower())


def is_among(column: Column, words: tuple[str, ...]) -> Array:
    """Return a mask of the cells that are None, NaN, or one of these lower-case words in any letter case."""
    if isinstance(column, np.ndarray):
        return np.array([cell is None or (isinstance(cell, str) and cell.lower() in words) for cell in column], bool)
    if is_text(column):
        return np.array(pc.is_in(pc.utf8_lower(column.fill_null("")), pa.array(words)), bool)
    return np.array(column.is_null(nan_is_null=True), bool)


def missing_words(missing: object) -> tuple[str, ...]:
    """Turn the user's own marks for an empty cell, one or several, into the form that `is_listed` takes."""
    marks = missing if isinstance(missing, list | tuple | set) else [missing]
    return tuple(map(as_word, marks))


def is_listed(column: Column, missing: tuple[str, ...]) -> Array:
    """Return a mask of the cells that are among these marks. A number counts as typed, so -9999 matches -9999.0."""
    if not missing:
        return np.zeros(len(column), bool)
    if isinstance(column, np.ndarray):
        return np.array([as_word(cell) in missing for cell in column], bool)
    listed = [cell for cell in pc.unique(column) if as_word(cell.as_py()) in missing]
    return np.array(pc.is_in(column, pa.array(listed, column.type)), bool)
