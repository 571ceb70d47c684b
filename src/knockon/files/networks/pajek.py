"""Pajek: *Vertices, then any of *Arcs, *Edges, *Arcslist, *Edgeslist and *Matrix.

NetworkX's reader is not used, because it needs a line for every vertex, which the format does not.
"""

import re

import numpy as np

from knockon._data.columns import as_column
from knockon._data.decimals import exact, parse_decimals
from knockon._data.origin import Origin
from knockon.errors import InputError
from knockon.files.networks.request import Request, check_declared, named, node_numbers, numbered
from knockon.files.source import Source
from knockon.files.tables.dialect import is_numeral
from knockon.networks.edges import Edges

_LINKS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")


def read_pajek(source: Source, request: Request) -> Edges:
    text = source.text.read()
    nodes, section, matrix_cells = 0, "", 0
    names: dict[int, str] = {}
    links: list[tuple[int, str, str, str, bool]] = []  # line, source, target, weight, one way
    for line, content in enumerate(text.split("\n"), 1):
        words = content.split()
        if not words or words[0].startswith(("%", "#")):
            continue
        if words[0].startswith("*"):
            section = words[0][1:].lower()
            if section not in (*_LINKS, "vertices", "network") or (nodes and section not in _LINKS):
                cause = f"only the first network was read, up to {words[0]} on line {line}"
                Origin(source.name).notify(cause)
                break
            if section == "vertices":
                if len(words) < 2 or not re.fullmatch(r"\d{1,18}", words[1]):
                    raise InputError("*Vertices must be followed by their number", source.name, line)
                nodes = int(words[1])
                check_declared(nodes, len(text), source.name, line)
        elif section == "vertices":
            vertex = re.match(r"""\s*(\d{1,18})(?:\s+(?:(["'])(.*?)\2(?!\S)|(\S+))|\s*$)""", content)
            if not vertex or not 1 <= int(vertex[1]) <= nodes:
                raise InputError(f"a vertex line must start with a number from 1 to {nodes}", source.name, line)
            names[int(vertex[1]) - 1] = (vertex[3] or vertex[4] or "").strip()
        elif section in ("arcs", "edges") and len(words) > 1:
            weight = words[2] if len(words) > 2 and is_numeral(words[2]) else "1"
            links.append((line, words[0], words[1], weight, section == "arcs"))
        elif section in ("arcslist", "edgeslist"):
            links += [(line, words[0], word, "1", section == "arcslist") for word in words[1:]]
        elif section == "matrix" and nodes and all(map(is_numeral, words)):
            for cell, word in enumerate(words, matrix_cells):
                if exact(word) != 0:
                    links.append((line, str(cell // nodes % nodes + 1), str(cell % nodes + 1), word, True))
            matrix_cells += len(words)
        else:
            raise InputError(f"this line does not fit the section *{section or 'Vertices'}", source.name, line)
    if matrix_cells % max(nodes * nodes, 1):
        raise InputError(f"*Matrix must hold {nodes} rows of {nodes} numbers", source.name)

    lines, sources, targets, weights, one_way = zip(*links, strict=True) if links else ((), (), (), (), ())
    origin = Origin(source.name, [np.array(lines, np.int64)])
    ends = [node_numbers(as_column(column), nodes, origin) for column in (sources, targets)]
    if request.weight is None and any(exact(weight) != 1 for weight in set(weights)):
        origin.notify("the edges' values were not used; pass --weight weight to use them")
    labels = named(numbered(nodes, 1), [names.get(node) for node in range(nodes)] if names else [], request, origin)
    parsed = parse_decimals(as_column(weights), "weight", origin) if request.weight else None
    return Edges(labels, ends[0], ends[1], parsed, origin=origin).with_arrows(np.array(one_way, bool))
