"""A graph as GML, GraphML, GEXF and node-link JSON declare one: nodes by id, and edges with attributes."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial
from itertools import count, filterfalse
from numbers import Real
from typing import Any

import numpy as np
import pyarrow as pa

from knockon._data.decimals import Decimals, as_double, parse_decimals
from knockon._data.labels.labels import Labels
from knockon._data.origin import Origin
from knockon._guessing.vocabulary import WEIGHT_NAMES
from knockon._support.messages import counted
from knockon.errors import InputError, notify
from knockon.files.io.text import Composer
from knockon.files.networks.numbering import named
from knockon.files.networks.request import Request
from knockon.files.tables.records import WrittenNumber, cell_text
from knockon.networks.building.attributes import filled_weights, weight_attribute
from knockon.networks.building.declared import Cell, DeclaredAttributes
from knockon.networks.building.edges import Edges

GRAPH_OPTIONS = ("weight", "use_ids", "decimal")


class DeclaredGraph:
    """A graph that a reader builds up from nodes and edges in any order.

    Of the edges' attributes, it keeps only those that may be the weight.
    """

    def __init__(self, source: str, request: Request, decoded: Callable[[str], str] | None = None) -> None:
        """Start an empty graph. A format that passes its nodes' values undecoded gives `decoded` to decode them."""
        self._source = source
        self._request = request
        self._composer = Composer(source)
        self.attributes = DeclaredAttributes(source, partial(_cell, decoded, self._composer))
        self._names: dict[str, str | None] = {}  # by id, in the order of declaration
        self._mentioned: dict[str, int] = defaultdict(count().__next__)  # ids, numbered as edges first mention them
        self._sources = array("i")  # by those numbers, since a string for each end would take 15 times the memory
        self._targets = array("i")
        self._one_way: list[bool | None] = []
        self._lines = array("q")
        self._defaults: dict[str, str | None] = {}  # of every attribute that an edge has or may have
        self._values: dict[str, list[str | None]] = defaultdict(list)  # by attribute and edge
        self._wanted = _weight_names(request)

    @property
    def ids(self) -> list[str]:
        return list(self._names)

    def add_node(self, id: str | None, name: str | None, line: int) -> str:
        """Declare a node, or give a name to one that is declared already, and return its id.

        A second name is an error.
        """
        if not id:
            raise InputError("this node has no id", self._source, line)
        if self._names.get(id) and name and self._names[id] != name:
            raise InputError(f"a second node has the id {id!r}; give each its own", self._source, line)
        self._names[id] = name or self._names.get(id)
        return id

    def add_edge(self, source: str | None, target: str | None, one_way: bool | None, line: int) -> int:
        """Add an edge and return its number.

        `one_way` is None for an edge that goes by the graph's default direction.
        """
        if not source or not target:
            raise InputError(f"this edge has no {'target' if source else 'source'}", self._source, line)
        self._sources.append(self._mentioned[source])
        self._targets.append(self._mentioned[target])
        self._one_way.append(one_way)
        self._lines.append(line)
        return len(self._lines) - 1

    def wants(self, attribute: str) -> bool:
        """Note that an edge has this attribute, and say whether its value is needed."""
        self._defaults.setdefault(attribute)
        return attribute.casefold() in self._wanted

    def set_value(self, edge: int, attribute: str, value: str) -> None:
        values = self._values[attribute]
        if edge == len(values):  # as is usual
            values.append(value)
        elif self._value_of_each_edge(attribute)[edge] in (None, value):
            values[edge] = value
        else:
            cause = f"this edge has several values of {attribute!r}, and times are not used; keep one"
            raise InputError(cause, self._source, self._lines[edge])

    def set_default(self, owners: Collection[str], attribute: str, value: str) -> None:
        """Record an attribute's default value for "node", "edge" or both, as `owners` says."""
        if "edge" in owners:
            self._defaults[attribute] = value
        if "node" in owners:
            self.attributes.defaults[attribute] = value

    def edges(self, directed: bool, *, by_name: bool = True) -> Edges:
        """Return the finished edges, with their nodes' labels and any weights.

        `directed` is the graph's default. With `by_name`, nodes go by their names if those tell them all apart.
        """
        origin = Origin(self._source, [np.array(self._lines, np.int64)])
        numbers = self._numbered_nodes()
        renumbered = np.fromiter(map(numbers.__getitem__, self._mentioned), np.int32, len(self._mentioned))
        sources, targets = renumbered[np.asarray(self._sources)], renumbered[np.asarray(self._targets)]
        labels = Labels(pa.array([self._composer.composed(id) for id in numbers], pa.string()))
        if len(set(labels.array)) < len(labels):
            raise origin.error(None, "two ids differ only in how their accents are typed; spell them alike")
        if by_name and not self._request.use_ids:
            names = [self._composer.composed((self._names.get(id) or "").strip()) for id in numbers]
            labels = named(labels, names, origin)

        if not self._lines:
            return Edges(labels, sources, targets, directed=directed, origin=origin)
        edges = Edges(labels, sources, targets, self._weights(origin), origin=origin)
        one_way = np.array([directed if kind is None else kind for kind in self._one_way])
        return edges.with_arrows(one_way, keep_directed=directed)

    def _weights(self, origin: Origin) -> Decimals | None:
        """Parse each edge's weight from the attribute that was asked for, or return None if weights are not used."""
        name = weight_attribute(self._defaults, self._request.weight, origin)
        if not name:
            return None
        values = [value and as_double(value) for value in self._value_of_each_edge(name)]
        default = self._defaults[name]
        column = filled_weights(values, default and as_double(default), name, origin)
        return parse_decimals(column, "weight", origin)

    def _value_of_each_edge(self, attribute: str) -> list[str | None]:
        """Return the list of an attribute's values, after adding None for the latest edges if they lack one."""
        values = self._values[attribute]
        values += [None] * (len(self._lines) - len(values))
        return values

    def _numbered_nodes(self) -> dict[str, int]:
        """Number the nodes by id: the declared ones in their order, and then any that only an edge mentions."""
        undeclared = list(filterfalse(self._names.__contains__, self._mentioned))
        if undeclared:
            added = counted(len(undeclared), "node")
            notify(f"added {added} that only edges mention, such as {undeclared[0]!r}", self._source)
        return {id: number for number, id in enumerate([*self._names, *undeclared])}


def _cell(decoded: Callable[[str], str] | None, composer: Composer, written: Any) -> Cell:
    """Return the value of a node's attribute as text, with its kind: Real, bool or str."""
    value = written if decoded is None else decoded(written)
    return cell_text(value, composer), {WrittenNumber: Real, bool: bool}.get(type(value), str)


def _weight_names(request: Request) -> Collection[str]:
    """Return the lower-case names of the attributes that may hold the weight that was asked for."""
    if request.weight is True:
        return WEIGHT_NAMES
    return [str(request.weight).casefold()] if request.weight else []
