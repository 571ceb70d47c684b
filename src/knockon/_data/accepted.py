"""The types that public functions accept. Other libraries' objects go by their methods, so none need be installed."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol, TypeAlias

import numpy as np


class ArrowStream(Protocol):
    """A pandas, Polars or Arrow table, or one of its columns."""

    def __arrow_c_stream__(self, *, requested_schema: Any = None) -> object: ...


class LazyTable(Protocol):
    """A Polars LazyFrame."""

    def collect_schema(self) -> object: ...


class NetworkXGraph(Protocol):
    @property
    def adj(self) -> object: ...

    @property
    def nodes(self) -> Any: ...

    @property
    def edges(self) -> Any: ...

    @property
    def degree(self) -> Any: ...

    @property
    def graph(self) -> Mapping[str, Any]: ...

    def is_directed(self) -> bool: ...

    def __iter__(self) -> Iterator[Hashable]: ...


class IGraph(Protocol):
    @property
    def vs(self) -> Any: ...

    @property
    def es(self) -> Any: ...

    def is_directed(self) -> bool: ...

    def get_edgelist(self) -> list[tuple[int, int]]: ...


class SparseMatrix(Protocol):
    """A SciPy sparse matrix or array."""

    def tocoo(self) -> object: ...


# A label: text, an integer, or any other object that can be a key of a dict.
Node: TypeAlias = Hashable
# One label or many, in a list, a set, an array or a table's column.
Nodes: TypeAlias = Node | Iterable[Node] | ArrowStream
# Text is taken exactly, and may be like "0.18", "18%" or "1/3".
Number: TypeAlias = int | float | str | Fraction | Decimal | np.number[Any]
Numbers: TypeAlias = Iterable[Number] | ArrowStream
# Mapping's keys are invariant, so with Node here a dict[str, float] would not pass.
NumbersByNode: TypeAlias = Mapping[Any, Number]
# Tuples, a two-dimensional array, a dict of columns, or a table.
Rows: TypeAlias = Iterable[Iterable[object]] | Mapping[Any, object] | ArrowStream | LazyTable
Rng: TypeAlias = int | np.random.Generator
