"""Interning: numbering the distinct labels of some columns from 0, and replacing each cell with that id."""

import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import MAX_NODES, MAX_TEXT, Array, Ids, chunks_of, objects, plain_integers, text_buffers
from knockon._data.columns import Column, blank_rows, is_integer, is_text, to_list
from knockon._data.labels.labels import Labels
from knockon._kernels.parse import interning
from knockon.errors import InputError

BLANK = -1  # the id of a cell that names nobody
_STEP = 1 << 16  # cells at a time: their hashes stay in the processor's cache
_TWO_THREADS = 1_000_000  # from this many cells on, a second thread saves time
_WIDEST_SPAN = 4  # a bitmap beats hashing while the range of the integers is at most this many times the cells

Texts = tuple[Ids, Array]  # offsets and bytes, as Arrow keeps strings


def intern(columns: Sequence[Column], *, as_text: bool = False) -> tuple[Labels, list[Ids]]:
    """Number the distinct labels of columns that have no blank cell. Return the labels, and each column as ids.

    Labels are sorted where they can be, so that the order of the rows never shows in a result. With `as_text`, integer
    columns stand for their digits.
    """
    filled = [column for column in columns if len(column)]
    if all(is_integer(column) and pc.max(column).as_py() < 2**63 for column in filled):
        values, ids = _intern_integers([chunk for column in filled for chunk in chunks_of(column)])
        values = values.cast(pa.string()) if as_text else values
    elif all(is_text(column) or (as_text and is_integer(column)) for column in filled):
        values, ids = _intern_texts([chunk for column in filled for chunk in chunks_of(column)])
    else:
        values, ids = _intern_objects([label for column in filled for label in to_list(column)])
    if len(values) > MAX_NODES:
        raise InputError(f"there are {len(values):,} labels; the limit is {MAX_NODES:,}")
    return Labels(values), np.split(ids, np.cumsum([len(column) for column in columns])[:-1])


def intern_with_blanks(columns: Sequence[Column], *, as_text: bool = False) -> tuple[Labels, list[Ids]]:
    """Number the distinct labels as `intern` does, but give the id BLANK to each cell that is None or empty."""
    blanks = [blank_rows(column) for column in columns]
    labels, ids = intern(list(map(_without_rows, columns, blanks)), as_text=as_text)
    return labels, list(map(_with_blanks_at, ids, blanks))


def _without_rows(column: Column, rows: Array) -> Column:
    return column.take(np.delete(np.arange(len(column)), rows)) if len(rows) else column


def _with_blanks_at(ids: Ids, rows: Array) -> Ids:
    """Insert BLANK among the ids, so that it stands at each of `rows` in the result."""
    return np.insert(ids, rows - np.arange(len(rows)), BLANK) if len(rows) else ids


def renamed(new_labels: Column, columns: Sequence[Ids]) -> tuple[Labels, list[Ids]]:
    """Give id i the text new_labels[i], and return the new labels and the columns in the new ids.

    Equal labels merge, and the cells of a blank one become BLANK.
    """
    labels, (new_ids,) = intern_with_blanks([new_labels], as_text=True)
    return labels, _through(new_ids, columns)


def without_labels(labels: Labels, unwanted: Ids, columns: Sequence[Ids]) -> tuple[Labels, list[Ids]]:
    """Drop the labels with these ids, and make their cells BLANK. The others keep their order."""
    is_kept = np.isin(np.arange(len(labels)), unwanted, invert=True)
    if is_kept.all():
        return labels, list(columns)
    new_ids = np.where(is_kept, np.cumsum(is_kept) - 1, BLANK).astype(np.int32)
    return labels.take(np.flatnonzero(is_kept)), _through(new_ids, columns)


def in_declared_order(labels: Labels, declared: Ids, *others: Ids) -> tuple[Labels, list[Ids]]:
    """Renumber the labels so that the `declared` ids come first, in their order.

    Return them and `others` in the new ids.
    """
    position = np.arange(len(declared), len(declared) + len(labels))
    position[declared[::-1]] = np.arange(len(declared))[::-1]  # backwards, so that an id's first place stays
    order = np.argsort(position, kind="stable")
    return labels.take(order), _through(_ranks(order), others)


