"""METIS: a line of counts, and then on line i the neighbours of node i. Each edge is listed at both of its ends.

The counts are those of nodes and edges. Three binary digits may follow, which say whether a line starts with the
node's size, whether its weights come next, and whether each neighbour is followed by a weight. Last may come the
number of weights that each node has.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, Ids, first_true
from knockon._data.decimals import parse_decimals
from knockon._data.origin import Origin
from knockon._support.messages import counted, option
from knockon.errors import InputError
from knockon.files.io.source import Source
from knockon.files.networks.numbering import check_declared, node_numbers, numbered
from knockon.files.networks.request import Format, Listing, Request
from knockon.networks.building.edges import Edges, unused_values

_COUNTS = re.compile(
    r"(?:[ \t]*(?:%.*)?\n)*+[ \t]*([0-9]{1,9})[ \t]+([0-9]{1,18})(?:[ \t]+([01]{1,3})(?:[ \t]+([0-9]{1,3}))?)?[ \t]*\n"
)
_WIDEST_EDGE = 4  # a line of more numbers than this is no row of an edge list


@dataclass(frozen=True)
class _NeighbourLists:
    """A parsed METIS file, with a source and a target for each neighbour that is listed.

    `nodes` and `edges` are the announced counts. `listed_nodes` is the number of lines up to the last that is filled.
    """

    nodes: int
    edges: int
    listed_nodes: int
    sources: Ids
    targets: Ids
    weights: pa.ChunkedArray | None
    origin: Origin

    def first_one_sided(self, among: int) -> int | None:
        """Return the first entry whose neighbour, one of the first `among` nodes, does not list it back; or None."""
        sources, targets = self.sources.astype(np.int64), self.targets.astype(np.int64)
        forward, backward = sources * self.nodes + targets, targets * self.nodes + sources
        if np.array_equal(np.sort(forward), np.sort(backward)):
            return None
        return first_true((targets < among) & ~np.isin(backward, forward))


def _recognises(source: Source) -> bool:
    """Tell whether a text is METIS. Nothing marks the format, so the test is that the nodes list each other both ways.

    A file that could also be an edge list is an error.
    """
    lists = _first_lists(source)
    if lists is None or (lists.sources == lists.targets).any():
        return False
    degrees = set(np.bincount(lists.sources).tolist())
    if source.text.head_is_all:
        fits = len(lists.sources) == 2 * lists.edges > 0 and lists.first_one_sided(lists.nodes) is None
    else:
        has_mutual_pair = bool((lists.targets < lists.listed_nodes).any())
        has_evidence = has_mutual_pair or max(degrees, default=0) > _WIDEST_EDGE
        fits = has_evidence and lists.first_one_sided(lists.listed_nodes) is None
    is_named_so = source.has_extension(".graph", ".metis")
    has_pairs_only = degrees == {2} and lists.weights is None
    if fits and has_pairs_only and not is_named_so:
        cause = "this could be METIS, or an edge list below a line of counts"
        raise InputError(f"{cause}; pass {option('format', 'metis')} or {option('format', 'edges')}", source.name)
    return fits


def _first_lists(source: Source) -> _NeighbourLists | None:
    """Parse the whole lines at the start of the text as METIS, or return None if they are not."""
    if not _COUNTS.match(source.head):
        return None
    lines = source.head if source.text.head_is_all else source.head.rpartition("\n")[0]
    try:
        return _parse([lines + "\n"], source.name)
    except InputError:
        return None


def _read(source: Source, request: Request) -> Listing:
    """Read a METIS file as undirected edges, and check that each is listed at both of its ends."""
    lists = _parse((block.decode() for block in source.text.blocks()), source.name)
    origin = lists.origin
    check_declared(lists.nodes, lists.listed_nodes, source.name, None)
    entry = lists.first_one_sided(lists.nodes)
    if entry is not None:
        node, neighbour = lists.sources[entry] + 1, lists.targets[entry] + 1
        raise origin.error(entry, f"node {node} lists {neighbour}, which does not list it; METIS needs both")
    once = np.flatnonzero(lists.sources <= lists.targets)
    if len(once) != lists.edges:
        origin.notify(f"the first line announces {counted(lists.edges, 'edge')}, but the file holds {len(once):,}")
    if request.weight and lists.weights is None:
        raise InputError("this METIS file has no weights on its edges", source.name)
    if request.weight is None and lists.weights is not None:
        origin.notify(unused_values("the edges'"))
    weights = parse_decimals(lists.weights, "weight", origin) if request.weight else None
    return Listing(Edges(numbered(lists.nodes, 1), lists.sources, lists.targets, weights, origin=origin).take(once))


def _parse(blocks: Iterable[str], source: str) -> _NeighbourLists:
    """Parse METIS text into the neighbours that each node lists, with any weights of edges.

    Nodes' weights are skipped.
    """
    text = iter(blocks)
    first = next(text, "")
    counts = _COUNTS.match(first)
    if not counts:
        raise InputError("a METIS file must start with its numbers of nodes and edges", source, 1)
    nodes = int(counts[1])
    has_sizes, has_node_weights, has_weights = (digit == "1" for digit in (counts[3] or "").zfill(3))
    skipped = 1 if has_sizes else 0  # numbers on a line before its first neighbour
    if has_node_weights:
        skipped += int(counts[4] or 1)
    step = 2 if has_weights else 1

    words, line_numbers = _words_by_line([first[counts.end() :], *text], counts[0].count("\n") + 1)
    lengths = np.asarray(pc.list_value_length(words).fill_null(0))
    filled = np.flatnonzero(lengths)
    listed_nodes = int(filled[-1]) + 1 if len(filled) else 0
    if listed_nodes > nodes:
        cause = f"{counted(nodes, 'node')} announced, but more lines follow"
        raise InputError(cause, source, int(line_numbers[filled[filled >= nodes][0]]))
    list_lengths = lengths[filled] - skipped
    odd = first_true((list_lengths < 0) | (list_lengths % step != 0))
    if odd is not None:
        cause = f"this line has too few numbers for the code {counts[3]} on the first line"
        raise InputError(cause, source, int(line_numbers[filled[odd]]))

    owners = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    list_starts = np.cumsum(lengths) - lengths + skipped
    places = np.arange(len(owners)) - list_starts[owners]
    entries = np.flatnonzero((places >= 0) & (places % step == 0))
    origin = Origin(source, [line_numbers[owners[entries]]])
    cells = pc.list_flatten(words)
    targets = node_numbers(cells.take(entries), nodes, origin)
    weights = cells.take(entries + 1) if has_weights else None
    return _NeighbourLists(nodes, int(counts[2]), listed_nodes, owners[entries], targets, weights, origin)


def _words_by_line(blocks: list[str], first_line: int) -> tuple[pa.ChunkedArray, Array]:
    """Split each line that is no comment into words, and return those with the lines' numbers.

    An empty line, which is a node without edges, gives null.
    """
    lines = pa.chunked_array([block.split("\n")[:-1] for block in blocks], pa.string())
    is_list = np.asarray(pc.invert(pc.starts_with(lines, "%")))
    lines = pc.ascii_trim_whitespace(lines.filter(is_list))
    words = pc.ascii_split_whitespace(pc.if_else(pc.equal(lines, ""), None, lines))
    return words, first_line + np.flatnonzero(is_list)


FORMAT = Format("METIS", _recognises, _read, ("weight",))
