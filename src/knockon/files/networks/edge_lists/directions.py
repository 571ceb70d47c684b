"""The column in which the tables of Gephi and Kumu give each edge's direction."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, first_true
from knockon._data.columns import name_key
from knockon._data.origin import Origin
from knockon.files.tables.table import Table

# Gephi writes the column and its values in the language of its menus.
_GEPHI_HEADINGS = ("type", "tipo", "typ")
_KUMU_HEADING = "direction"
_ONE_WAY = ["directed", "orienté", "dirigé", "dirigida", "dirigido", "gerichtet"]
_TWO_WAY = [
    "undirected",
    "mutual",
    "non orienté",
    "non dirigé",
    "no dirigida",
    "no dirigido",
    "não dirigido",
    "ungerichtet",
]


def direction_column(table: Table, taken: Collection[int | None]) -> int | None:
    """Return the index of the column that says whether each edge is directed, or None.

    Both its heading and its words must fit, since a Type may also be a kind of tie, as it is in Kumu.
    """
    for column, name in enumerate(table.names):
        heading = name_key(name)
        if column in taken or heading not in (*_GEPHI_HEADINGS, _KUMU_HEADING):
            continue
        words = {cell.lower() for cell in table.first_cells(column)} - {""}
        directions = words & {*_ONE_WAY, *_TWO_WAY}
        if directions and (directions == words or heading == _KUMU_HEADING):
            return column
    return None


def arrows(kinds: pa.ChunkedArray, default: bool, origin: Origin) -> Array:
    """Return a mask of the rows whose word in `kinds` means a directed edge. An empty cell gets the default."""
    words = pc.utf8_lower(kinds)
    is_known = np.asarray(pc.is_in(words, pa.array(["", *_ONE_WAY, *_TWO_WAY])))
    row = first_true(~is_known)
    if row is not None:
        raise origin.error(
            row, f"the direction {kinds[row].as_py()!r} is unknown; write directed, undirected or mutual"
        )
    directed_words = ["", *_ONE_WAY] if default else _ONE_WAY
    return np.asarray(pc.is_in(words, pa.array(directed_words)))
