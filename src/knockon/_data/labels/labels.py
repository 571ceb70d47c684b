"""The names of nodes, and their dense ids."""

from functools import cached_property
from typing import Any, SupportsInt

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, Ids, first_true, frozen, plain_integers, text_buffers
from knockon._data.columns import Column, as_column, cell, first_missing, is_integer, is_text, to_list
from knockon._data.labels.suggestions import nearly_equal, similar
from knockon._data.origin import UNNUMBERED, Origin
from knockon._support.messages import listed, shown
from knockon.errors import InputError

_LARGEST_DICT = 1_000_000  # past this many text labels, scanning them beats keeping a dict
_SCANS_BEFORE_DICT = 10  # building the dict takes longer than this many scans, and a command needs only one or two
_FEW_LOOKUPS = 50  # a column this many times shorter than the labels does not pay for hashing them all
_WIDEST_SPAN = 4  # integer labels get a lookup table if their range is at most this many times their number
_ABSENT = -1
_EXAMPLES = 3  # enough to show how the labels are written


class Labels:
    """Distinct labels in a fixed order: Arrow integers or text, or a NumPy array of any hashable objects."""

    def __init__(self, values: pa.Array | Array) -> None:
        self.values = values
        self._searches = 0

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: SupportsInt) -> Any:
        return cell(self.values, int(index))

    def __reduce__(self) -> tuple[type["Labels"], tuple[pa.Array | Array]]:
        return Labels, (self.values,)

    @cached_property
    def array(self) -> Array:
        values = self.values
        return frozen(values if isinstance(values, np.ndarray) else values.to_numpy(zero_copy_only=False))

    @property
    def are_numbers(self) -> bool:
        """Tell whether the labels are text, and every one spells an integer."""
        return self._numbers is not None

    def may_hold(self, characters: bytes) -> bool:
        """Tell whether a label may hold one of these ASCII characters.

        Labels that are not text always may. This is far quicker than matching a pattern.
        """
        if not is_text(self.values):
            return True
        text = text_buffers(self.values)[1] if len(self) else np.empty(0, np.uint8)
        return any((text == character).any() for character in characters)

    def take(self, ids: Array) -> "Labels":
        return Labels(self.values.take(ids))

    def find(self, column: Column) -> Ids:
        """Return the id of each label in the column, or -1 for one that is unknown.

        The quickest method is chosen from the types and sizes of the labels and the column.
        """
        if is_integer(column) and self._table is not None and first_missing(column) is None:
            return self._find_in_table(column, self._table)
        if is_text(column) and self._numbers is not None and not pa.chunked_array(column).null_count:
            numbers = plain_integers(_in_one_piece(column))
            if numbers is not None:
                return self._numbers.find(as_column(numbers))

        self._searches += 1
        is_huge = len(self) > _LARGEST_DICT
        prefers_scan = is_huge or self._searches <= _SCANS_BEFORE_DICT
        if prefers_scan and is_text(self.values) and is_text(column) and 0 < _FEW_LOOKUPS * len(column) < len(self):
            return self._find_by_scan(column)
        if self._has_type_of(column) and (is_huge or _FEW_LOOKUPS * len(column) > len(self)):
            return np.array(pc.index_in(column, self.values).fill_null(_ABSENT), np.int32)
        return self._find_in_dict(column)

    def require(self, labels: object, what: str, within: str, origin: Origin = UNNUMBERED) -> Ids:
        """Return the id of each of `labels`. An unknown one is an error, "<what> X is not in <within>", with a hint."""
        if isinstance(labels, Located):
            return self.require(labels.column, what, within, labels.origin)
        column = as_column(labels)
        if self._is_mask(column):
            raise InputError(f"expected a list of {what}s, not of True and False; for a mask, pass nodes[mask]")
        ids = self.find(column)
        unknown = np.flatnonzero(ids == _ABSENT)
        if len(unknown):
            row = int(unknown[0])
            label = cell(column, row)
            cause = f"{what} {shown(label)} is not in {within}{_nor_others(len(unknown) - 1)}"
            raise origin.error(row, f"{cause}; {self.suggestion(label)}")
        return ids

    def suggestion(self, label: object) -> str:
        """Word a hint for someone who asked for an unknown label: the nearest one, or what the labels look like."""
        if not len(self):
            return "it is empty"
        text = str(label).strip().casefold()
        texts = pc.utf8_lower(self.as_text())
        twin = nearly_equal(text, texts)
        if twin is not None:
            question = f"did you mean {self[twin]!r}?"
            kind = type(self[twin])
            return question if kind is type(label) else f"{question} It is of type {kind.__name__}."
        nearest = similar(text, texts)
        if nearest is not None:
            return f"did you mean {self[nearest]!r}?"
        return self._overview()

    def _overview(self) -> str:
        """Give the range of labels that are whole numbers, and examples of any others."""
        numbers = self if is_integer(self.values) else self._numbers
        if numbers is None:
            return f"the labels are {listed(self.array.tolist(), _EXAMPLES)}"
        return f"the labels run from {self[numbers.array.argmin()]!r} to {self[numbers.array.argmax()]!r}"

    def as_text(self) -> pa.Array:
        if isinstance(self.values, np.ndarray):
            return pa.array([str(label).encode(errors="replace") for label in self.values], pa.string())
        return self.values.cast(pa.string())

    def _is_mask(self, column: Column) -> bool:
        """Tell whether the column holds True and False where the labels do not, and so was meant as a mask."""
        if not len(column) or not len(self):
            return False
        return isinstance(cell(column, 0), bool) and not isinstance(self[0], bool)

    def _has_type_of(self, column: Column) -> bool:
        if isinstance(self.values, np.ndarray) or isinstance(column, np.ndarray):
            return False
        return bool(column.type == self.values.type)

    def _find_in_table(self, column: Column, table: Ids) -> Ids:
        """Look up a column of integers in the table that `_table` gives."""
        # As unsigned numbers, those below the table lie past its end too, where it holds _ABSENT.
        places = (np.asarray(column).astype(np.int64) - self._lowest).view(np.uint64)
        ids: Ids = table[np.minimum(places, len(table) - 1)]
        return ids

    def _find_by_scan(self, column: Column) -> Ids:
        """Look up a short column among many labels, by hashing the column and passing over the labels once."""
        present = pc.indices_nonzero(pc.is_in(self.values, _in_one_piece(column))).to_numpy()
        among_present = self.take(present).find(column)
        ids: Ids = np.append(present.astype(np.int32), np.int32(_ABSENT))[among_present]  # _ABSENT indexes the end
        return ids

    def _find_in_dict(self, column: Column) -> Ids:
        try:
            return np.fromiter((self._ids.get(label, _ABSENT) for label in to_list(column)), np.int32, len(column))
        except TypeError as error:
            raise InputError(f"a label must be hashable: {error}") from None

    @cached_property
    def _ids(self) -> dict[object, int]:
        return {label: at for at, label in enumerate(to_list(self.values))}

    @cached_property
    def _numbers(self) -> "Labels | None":
        """Return text labels as the integers that they spell, which are far quicker to look up; None unless all do."""
        numbers = plain_integers(self.values) if is_text(self.values) else None
        return None if numbers is None else Labels(pa.array(numbers))

    @cached_property
    def _lowest(self) -> int:
        return int(self.array.min())

    @cached_property
    def _table(self) -> Ids | None:
        """Return an array with the id of label x at x - lowest label, or None unless the labels are close integers."""
        if not is_integer(self.values) or not len(self):
            return None
        span = int(self.array.max()) - self._lowest
        if span > _WIDEST_SPAN * len(self):
            return None
        table = np.full(span + 2, _ABSENT, np.int32)  # with one place past the highest label
        table[self.array - self._lowest] = np.arange(len(self))
        return table


class Located:
    """A column with the origin of its rows, so that an error about one can give its line."""

    def __init__(self, column: Column, origin: Origin) -> None:
        self.column = column
        self.origin = origin


def first_repeat(ids: Ids) -> int | None:
    """Return the first row whose id also stands in an earlier row, or None if all differ."""
    repeated = np.ones(len(ids), bool)
    repeated[np.unique(ids, return_index=True)[1]] = False
    return first_true(repeated)


def _in_one_piece(column: Column) -> pa.Array:
    return pa.chunked_array(column).combine_chunks()


def _nor_others(count: int) -> str:
    if count == 0:
        return ""
    return " (nor is 1 more)" if count == 1 else f" (nor are {count:,} more)"
