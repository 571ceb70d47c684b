"""What the writers of GEXF and GraphML share: a graph's nodes, edges and values as text, and the file's root.

The writers hand lxml one node or edge at a time, since a tree of them all takes over a kilobyte for each edge. They
fill the same elements again and again, which takes half the time of making new ones.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import IO, Any, NamedTuple

import numpy as np
from lxml import etree

from knockon.networks.export import listed_edges
from knockon.networks.graph import Graph

_SCHEMA_NAMESPACE = "http://www.w3.org/2001/XMLSchema-instance"
_TYPE_NAMES = {bool: "boolean", int: "long", float: "double"}
_SCHEMA_SPELLINGS = {"True": "true", "False": "false", "inf": "INF", "-inf": "-INF", "nan": "NaN"}
_BATCH = 1 << 16  # edges that are Python objects at one time, which take a few megabytes


class Attribute(NamedTuple):
    """An attribute of the nodes: its name, the name of its type, and each node's value or None."""

    name: str
    type: str
    cells: list[Any]


class XmlGraph:
    """A graph that is ready to be written. `weight_type` names the type of its weights, if it has any."""

    def __init__(self, graph: Graph, labels: list[str], columns: dict[str, list[Any]]) -> None:
        """Take the graph with each node's label and cells. A column without any value makes no attribute."""
        self.direction = "directed" if graph.directed else "undirected"
        self.labels = labels
        self.attributes = [
            Attribute(name, _type_name(cells), cells)
            for name, cells in columns.items()
            if any(cell is not None for cell in cells)
        ]
        self._sources, self._targets, self._weights = listed_edges(graph)
        self.weight_type: str | None = None
        if self._weights is not None and len(self._weights):
            self.weight_type = _type_name(self._weights[:1].tolist())

    def values(self, node: int) -> Iterator[tuple[int, str]]:
        """Yield the number of each attribute that the node has, with its value as text."""
        for number, attribute in enumerate(self.attributes):
            if (cell := attribute.cells[node]) is not None:
                yield number, as_text(cell)

    def edges(self) -> Iterator[tuple[str, str, str | None]]:
        """Yield the labels of each edge's ends, and its weight as text if it has one."""
        labels = np.array(self.labels, object)
        for start in range(0, len(self._sources), _BATCH):
            batch = slice(start, start + _BATCH)
            sources = labels[self._sources[batch]].tolist()
            targets = labels[self._targets[batch]].tolist()
            weights = [None] * len(sources) if self._weights is None else map(str, self._weights[batch].tolist())
            yield from zip(sources, targets, weights, strict=True)


class XmlFile:
    """An XML file that is being written, with a line for each element that is handed to it."""

    def __init__(self, writer: Any) -> None:
        self._writer = writer

    @contextmanager
    def inside(self, tag: str, attributes: dict[str, str] | None = None) -> Iterator[None]:
        """Open an element, which holds all that is written in the `with` block."""
        with self._writer.element(tag, attributes):
            self._writer.write("\n")
            yield
        self._writer.write("\n")

    def write(self, element: Any) -> None:
        """Write an lxml element with its children. It may then be changed and written again."""
        self._writer.write(element, "\n")


@contextmanager
def xml_file(stream: IO[bytes], root: str, namespace: str, schema: str, **attributes: str) -> Iterator[XmlFile]:
    """Write a document in UTF-8 whose root holds all that is written in the `with` block, in the root's namespace."""
    attributes[f"{{{_SCHEMA_NAMESPACE}}}schemaLocation"] = f"{namespace} {schema}"
    with etree.xmlfile(stream, encoding="utf-8") as writer:
        writer.write_declaration()
        with writer.element(f"{{{namespace}}}{root}", attributes, {None: namespace, "xsi": _SCHEMA_NAMESPACE}):
            writer.write("\n")
            yield XmlFile(writer)
        writer.flush()  # closing would flush too, but would drop the error of a full disk
    stream.write(b"\n")


def as_text(value: object) -> str:
    """Spell a value as XML Schema does."""
    if isinstance(value, int | float):
        text = str(value)
        return _SCHEMA_SPELLINGS.get(text, text)
    return value.isoformat() if isinstance(value, date) else str(value)


def _type_name(cells: list[Any]) -> str:
    """Name the type that holds all of a column's values. GEXF and GraphML use the same names."""
    kinds = {type(cell) for cell in cells if cell is not None}
    if kinds == {int, float}:
        return _TYPE_NAMES[float]
    return _TYPE_NAMES.get(kinds.pop(), "string") if len(kinds) == 1 else "string"