def _through(new_ids: Ids, columns: Sequence[Ids]) -> list[Ids]:
    """Replace each id in the columns with new_ids[id]. BLANK stays BLANK."""
    table = np.append(new_ids, np.int32(BLANK))  # BLANK indexes the end, and so stays BLANK
    return [table[ids] for ids in columns]


def _ranks(order: Array) -> Ids:
    """Invert a permutation: return the position of each item in `order`."""
    ranks = np.empty(len(order), np.int32)
    ranks[order] = np.arange(len(order), dtype=np.int32)
    return ranks


def _sorted(values: pa.Array, ids: Ids, order: Array) -> tuple[pa.Array, Ids]:
    """Put the values in this order, and renumber `ids` in place to match."""
    _renumber(ids, _ranks(order))
    return values.take(order), ids


def _renumber(ids: Ids, new_ids: Ids) -> None:
    """Replace each id with new_ids[id] in place. It goes a slice at a time, so that no second full array is needed."""
    for start in range(0, len(ids), _STEP):
        ids[start : start + _STEP] = new_ids.take(ids[start : start + _STEP])


def _intern_integers(chunks: list[pa.Array]) -> tuple[pa.Array, Ids]:
    """Return the distinct integers in rising order, and each cell's index among them.

    A bitmap over their range finds them, unless they lie too far apart.
    """
    parts = [chunk.to_numpy() for chunk in chunks]
    cells = sum(map(len, parts))
    low = min((int(part.min()) for part in parts), default=0)
    high = max((int(part.max()) for part in parts), default=-1)
    if high - low > min(_WIDEST_SPAN * cells, MAX_NODES):
        return _intern_sparse_integers(chunks)

    ids = np.empty(cells, np.int32)
    filled = 0
    for part in parts:
        np.subtract(part, low, out=ids[filled : filled + len(part)], dtype=np.int64, casting="unsafe")
        filled += len(part)
    words = (high - low) // 64 + 1
    table = np.zeros(2 * words, np.uint64)
    interning.mark_present(ids, table)
    bitmap = table[::2].astype("<u8").view(np.uint8)
    present = np.flatnonzero(np.unpackbits(bitmap, bitorder="little"))
    has_gaps = len(present) <= high - low
    if has_gaps:
        interning.renumber(ids, table)
    return pa.array(present + low), ids


def _intern_sparse_integers(chunks: list[pa.Array]) -> tuple[pa.Array, Ids]:
    """Return the distinct integers in rising order, and each cell's index among them.

    They lie too far apart for a bitmap, so they are hashed as texts of eight bytes.
    """

    def as_bytes(part: pa.Array) -> tuple[Ids, Array]:
        numbers = np.ascontiguousarray(part.to_numpy(), np.int64)
        return np.arange(0, numbers.nbytes + 1, numbers.itemsize, dtype=np.int32), numbers.view(np.uint8)

    (_, text), ids = _hashed(chunks, as_bytes)
    values = text.view(np.int64)
    return _sorted(pa.array(values), ids, np.argsort(values))


def _intern_texts(chunks: list[pa.Array]) -> tuple[pa.Array, Ids]:
    """Return the distinct texts, sorted as numbers if all are integers, and each cell's index among them."""
    (offsets, text), ids = _hashed(chunks, lambda part: text_buffers(part.cast(pa.string())))
    values = pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(text))
    numbers = plain_integers(values)
    return _sorted(values, ids, _text_order(values) if numbers is None else np.argsort(numbers))


