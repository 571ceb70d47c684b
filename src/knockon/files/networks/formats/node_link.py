"""Node-link JSON, as NetworkX and D3 write it: an object with a list of nodes and a list of links or edges."""

import re

from knockon._support.messages import listed
from knockon.errors import InputError, notify
from knockon.files.io.source import Source
from knockon.files.io.text import Composer
from knockon.files.networks.graph import GRAPH_OPTIONS, DeclaredGraph
from knockon.files.networks.request import Format, Listing, Request
from knockon.files.tables.records import WrittenNumber, cell_text, holds_records, parse_json

_ID_KEYS = ("id", "key")
_NAME_KEYS = ("name", "label")
_SOURCE_KEYS = ("source", "from")
_TARGET_KEYS = ("target", "to")
_NO_LINE = 0  # the parser keeps no lines, and such files are mostly one


JsonObject = dict[str, object]


def _read(source: Source, request: Request) -> Listing:
    """Read node-link JSON as a network. A link may name its ends by id, by name, or by place in the list of nodes."""
    document = parse_json(source.text.read(), source.name)
    if not isinstance(document, dict) or not {"links", "edges"} & document.keys():
        found = listed(list(document)) if isinstance(document, dict) else "a list"
        advice = "save node-link data, or a list of records that each have a source and a target"
        raise InputError(f"this JSON has no 'links' or 'edges', but {found}; {advice}", source.name)
    nodes = _records(document.get("nodes", []), "nodes", source.name)
    links = _records(document.get("links", document.get("edges")), "links", source.name)
    graph = DeclaredGraph(source.name, request)
    composer = Composer(source.name)

    ids = [_text(node, _ID_KEYS, composer) for node in nodes]
    ends = [_text(link, keys, composer) for link in links for keys in (_SOURCE_KEYS, _TARGET_KEYS)]
    names = [_text(node, _NAME_KEYS, composer) for node in nodes]
    # Older files link nodes by their places in the list, and may give them no ids.
    places = [str(place) for place in range(len(nodes))]
    are_places = all(isinstance(link.get("source"), WrittenNumber) for link in links) and set(ends) <= set(places)
    if all(ids):
        names = [""] * len(nodes)
        if are_places and not set(ends) <= set(ids):
            notify("the links' ends are not ids, so they were taken as places in the list of nodes", source.name)
            ends = [ids[int(end)] for end in ends]
    else:
        ids = places if are_places else names

    for id, name, node in zip(ids, names, nodes, strict=True):
        graph.attributes.add(graph.add_node(id, name, _NO_LINE), _NO_LINE, node)
    for link, first, second in zip(links, ends[::2], ends[1::2], strict=True):
        edge = graph.add_edge(first, second, None, _NO_LINE)
        for name in link.keys() - {*_SOURCE_KEYS, *_TARGET_KEYS}:
            if graph.wants(name):
                graph.set_value(edge, name, cell_text(link[name], composer))
    return Listing(graph.edges(_is_directed(document, bool(request.directed))), attributes=graph.attributes.table)


def _is_directed(document: JsonObject, default: bool) -> bool:
    """Return the direction that the document declares, as NetworkX or Graphology write it, or else the default."""
    declared = document.get("directed")
    if isinstance(declared, bool):
        return declared
    options = document.get("options")  # where Graphology says it
    kind = options.get("type") if isinstance(options, dict) else None
    return kind == "directed" if kind in ("directed", "undirected") else default


def _records(value: object, what: str, source: str) -> list[JsonObject]:
    """Return the value if it is a list of JSON objects, and otherwise raise InputError."""
    if not isinstance(value, list) or not all(isinstance(record, dict) for record in value):
        raise InputError(f"the {what} of node-link JSON must be a list of records", source)
    return value


def _text(record: JsonObject, keys: tuple[str, str], composer: Composer) -> str:
    """Return as text the value under the first of these keys that the record has.

    If that is itself a record, its id is taken: once D3 has drawn a graph, a link's end is the node's own record.
    """
    value = record.get(keys[0], record.get(keys[1]))
    return cell_text(value.get("id") if isinstance(value, dict) else value, composer)


def _recognises(source: Source) -> bool:
    return bool(re.match(r'\s*\{\s*"', source.head)) and not holds_records(source.head)


FORMAT = Format("node-link JSON", _recognises, _read, GRAPH_OPTIONS)
