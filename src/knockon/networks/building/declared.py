"""The attributes that a graph file gives its nodes. They stay as the parser left them, since most jobs use none."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from knockon._data.decimals import as_double
from knockon._data.frame import Frame
from knockon._data.missing import NAN_WORDS
from knockon._data.notation import Notation
from knockon._data.origin import Origin
from knockon.networks.labelled import NodeTable

Cell: TypeAlias = tuple[str, type]  # a value's text, and its type: str, bool, or numbers.Real for a number of any kind

_DECLARED_TYPES = {"boolean": bool, "int": int, "integer": int, "long": int, "float": float, "double": float}


@dataclass
class DeclaredAttributes:
    """Collects the node attributes of a graph file as it is parsed, and makes a table of them on demand.

    `cell` turns a value from the file's parser into its text and type. `defaults` holds each attribute's default.
    """

    source: str
    cell: Callable[[Any], Cell]
    defaults: dict[str, str] = field(default_factory=dict)
    _types: dict[str, type] = field(default_factory=dict)
    _rows: dict[str, Mapping[str, object]] = field(default_factory=dict)
    _lines: list[int] = field(default_factory=list)

    def declare(self, name: str, type_name: str | None) -> None:
        """Record an attribute's type. If it is declared with several, as NetworkX does, take one that fits them all."""
        kind = _DECLARED_TYPES.get((type_name or "").lower(), str)
        kinds = {kind, self._types.get(name, kind)}
        if len(kinds) > 1:
            kind = float if kinds == {int, float} else str
        self._types[name] = kind

    def add(self, id: str, line: int, row: Mapping[str, object]) -> None:
        """Record a node's attributes. Nodes must come in the network's order, and one that comes again gains more."""
        if id in self._rows:
            self._rows[id] = {**self._rows[id], **row}
        else:
            self._rows[id] = row
            self._lines.append(line)

    def table(self, decimal: str | None) -> NodeTable:
        """Make the table of all the attributes. `decimal` is the mark in those numbers that the file holds as text."""
        names = list(dict.fromkeys(chain(self._types, *self._rows.values())))
        columns = list(map(self._column, names))
        numeric = [index for index, (_, kind) in enumerate(columns) if kind not in (str, bool)]
        origin = Origin(self.source, [np.array(self._lines, np.int64)])
        notation = Notation(decimal, typed_columns=numeric)
        frame = Frame(names, [texts for texts, _ in columns], origin=origin, notation=notation)
        types = {index: kind for index, (_, kind) in enumerate(columns)}
        return NodeTable(np.arange(len(self._rows), dtype=np.int32), frame, types)

    def _column(self, name: str) -> tuple[list[str], type]:
        """Return one attribute's text for each node, which is empty where it has no value, and their common type."""
        values = (row.get(name, self.defaults.get(name)) for row in self._rows.values())
        cells = [("", str) if value is None else self.cell(value) for value in values]
        kinds = {self._types[name]} if name in self._types else {kind for text, kind in cells if text}
        kind = kinds.pop() if len(kinds) == 1 else str
        if kind in (str, bool):
            return [text for text, _ in cells], kind
        return ["" if text in NAN_WORDS else as_double(text) for text, _ in cells], kind
