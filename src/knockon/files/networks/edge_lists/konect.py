"""KONECT's edge lists: source, target, and perhaps a weight and a time, below comments that say what they mean.

The first comment gives the direction and the kind of weight. The second may count the edges and each side's nodes.
"""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array
from knockon._data.columns import is_integer
from knockon._data.decimals import parse_decimals, to_floats
from knockon._data.origin import Origin
from knockon._guessing.preview import Preview
from knockon._support.messages import counted, option
from knockon.errors import InputError
from knockon.files.io.source import Source
from knockon.files.networks.edge_lists.edge_list import choose_columns, end_names
from knockon.files.networks.edge_lists.ends import identify
from knockon.files.networks.edge_lists.rows import EdgeRows
from knockon.files.networks.numbering import check_declared
from knockon.files.networks.request import Listing, Request
from knockon.files.tables.table import Table
from knockon.networks.building.edges import Edges, join_ends, whole_rows

WIDTH = 4
_WEIGHT, _TIME = 2, 3  # columns
# The first comment, which a few lines of titles may precede.
_KIND = re.compile(r"(?:[^%\n]*+\n){0,9}+ *% *(sym|asym|bip)\b[ \t]*(\w*)", re.I)
_COUNTS = re.compile(r"% *(\d{1,18})\s+(\d{1,18})\s+(\d{1,18})")


def recognises(source: Source) -> bool:
    return bool(_KIND.match(source.head))


def read(table: Table, head: str, request: Request) -> Listing:
    """Read a KONECT edge list. `head` is the start of its text, whose first comment gives the kind of network."""
    layout, weighting = _kind(head)
    is_bipartite = layout == "bip"
    is_dynamic = weighting == "dynamic" and not table.has_header
    if is_dynamic and request.time:
        cause = "this file's rows add and remove edges, and are no contacts"
        raise InputError(f"{cause}; leave out {option('time')}", table.source)
    has_times = not table.has_header and not is_dynamic and any(table.first_cells(_TIME))
    has_weights = any(table.first_cells(_WEIGHT)) and weighting not in ("unweighted", "dynamic")
    if request.weight is None and not has_weights:
        request = replace(request, weight=False)
    preview = Preview(table.names, table.has_header, table.first_cells, table.source, [_TIME] if has_times else [])
    where = request.conditions(table.names)
    if not request.names_columns and not table.has_header:
        request = replace(request, source=1, target=(2,))  # the format fixes them
    chosen = choose_columns(preview, request, where)
    rows = EdgeRows.read(table, request, chosen, [_WEIGHT, _TIME] if is_dynamic else [chosen.weight])
    ends, origin = rows.ends, rows.origin
    if "signed" in weighting and not request.weight and not where:
        origin.notify("the network is signed; its negative edges count like any other")

    nodes = _declared_nodes(table, ends, is_bipartite, origin)
    if is_bipartite:
        origin.notify("the two sides of this bipartite network share their numbers, so they are named L1, R1 and so on")
        ends = [_prefixed("L", ends[0]), *(_prefixed("R", column) for column in ends[1:])]
    labels, ids = identify(ends, nodes, request.missing, origin)
    rows, ids = rows.meeting(where, table, ids)
    rows, ids = rows.with_times(ids)
    weights = None
    if chosen.weight is not None and not is_dynamic:
        weights = table.notation.plain(_filled(rows.cells[chosen.weight], "1"), chosen.weight, rows.origin)
    edges = join_ends(labels, ids, weights, rows.origin, times=rows.times)
    edges = replace(edges, directed=layout == "asym")
    if is_dynamic:
        whole = whole_rows(ids)
        changes = _numbers(rows.cells[_WEIGHT], "change", rows.origin)[whole]
        times = _numbers(rows.cells[_TIME], "time", rows.origin)[whole]
        edges = _at_the_end(edges, changes, times)
    return Listing(edges, end_names(preview, chosen))


def _kind(head: str) -> tuple[str, str]:
    """Return the two words of the first comment, such as "sym" and "unweighted"."""
    comment = _KIND.match(head)
    assert comment, "only a file that was recognised is read"
    return comment[1].lower(), comment[2].lower()


def _prefixed(side: str, numbers: pa.ChunkedArray) -> pa.ChunkedArray:
    """Put the letter of a side before each node number, as in L7. Empty cells stay empty."""
    texts = numbers.cast(pa.string())
    return pc.if_else(pc.equal(texts, ""), "", pc.binary_join_element_wise(side, texts, ""))


def _filled(cells: pa.ChunkedArray, default: str) -> pa.ChunkedArray:
    return pc.if_else(pc.equal(cells, ""), default, cells)


def _numbers(cells: pa.ChunkedArray, what: str, origin: Origin) -> Array:
    """Parse the cells as floats, with 1 for an empty one."""
    parsed = parse_decimals(_filled(cells, "1"), what, origin, signed=True)
    return to_floats(parsed.digits, parsed.exponents)


def _at_the_end(edges: Edges, changes: Array, times: Array) -> Edges:
    """Return the edges that are left after every addition (+1) and removal (-1) is applied in order of time."""
    firsts, seconds = edges.sources, edges.targets
    if not edges.directed:
        firsts, seconds = np.minimum(firsts, seconds), np.maximum(firsts, seconds)
    pairs = firsts.astype(np.int64) * len(edges.labels) + seconds
    order = np.lexsort((times, pairs))
    last = order[np.diff(pairs[order], append=-1) != 0]
    removed = counted(int((changes[last] < 0).sum()), "edge")
    edges.origin.notify(f"the network changes over time; it was read as it stands at the end, without {removed}")
    return edges.take(np.sort(last[changes[last] >= 0]))


def _declared_nodes(table: Table, ends: list[pa.ChunkedArray], is_bipartite: bool, origin: Origin) -> range | list[str]:
    """Return all the nodes that the second comment counts, even those without edges; none if the ends do not fit.

    A wrong count of edges gets a notice, since it may show a broken download.
    """
    counts = _COUNTS.fullmatch(table.comments[1]) if len(table.comments) > 1 else None
    if not counts or len(ends) != 2 or not all(map(is_integer, ends)):
        return []
    edges, *sides = map(int, counts.groups())
    if edges != len(ends[0]):
        origin.notify(f"the header announces {counted(edges, 'edge')}, but the file holds {len(ends[0]):,}")
    check_declared(max(sides), 2 * len(ends[0]), table.source, 2)
    if not all(pc.min(end).as_py() >= 1 and pc.max(end).as_py() <= size for end, size in zip(ends, sides, strict=True)):
        return []
    if is_bipartite:
        return [f"{side}{number + 1}" for side, size in zip("LR", sides, strict=True) for number in range(size)]
    return range(1, sides[0] + 1) if sides[0] == sides[1] else []
