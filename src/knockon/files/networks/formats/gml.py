"""GML: keys with values, where a value may be a list of more keys in brackets. Gephi lets each edge be `directed`."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from knockon.errors import InputError, notify
from knockon.files.io.source import Source
from knockon.files.networks.graph import GRAPH_OPTIONS, DeclaredGraph
from knockon.files.networks.request import Format, Listing, Request
from knockon.files.tables.records import WrittenNumber

_GAP = r"(?:\s++|#.*+)*+"
_WORD = r'[^\s\[\]"#]++'
# The format has no escapes, but some writers put a backslash before a quote inside a string.
_STRING = r'"(?:[^"]*+"(?=[\s\]#])|(?:\\"|[^"])*+"|[^"]*+")'
_STEP = re.compile(rf"{_GAP}(?:(?P<close>\])|(?P<key>{_WORD}){_GAP}(?P<value>\[|{_STRING}|{_WORD})|(?P<end>\Z)|)")
_SIGNATURE = re.compile(r'(?:\s*+[#%].*+\n)*+\s*+(?:\w++\s++(?:"[^"]*+"|[\d.]++)\s++)*?graph\s*\[', re.I)
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_NAMING_KEYS = ("id", "label", "name")
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]*|#[0-9]{1,7}|#x[0-9A-Fa-f]{1,6});")


@dataclass
class _GmlList:
    """A list in brackets: its key, its depth, its line, and its own plain values as they are written."""

    key: str
    depth: int
    line: int
    values: dict[str, str] = field(default_factory=dict)

    def text(self, key: str) -> str | None:
        """Return the value under this key with any quotes and entities decoded, or None if there is none."""
        value = self.values.get(key)
        return _decoded(value) if value and value.startswith('"') else value

    def id(self, key: str) -> str | None:
        """Return the value under this key as a node's id. An unquoted id is a number, so 007 is 7."""
        value = self.values.get(key, "")
        return str(int(value)) if _INTEGER.fullmatch(value) else self.text(key)

    def directed(self) -> bool | None:
        """Return what the key "directed" says, or None if the list lacks it."""
        value = self.text("directed")
        return None if value is None else value.lower() not in ("0", "false")


def _decoded(value: str) -> str:
    """Decode a GML value: a quoted string loses its quotes, line breaks and entities, and anything else is a number."""
    if not value.startswith('"'):
        return WrittenNumber(value)
    text = re.sub(r"[ \t]*\n[ \t]*", " ", value[1:-1]) if "\n" in value else value[1:-1]
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _read(source: Source, request: Request) -> Listing:
    """Read the nodes, edges and attributes of the first graph in a GML file."""
    graph = DeclaredGraph(source.name, request, _decoded)
    lists = _closed_lists(source.text.read(), source.name)
    for item in lists:
        if item.depth == 1 and item.key == "graph":
            if any(other.depth == 1 and other.key == "graph" for other in lists):
                notify("the file holds several graphs; only the first was read", source.name)
            return Listing(graph.edges(bool(item.directed())), attributes=graph.attributes.table)
        if item.depth == 2 and item.key == "node":
            id = graph.add_node(item.id("id"), item.text("label") or item.text("name"), item.line)
            del item.values["id"]
            graph.attributes.add(id, item.line, item.values)
        elif item.depth == 2 and item.key == "edge":
            edge = graph.add_edge(item.id("source"), item.id("target"), item.directed(), item.line)
            for name in item.values.keys() - {"source", "target", "directed"}:
                if graph.wants(name):
                    graph.set_value(edge, name, item.text(name) or "")
    raise InputError("this is not valid GML: it holds no graph", source.name)


def _closed_lists(text: str, source: str) -> Iterator[_GmlList]:
    """Parse GML, and yield each bracketed list as it closes, so that an inner one comes before the one around it."""
    open_lists = [_GmlList("", 0, 1)]
    line = 1
    counted_to = 0
    for step in _STEP.finditer(text):
        close, key, value, end = step.groups()
        if key and value != "[":
            values = open_lists[-1].values
            if key in values and open_lists[-1].key == "node" and key not in _NAMING_KEYS:  # a list of values
                value = '"{}; {}"'.format(values[key].strip('"'), value.strip('"'))
            values[key] = value
            continue
        line += text.count("\n", counted_to, step.end())
        counted_to = step.end()
        if key:
            open_lists.append(_GmlList(key.lower(), len(open_lists), line))
        elif close and len(open_lists) > 1:
            yield (closed := open_lists.pop())
            if closed.key == "graphics":  # a node's place is among its own values, for pictures
                open_lists[-1].values |= {axis: closed.values[axis] for axis in "xy" if axis in closed.values}
        elif end is None:
            fault = "a bracket closes that was never opened" if close else "expected a key and its value"
            raise InputError(f"this is not valid GML: {fault}", source, line)
        elif len(open_lists) > 1:
            raise InputError(
                "this is not valid GML: a bracket opens here and is never closed", source, open_lists[-1].line
            )
        else:
            return


FORMAT = Format("GML", lambda source: bool(_SIGNATURE.match(source.head)), _read, GRAPH_OPTIONS)
