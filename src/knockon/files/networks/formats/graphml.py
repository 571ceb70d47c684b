"""GraphML. A graph that is nested in a node or an edge is part of the network, with its own default direction."""

from functools import partial

from knockon.errors import notify
from knockon.files.io.source import Source
from knockon.files.networks.graph import GRAPH_OPTIONS
from knockon.files.networks.request import Format, Listing, Request
from knockon.files.networks.xml import XmlReader, has_root

_TRUTH = {"true": True, "1": True, "false": False, "0": False}
_EDGE_DEFAULTS = {"directed": True, "undirected": False}
_NAME_KEYS = ("label", "name")


class _GraphmlReader(XmlReader):
    """Gathers the nodes, edges and attributes of a GraphML file in `graph`, as its elements open and close."""

    ending = ("edge", "node", "graph")

    def __init__(self, source: str, request: Request) -> None:
        super().__init__(source, request)
        self.directed = bool(request.directed)  # the outermost graph's default, if it has one
        self.outer_graphs = 0
        self._key_names: dict[str, str] = {}
        self._drawing_keys: set[str] = set()  # yEd's, which hold shapes and no value
        self._key_name = ""  # the name of the key that is being declared
        self._key_owners: list[str] = []  # the kinds of element that may have that key
        self._defaults: list[bool] = []  # whether each open graph is directed by default
        self._nodes: list[tuple[str, dict[str, str]]] = []  # the id and data of each open node
        self._edges: list[int] = []

    def start(self, tag: str, parent: str, attributes: dict[str, str]) -> None:
        """Take what an opening GraphML element says of a node, an edge, an attribute or a graph. Others are ignored."""
        if self.ignored_depth:
            if tag == "NodeLabel" and self.path[self.ignored_depth - 2] == "node" and self._nodes:  # as yEd has it
                self.take_text(self._nodes[-1][1].setdefault, "label")
        elif tag == "data":
            key = attributes.get("key", "")
            name = self._key_names.get(key, key)
            self.ignored_depth = len(self.path)
            if parent == "edge" and self.graph.wants(name):
                self.take_text(partial(self.graph.set_value, self._edges[-1]), name)
            elif parent == "node" and (name in _NAME_KEYS or (self.keeps_attributes and key not in self._drawing_keys)):
                self.take_text(self._nodes[-1][1].setdefault, name)
        elif tag == "edge" and parent == "graph":
            self._start_edge(attributes)
        elif tag == "node" and parent == "graph":
            self._nodes.append((self.graph.add_node(attributes.get("id"), None, self.line), {}))
            if self.keeps_attributes:
                self.graph.attributes.add(self._nodes[-1][0], self.line, {})  # its place, before any nested in it
        elif tag == "graph":
            self._start_graph(attributes)
        elif tag == "key":
            self._start_key(attributes)
        elif tag == "default" and parent == "key":
            self.take_text(partial(self.graph.set_default, self._key_owners), self._key_name)
            self.ignored_depth = len(self.path)
        elif tag == "hyperedge":
            raise self.error("hyperedges are not read; replace each with edges between pairs of its nodes")
        elif tag != "graphml":
            self.ignored_depth = len(self.path)

    def end(self, tag: str, parent: str) -> None:
        if tag == "edge":
            self._edges.pop()
        elif tag == "node":
            id, data = self._nodes.pop()
            if name := data.get("label") or data.get("name"):
                self.graph.add_node(id, name, self.line)
            if self.keeps_attributes:
                self.graph.attributes.add(id, self.line, data)
        elif tag == "graph":
            self._defaults.pop()

    def _start_key(self, attributes: dict[str, str]) -> None:
        """Note a <key> element, which declares an attribute of nodes, of edges or of both."""
        key = attributes.get("id", "")
        self._key_name = self._key_names[key] = attributes.get("attr.name", key)
        owner = attributes.get("for", "all")
        self._key_owners = ["node", "edge"] if owner == "all" else [owner]
        if "yfiles.type" in attributes:
            self._drawing_keys.add(key)
        elif "node" in self._key_owners:
            self.graph.attributes.declare(self._key_name, attributes.get("attr.type"))

    def _start_graph(self, attributes: dict[str, str]) -> None:
        """Open a <graph> element and note its default direction. Every outermost graph after the first is ignored."""
        is_outer = not self._defaults
        if is_outer:
            self.outer_graphs += 1
        if self.outer_graphs > 1:
            self.ignored_depth = len(self.path)
            return
        inherited = self.directed if is_outer else self._defaults[-1]
        self._defaults.append(self._choice(attributes, "edgedefault", _EDGE_DEFAULTS, inherited))
        self.directed = self._defaults[0]

    def _start_edge(self, attributes: dict[str, str]) -> None:
        one_way = self._choice(attributes, "directed", _TRUTH, self._defaults[-1])
        self._edges.append(self.graph.add_edge(attributes.get("source"), attributes.get("target"), one_way, self.line))

    def _choice(self, attributes: dict[str, str], name: str, meanings: dict[str, bool], default: bool) -> bool:
        """Return what the XML attribute `name` means, or the default if it is absent. An unknown value is an error."""
        value = attributes.get(name)
        if value is None:
            return default
        meaning = meanings.get(value.strip().lower())
        if meaning is None:
            raise self.error(f"{name} is {value!r}, but must be {' or '.join(meanings)}")
        return meaning


def _read(source: Source, request: Request) -> Listing:
    reader = _GraphmlReader(source.name, request)
    attributes = reader.read(source)
    if reader.outer_graphs > 1:
        notify(f"the file holds {reader.outer_graphs} graphs; only the first was read", source.name)
    # GraphML has no labels of its own, but igraph and yEd number the nodes n0, n1 and keep their names beside.
    are_numbered = all(id == f"n{number}" for number, id in enumerate(reader.graph.ids))
    return Listing(reader.graph.edges(reader.directed, by_name=are_numbered), attributes=attributes)


FORMAT = Format("GraphML", lambda source: has_root(source, "graphml"), _read, GRAPH_OPTIONS)
