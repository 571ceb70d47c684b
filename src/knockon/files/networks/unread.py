"""Graph formats that knockon knows by sight and does not read. Each would otherwise pass for an edge list."""

import re

from knockon._guessing.cells import is_numeral
from knockon._support.messages import option
from knockon.errors import InputError
from knockon.files.io.source import Source

_SIGNATURES = {
    "LEDA": r"(?:#.*\n|\s)*+LEDA\.GRAPH",
    "UCINET DL": r"\s*dl[\s,]+(?:(?:n|nr|nc|nm)\b[\s=]*\d|format\b)",
    "DOT": r"(?://.*\n|\s)*+(?:strict )?(?:di)?graph\b[^\n,]*\s*\{",
    "GDF": r"\s*nodedef>",
    "Tulip TLP": r'\s*\(tlp "',
    "NetDraw VNA": r"\s*\*(?:node|tie) data\s",
    "Network Workbench": r"(?:#.*\n|\s)*+\*nodes\b.*\nid\*int",
    "Trivial Graph Format": r"(?:\d+(?: [^\d\s].*)?\n)++#\n\d+ \d",
    "graph6 or sparse6": r">>(?:di)?(?:graph|sparse)6<<",
}


def refuse_unread_format(source: Source) -> None:
    """Raise InputError if the file looks like a graph format that knockon does not read, such as DOT."""
    name = next((name for name, signature in _SIGNATURES.items() if re.match(signature, source.head, re.I)), None)
    if name is None and _is_lgl(source):
        name = "LGL"
    if name is not None:
        way_out = f"export GraphML, GML or an edge list, or pass {option('format', 'edges')} if it is one"
        raise InputError(f"this looks like {name}, which is not read; {way_out}", source.name)


def _is_lgl(source: Source) -> bool:
    """Tell whether the text is in the LGL format.

    In LGL, a line "# node" is followed by that node's neighbours, one on each line and perhaps with a weight.
    """
    if not source.head.startswith("# "):
        return False
    lines = source.first_words()
    headings = [words[1:] for words in lines if words[0] == "#"]
    rows = [words for words in lines if words[0] != "#"]
    are_neighbours = all(len(row) <= 2 and all(map(is_numeral, row[1:])) for row in rows)
    if not are_neighbours or any(len(words) != 1 for words in headings):
        return False
    nodes = {words[0] for words in headings}
    are_headings_nodes = any(row[0] in nodes for row in rows) or all(map(str.isdecimal, nodes))
    return source.has_extension(".lgl") or (len(nodes) > 1 and are_headings_nodes)
