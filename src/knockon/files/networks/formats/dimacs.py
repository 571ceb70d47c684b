"""DIMACS and PACE graphs: a line "p KIND nodes edges", and then an edge on each line. Comments start with c.

DIMACS marks an edge with e and an arc with a, and may give it a weight. PACE writes just the two ends.
"""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import first_true
from knockon._data.decimals import parse_decimals
from knockon._data.origin import Origin
from knockon._support.messages import counted
from knockon.errors import InputError
from knockon.files.io.source import Source
from knockon.files.networks.numbering import check_declared, node_numbers, numbered
from knockon.files.networks.request import Format, Listing, Request
from knockon.networks.building.edges import Edges, unused_values

_PROBLEM = re.compile(r"(?:[ \t]*+(?:[c#%].*+)?\n)*+[ \t]*p[ \t]+([a-z]\w+)((?:[ \t]+[0-9]{1,18}){2,4})[ \t]*\n", re.I)
_NOT_GRAPHS = ("cnf", "wcnf", "hs", "htd")  # their lines are clauses or sets, of which some may look like edges
_TWO_MODE = "ocr"  # its line counts the nodes of each side
_EDGE = r"^\s*(?P<kind>[ea]?)\s*(?P<source>\d+)\s+(?P<target>\d+)(?:\s+(?P<weight>\S+))?\s*$"
_NO_EDGE = r"^\s*($|[c#%]|[pndvx]\s)"  # comments, and what a benchmark says of its nodes and its own making


def _read(source: Source, request: Request) -> Listing:
    """Read a DIMACS or PACE graph, whose nodes are numbered from 1. Only lines marked "a" are directed."""
    nodes, announced = _counts(source)
    fields, origin = _edge_lines(source)
    kinds, firsts, seconds, values = (pc.struct_field(fields, at) for at in range(fields.type.num_fields))
    check_declared(nodes, 2 * len(fields), source.name, None)
    if announced not in (len(fields), 2 * len(fields), len(fields) / 2):  # some count or list each edge both ways
        origin.notify(f"the file announces {counted(announced, 'edge')}, but holds {len(fields):,}")
    if request.weight is None and pc.any(pc.not_equal(values, "")).as_py():
        origin.notify(unused_values("the edges'"))
    weights = parse_decimals(values, "weight", origin) if request.weight else None
    sources, targets = (node_numbers(cells, nodes, origin) for cells in (firsts, seconds))
    edges = Edges(numbered(nodes, 1), sources, targets, weights, origin=origin)
    return Listing(edges.with_arrows(np.asarray(pc.equal(kinds, "a"))))


def _counts(source: Source) -> tuple[int, int]:
    """Return the numbers of nodes and of edges that the line starting with "p" announces."""
    problem = _PROBLEM.match(source.head)
    if not problem:
        raise InputError("a DIMACS file must start with a line such as 'p edge 5 3'", source.name)
    kind = problem[1].lower()
    first, second, *others = map(int, problem[2].split())
    if kind in _NOT_GRAPHS:
        raise InputError(f"this DIMACS or PACE file is of the kind {kind!r}, which is no graph", source.name)
    if kind == _TWO_MODE and others:
        return first + second, others[0]
    return first, second


def _edge_lines(source: Source) -> tuple[pa.ChunkedArray, Origin]:
    """Split each line with an edge into its kind, source, target and weight. Return those, and the lines' origin."""
    lines = pa.chunked_array([block.decode().split("\n")[:-1] for block in source.text.blocks()], pa.string())
    kept = np.flatnonzero(~np.asarray(pc.match_substring_regex(lines, _NO_EDGE, ignore_case=True)))
    origin = Origin(source.name, [kept + 1])
    fields = pc.extract_regex(lines.take(kept), _EDGE)
    odd = first_true(np.asarray(fields.is_null()))
    if odd is not None:
        raise origin.error(odd, "an edge in DIMACS or PACE is two node numbers, and at most one weight")
    return fields, origin


FORMAT = Format("DIMACS", lambda source: bool(_PROBLEM.match(source.head)), _read, ("weight",))
