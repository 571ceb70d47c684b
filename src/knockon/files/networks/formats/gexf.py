"""GEXF, of any version. Nodes and edges that are nested in a node are part of the network."""

from collections import defaultdict
from functools import partial

from knockon.errors import notify
from knockon.files.io.source import Source
from knockon.files.networks.graph import GRAPH_OPTIONS
from knockon.files.networks.request import Format, Listing, Request
from knockon.files.networks.xml import XmlReader, has_root

_ONE_WAY = {"directed": True, "undirected": False, "mutual": False}


class _GexfReader(XmlReader):
    """Gathers the nodes, edges and attributes of a GEXF file in `graph`, as its elements open and close."""

    ending = ("edge", "node")

    def __init__(self, source: str, request: Request) -> None:
        super().__init__(source, request)
        self.directed = False
        self.is_dynamic = False
        self.meta: dict[str, str] = {}
        self._titles: dict[str, dict[str, str]] = defaultdict(dict)  # of the attributes, by class and id
        self._class = ""  # of the attributes being declared
        self._last_title = ""
        self._open_nodes: list[tuple[str | None, str | None, int, dict[str, str]]] = []  # id, label, line and values
        self._edge: int | None = None
        self._has_own_weight = False

    def start(self, tag: str, parent: str, attributes: dict[str, str]) -> None:
        """Take what an opening GEXF element says of a node, an edge, an attribute or the whole graph."""
        if tag == "attvalue":
            if self._edge is not None or self.keeps_attributes:
                self._take_value(attributes.get("for", attributes.get("id", "")), attributes.get("value", ""))
        elif tag == "edge" and parent == "edges":
            self._start_edge(attributes)
        elif tag == "node" and parent == "nodes":
            self._open_nodes.append((attributes.get("id"), attributes.get("label"), self.line, {}))
        elif tag == "position" and parent == "node" and self._open_nodes:
            self._open_nodes[-1][-1].update({axis: attributes[axis] for axis in "xy" if axis in attributes})
        elif tag == "creator":
            self.take_text(self.meta.setdefault, tag)
        elif tag == "graph" and parent == "gexf":
            self.directed = bool(self._one_way(attributes.get("defaultedgetype")))
            self.is_dynamic = attributes.get("mode") == "dynamic"
        elif tag == "attributes":
            self._class = attributes.get("class", "node")
        elif tag == "attribute":
            key = attributes.get("id", "")
            self._last_title = self._titles[self._class][key] = attributes.get("title", key)
            if self._class == "node":
                self.graph.attributes.declare(self._last_title, attributes.get("type"))
        elif tag == "default" and parent == "attribute":
            self.take_text(partial(self.graph.set_default, [self._class]), self._last_title)

    def end(self, tag: str, parent: str) -> None:
        if tag == "edge":
            self._edge = None
        elif tag == "node" and parent == "nodes":
            id, label, line, row = self._open_nodes.pop()
            id = self.graph.add_node(id, label, line)
            if self.keeps_attributes:
                self.graph.attributes.add(id, line, {"label": label} | row if label else row)

    def _take_value(self, key: str, value: str) -> None:
        """Store the value of an <attvalue> element on the edge or node that is open."""
        if self._edge is not None:
            title = self._titles["edge"].get(key, key)
            if self.graph.wants(title) and not (title == "weight" and self._has_own_weight):
                self.graph.set_value(self._edge, title, value)
        elif self._open_nodes:
            title, row = self._titles["node"].get(key, key), self._open_nodes[-1][-1]
            if row.setdefault(title, value) != value:  # it changes over time, so no one value may pass for it
                row[title] += f"; {value}"

    def _start_edge(self, attributes: dict[str, str]) -> None:
        one_way = self._one_way(attributes["type"]) if "type" in attributes else None
        self._edge = self.graph.add_edge(attributes.get("source"), attributes.get("target"), one_way, self.line)
        self._has_own_weight = "weight" in attributes
        for name in ("weight", "label"):
            if name in attributes and self.graph.wants(name):
                self.graph.set_value(self._edge, name, attributes[name])

    def _one_way(self, kind: str | None) -> bool | None:
        """Tell whether this type of edge is directed, or return None if no type is given.

        An unknown one is an error.
        """
        if kind and kind.lower() not in _ONE_WAY:
            raise self.error(f"the type of an edge is {kind!r}, but must be {' or '.join(_ONE_WAY)}")
        return _ONE_WAY[kind.lower()] if kind else None


def _read(source: Source, request: Request) -> Listing:
    reader = _GexfReader(source.name, request)
    attributes = reader.read(source)
    if reader.is_dynamic and reader.meta.get("creator") != "knockon":  # whose timeline only shows a result
        notify("the graph's times are not used: every edge is there from the start", source.name)
    return Listing(reader.graph.edges(reader.directed), attributes=attributes)


FORMAT = Format("GEXF", lambda source: has_root(source, "gexf"), _read, GRAPH_OPTIONS)