def _hashed(chunks: list[pa.Array], as_bytes: Callable[[pa.Array], Texts]) -> tuple[Texts, Ids]:
    """Find the distinct texts with a hash table.

    Return them in no particular order, with each cell's index among them.
    """
    parts = [chunk.slice(start, _STEP) for chunk in chunks for start in range(0, len(chunk), _STEP)]
    starts = np.cumsum([0, *map(len, parts)])
    ids = np.empty(starts[-1], np.int32)

    def index_of(numbers: range) -> _TextIndex:
        index = _TextIndex()
        for number in numbers:
            index.add(*as_bytes(parts[number]), ids[starts[number] : starts[number + 1]])
        return index

    if len(ids) < _TWO_THREADS:
        return index_of(range(len(parts))).texts(), ids
    # The time goes in waiting for memory, which two threads do side by side. Each numbers half of the cells.
    middle = len(parts) // 2
    with ThreadPoolExecutor(1) as pool:
        second_half = pool.submit(lambda: index_of(range(middle, len(parts))).texts())
        index = index_of(range(middle))
    offsets, text = second_half.result()
    new_ids = np.empty(len(offsets) - 1, np.int32)
    for start in range(0, len(new_ids), _STEP):
        index.add(offsets[start : start + _STEP + 1], text, new_ids[start : start + _STEP])
    _renumber(ids[starts[middle] :], new_ids)
    return index.texts(), ids


def _text_order(values: pa.Array) -> Array:
    """Return the indices that sort the texts.

    Comparing texts is slow, so they are sorted by a key of eight bytes, and only those that tie on it are compared.
    """
    keys = np.empty(len(values), np.uint64)
    interning.sort_keys(*text_buffers(values), keys)
    order = np.argsort(keys)
    same_as_next = np.diff(keys[order]) == 0
    tied = np.append(same_as_next, False) | np.append(False, same_as_next)
    order[tied] = order[tied][pc.sort_indices(values.take(order[tied])).to_numpy()]
    return order


def _intern_objects(cells: list[object]) -> tuple[Array, Ids]:
    """Return the distinct objects, sorted if they can be compared, and each cell's index among them."""
    try:
        labels = list(dict.fromkeys(cells))
    except TypeError as error:
        raise InputError(f"a label must be hashable: {error}") from None
    with suppress(TypeError):
        labels = sorted(labels)  # type: ignore[type-var]
    index = {label: at for at, label in enumerate(labels)}
    return objects(labels), np.fromiter(map(index.__getitem__, cells), np.int32, len(cells))


class _TextIndex:
    """A hash table that numbers texts as they are added. It owns the kernel's arrays, and grows them to fit."""

    def __init__(self) -> None:
        self._key = secrets.randbits(64)
        self._slot_count = 1
        self._offsets = np.zeros(1, np.int32)
        self._text = np.zeros(1, np.uint8)
        self._table = interning.TextTable(np.zeros(self._slot_count, np.uint64), self._offsets, self._text)

    def add(self, offsets: Ids, text: Array, ids: Ids) -> None:
        """Fill `ids` with the number of each of these texts."""
        self._make_room(len(ids), int(offsets[-1] - offsets[0]))
        hashes = np.empty(len(ids), np.uint64)
        interning.hash_cells(offsets, text, self._key, hashes)
        if not self._table.add(offsets, text, hashes, ids):
            raise InputError(f"the distinct labels take over {MAX_TEXT:,} bytes, which is the limit; shorten them")

    def texts(self) -> Texts:
        """Return the offsets and bytes of the distinct texts so far, in the order of their numbers."""
        offsets = self._offsets[: len(self._table) + 1]
        return offsets, self._text[: offsets[-1]]

    def _make_room(self, cells: int, size: int) -> None:
        """Grow the arrays to take `cells` new texts of `size` bytes in all, with the table at most two thirds full."""
        labels = len(self._table) + cells
        if 3 * labels > 2 * self._slot_count:
            self._slot_count = 1 << (3 * labels // 2).bit_length()
            self._table.move_slots(np.zeros(self._slot_count, np.uint64))
        self._offsets = _at_least(self._offsets, labels + 1)
        self._text = _at_least(self._text, int(self._offsets[len(self._table)]) + size + 1)
        self._table.move_labels(self._offsets, self._text)


def _at_least(array: Array, length: int) -> Array:
    """Return the array if it has this length, or else a copy with twice that room. It never grows past MAX_TEXT."""
    if len(array) >= min(length, MAX_TEXT):
        return array
    longer = np.empty(min(2 * length, MAX_TEXT), array.dtype)
    longer[: len(array)] = array
    return longer
