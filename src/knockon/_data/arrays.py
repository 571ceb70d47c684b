"""Array types, and small helpers between NumPy, Arrow and the kernels."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from knockon._kernels.graph import adjacency
from knockon._kernels.parse import numerals

Array: TypeAlias = NDArray[Any]
Ids: TypeAlias = NDArray[np.int32]
Int64s: TypeAlias = NDArray[np.int64]

MAX_NODES = 2**31 - 2
MAX_TEXT = 2_000_000_000  # bytes in one array of Arrow strings, whose offsets have 32 bits


def frozen(array: Array) -> Array:
    """Make the array read-only, and return it."""
    array.flags.writeable = False
    return array


def objects(values: Sequence[object]) -> Array:
    """Make a one-dimensional array of Python objects, in which even a tuple stays one item."""
    return np.fromiter(values, object, len(values))


def first_true(mask: Array) -> int | None:
    return int(mask.argmax()) if mask.any() else None


def chunks_of(column: pa.Array | pa.ChunkedArray) -> list[pa.Array]:
    """Return the chunks of an Arrow column that are not empty. A plain array counts as one chunk."""
    chunks = column.chunks if isinstance(column, pa.ChunkedArray) else [column]
    return [chunk for chunk in chunks if len(chunk)]


def text_buffers(cells: pa.Array) -> tuple[Ids, Array]:
    """Return the offsets and the bytes behind a non-empty Arrow string array, without copying them."""
    _, offsets, text = cells.buffers()
    skipped_bytes = cells.offset * np.dtype(np.int32).itemsize
    return np.frombuffer(offsets, np.int32, len(cells) + 1, skipped_bytes), np.frombuffer(text or b"", np.uint8)


def plain_integers(cells: pa.Array) -> Int64s | None:
    """Parse text cells as integers. Return None unless printing each integer gives its text back, as 007 would not."""
    values = np.empty(len(cells), np.int64)
    if len(cells) and not numerals.parse_integers(*text_buffers(cells), values):
        return None
    return values


def group_edges(nodes: int, *lists: tuple[Ids, Ids], with_rows: bool = False) -> tuple[Int64s, Ids, Int64s]:
    """Build adjacency arrays from one or more (sources, targets) lists of edges.

    Returns `offsets`, `targets` and `rows`. The edges that leave node v go to targets[offsets[v]:offsets[v + 1]], in
    the order in which they were given. `rows` gives each edge's row in its own list, and is empty without `with_rows`.
    """
    offsets = np.zeros(nodes + 1, np.int64)
    for sources, _ in lists:
        adjacency.count_ends(sources, offsets)
    np.cumsum(offsets, out=offsets)
    placed = np.empty(offsets[-1], np.int32)
    rows = np.empty(len(placed) if with_rows else 0, np.int64)
    for sources, targets in reversed(lists):
        adjacency.place_edges(sources, targets, offsets, placed, rows)
    return offsets, placed, rows


def edge_sources(offsets: Int64s) -> Ids:
    """Return the node that each edge leaves, given the offsets of an adjacency array."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def spans(starts: Int64s, lengths: Int64s) -> Int64s:
    """Return the indices that several slices cover, one slice after another.

    Starts [2, 7] with lengths [2, 3] give [2, 3, 7, 8, 9].
    """
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
