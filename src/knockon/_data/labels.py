"""The names of nodes, and their dense ids."""

import difflib
from functools import cached_property
from typing import Any, SupportsInt

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, Ids, first_true, frozen, plain_integers, text_buffers
from knockon._data.columns import Column, as_column, cell, first_missing, is_integer, is_text, to_list
from knockon._data.origin import UNNUMBERED, Origin
from knockon.errors import InputError

_LARGEST_DICT = 1_000_000  # past this many text labels, scanning them beats keeping a dict
_SCANS_BEFORE_DICT = 10  # building the dict takes longer than this many scans, and a command needs only one or two


class Labels:
    """Distinct labels in a fixed order: Arrow integers or text, or a NumPy array of any hashable objects."""

    def __init__(self, values: pa.Array | Array) -> None:
        self.values = values
        self._searches = 0

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: SupportsInt) -> Any:
        return cell(self.values, int(index))

    def __reduce__(self) -> tuple[Any, ...]:
        return Labels, (self.values,)

    @cached_property
    def array(self) -> Array:
        values = self.values
        return frozen(values if isinstance(values, np.ndarray) else values.to_numpy(zero_copy_only=False))

    @property
    def are_numbers(self) -> bool:
        """Whether the labels are text that spells integers."""
        return self._numbers is not None

    def may_hold(self, characters: bytes) -> bool:
        """False if the labels are text without any of these ASCII characters. It is far quicker than a pattern."""
        if not is_text(self.values):
            return True
        text = text_buffers(self.values)[1] if len(self) else np.empty(0, np.uint8)
        return any((text == character).any() for character in characters)

    def take(self, ids: Array) -> "Labels":
        return Labels(self.values.take(ids))

    def find(self, column: Column) -> Ids:
        """The id of each label in the column, or -1."""
        if is_integer(column) and self._table is not None and first_missing(column) is None:
            # As unsigned numbers, those below the table lie past its end too, where it holds -1.
            places = (np.asarray(column).astype(np.int64) - self._lowest).view(np.uint64)
            ids: Ids = self._table[np.minimum(places, len(self._table) - 1)]
            return ids
        if is_text(column) and self._numbers is not None and not pa.chunked_array(column).null_count:
            numbers = plain_integers(pa.chunked_array(column).combine_chunks())
            if numbers is not None:
                return self._numbers.find(as_column(numbers))
        self._searches += 1
        prefers_scan = len(self) > _LARGEST_DICT or self._searches <= _SCANS_BEFORE_DICT
        if is_text(self.values) and is_text(column) and prefers_scan and len(self) > 50 * len(column) > 0:
            present = pc.indices_nonzero(pc.is_in(self.values, pa.chunked_array(column).combine_chunks())).to_numpy()
            among_present = Labels(self.values.take(present)).find(column)
            return np.append(present.astype(np.int32), np.int32(-1))[among_present]
        alike = not isinstance(self.values, np.ndarray) and getattr(column, "type", None) == self.values.type
        if alike and (50 * len(column) > len(self) or len(self) > _LARGEST_DICT):
            return np.array(pc.index_in(column, self.values).fill_null(-1), np.int32)
        try:
            return np.fromiter((self._ids.get(label, -1) for label in to_list(column)), np.int32, len(column))
        except TypeError as error:
            raise InputError(f"a label must be hashable: {error}") from None

    def require(self, labels: Any, what: str, within: str, origin: Origin = UNNUMBERED) -> Ids:
        """The id of each of `labels`. An unknown one is an error that suggests the nearest."""
        if isinstance(labels, Located):
            labels, origin = labels.column, labels.origin
        column = as_column(labels)
        if len(column) and type(cell(column, 0)) is bool and len(self) and type(self[0]) is not bool:
            raise InputError(f"expected a list of {what}s, not of True and False; for a mask, pass nodes[mask]")
        ids = self.find(column)
        if (row := first_true(ids < 0)) is not None:
            label = cell(column, row)
            others = int(np.count_nonzero(ids < 0)) - 1
            also = f" (nor {'is' if others == 1 else 'are'} {others:,} more)" if others else ""
            raise origin.error(row, f"{what} {label!r} is not in {within}{also}; {self.suggestion(label)}")
        return ids

    def suggestion(self, label: Any) -> str:
        if not len(self):
            return "it is empty"
        text = str(label).strip().casefold()
        texts = pc.utf8_lower(self.as_text())
        for same in (text, text.lstrip("0"), text.removesuffix(".0")):
            if (index := pc.index(texts, same).as_py()) >= 0:
                near = self[index]
                kind = f" It is of type {type(near).__name__}." if type(near) is not type(label) else ""
                return f"did you mean {near!r}?{kind}"
        nearby = np.arange(len(self))
        if len(self) > 20_000:
            alike = pc.or_(pc.starts_with(texts, text[:3]), pc.ends_with(texts, text[-3:]))
            nearby = pc.indices_nonzero(alike).to_numpy()[:20_000]
        candidates = dict(zip(texts.take(nearby).to_pylist(), nearby, strict=True))
        close = difflib.get_close_matches(text, candidates, 1) or [
            other for other in candidates if text and text in other
        ]
        if close and not text.isdecimal():
            return f"did you mean {self[candidates[close[0]]]!r}?"
        return f"the labels run from {self[0]!r} to {self[len(self) - 1]!r}"

    def as_text(self) -> pa.Array:
        if isinstance(self.values, np.ndarray):
            return pa.array([str(label).encode(errors="replace") for label in self.values], pa.string())
        return self.values.cast(pa.string())

    @cached_property
    def _ids(self) -> dict[Any, int]:
        return {label: at for at, label in enumerate(to_list(self.values))}

    @cached_property
    def _numbers(self) -> "Labels | None":
        """Text labels as the integers that they all spell, which are far quicker to look up."""
        numbers = plain_integers(self.values) if is_text(self.values) else None
        return None if numbers is None else Labels(pa.array(numbers))

    @cached_property
    def _lowest(self) -> int:
        return int(self.array.min())

    @cached_property
    def _table(self) -> Ids | None:
        """The id of each integer from the lowest label on, unless the labels are other or far apart."""
        if not is_integer(self.values) or not len(self) or int(self.array.max()) - self._lowest > 4 * len(self):
            return None
        table = np.full(int(self.array.max()) - self._lowest + 2, -1, np.int32)
        table[self.array - self._lowest] = np.arange(len(self))
        return table


class Located:
    """A column with the origin of its rows, so that an error about one can give its line."""

    def __init__(self, column: Column, origin: Origin) -> None:
        self.column = column
        self.origin = origin


def first_repeat(ids: Ids) -> int | None:
    """The first row whose id came before."""
    repeated = np.ones(len(ids), bool)
    repeated[np.unique(ids, return_index=True)[1]] = False
    return first_true(repeated)
