"""Adjacency lists: each line holds a node, and then its neighbours."""

import re
import sys
from dataclasses import replace

import numpy as np

from knockon._data.columns import as_column
from knockon._data.origin import Origin
from knockon.errors import InputError
from knockon.files.io.source import Source
from knockon.files.networks.edge_lists.ends import identify
from knockon.files.networks.request import Format, Listing, Request
from knockon.files.tables.delimited import open_lines
from knockon.networks.building.edges import join_ends

_NETWORKX_OPENING = re.compile(r"#.*\n# GMT \w{3} \w{3} [ \d]\d [\d:]{8} \d{4}\n#")
_MULTILINE = re.compile(r"^\S+ \{.*\}$", re.M)
_COLONS = re.compile(r"(?:#.*\n)*+(?:[^\s:]+:(?: .*)?\n){2}")


def _recognises(source: Source) -> bool:
    return source.has_extension(".adjlist") or bool(_NETWORKX_OPENING.match(source.head))


def _read(source: Source, request: Request) -> Listing:
    """Read a file in which each line is a node and then its neighbours, as one edge for each neighbour."""
    if _MULTILINE.search(source.head):
        cause = "this is NetworkX's multiline adjacency list, which is not read; use write_adjlist or write_graphml"
        raise InputError(cause, source.name)
    has_colons = bool(_COLONS.match(source.head))
    reader = open_lines(source.name, source.text.blocks(), source.options.get("delimiter"))
    reader.dialect = replace(reader.dialect, marks_comment=True)  # NetworkX's first line is like #script.py
    rows = reader.rows(sys.maxsize)
    if source.options.get("header"):
        next(rows, None)
    lines, sources, targets = [], [], []
    for line, (node, *neighbours) in rows:
        if has_colons:  # as in "1: 2 3" and "1: 2, 3"
            node, *neighbours = re.split(r"[:,\s]+", " ".join([node, *neighbours]))
        named = list(filter(None, neighbours)) or [""]
        lines += [line] * len(named)
        sources += [node] * len(named)
        targets += named
    origin = Origin(source.name, [np.array(lines, np.int64)])
    labels, ids = identify([as_column(sources), as_column(targets)], (), request.missing, origin)
    edges = join_ends(labels, ids, None, origin, expects_blanks=True)
    return Listing(replace(edges, directed=bool(request.directed)))


FORMAT = Format("an adjacency list", _recognises, _read, ("missing", "delimiter", "header"))
