"""Network files, told apart by their content."""

import io
import re
from dataclasses import replace
from typing import Unpack

import pyarrow as pa

from knockon._data.columns import ColumnName
from knockon._data.labels import Labels
from knockon._data.lookalikes import report_lookalikes
from knockon._progress import progress
from knockon.errors import InputError, listed
from knockon.files.networks.adjacency_table import is_matrix, read_matrix
from knockon.files.networks.edge_list import read_edge_list
from knockon.files.networks.request import Request
from knockon.files.options import FilePath, TableOptions, checked
from knockon.files.source import Container, Source, open_source
from knockon.files.tables import open_table
from knockon.files.tables.header import Expected
from knockon.networks.edges import SOURCE_NAMES, TARGET_NAMES, WEIGHT_NAMES, Edges
from knockon.networks.network import Network, build

FORMATS = ("edges", "matrix", "mtx", "pajek", "gml", "graphml", "gexf", "contest")
_COMMENTS = r"(?:\s*+(?:[#%].*+\n))*+\s*+"
_SIGNATURES = {
    "mtx": r"\s*%%?MatrixMarket",
    "pajek": _COMMENTS + r"\*(?:network|vertices)\b",
    "gml": _COMMENTS + r'(?:\w++\s++(?:"[^"]*+"|[\d.]++)\s++)*?graph\s*\[',
    "graphml": r"\s*<(?s:.*?)(?<=<)graphml[\s>]",
    "gexf": r"\s*<(?s:.*?)(?<=<)gexf[\s>]",
}


def read_network(
    path: FilePath,
    *,
    directed: bool | None = None,
    source: ColumnName | None = None,
    target: ColumnName | None = None,
    weight: ColumnName | bool | None = None,
    format: str | None = None,
    use_ids: bool = False,
    **options: Unpack[TableOptions],
) -> Network:
    """Read an edge list or adjacency table, or Matrix Market, Pajek, GML, GraphML, GEXF or contest text.

    Labels are text. A file that declares its direction is obeyed and any other is undirected, unless `directed`
    says otherwise. Columns go by name, or by number from 1. Weights are used only if `weight` names them or is True.
    `use_ids` names nodes by id where the format also has labels. `format`, `header`, `delimiter`, `decimal`,
    `encoding` and `sheet` overrule what the content suggests.
    """
    return load_network(path, Request(directed, source, target, weight, format, use_ids, checked(options)))[0]


def load_network(path: FilePath, request: Request) -> tuple[Network, Labels | None]:
    """The network, and its spreaders if the file is a contest input."""
    if request.format not in (None, *FORMATS):
        raise InputError(f"there is no format {request.format!r}; choose from {listed(FORMATS)}")
    with open_source(path, request.options.get("encoding")) as source:
        edges, spreaders = _read(source, request)
    pa.default_memory_pool().release_unused()  # the columns as they were read, before the build needs room
    if not len(edges.labels):
        raise edges.origin.error(None, "the file holds no edges and no nodes")
    if request.directed and not edges.directed:
        edges.origin.notify("the file declares its edges undirected, so --directed was not applied")
    with progress("Building the network"):
        report_lookalikes(edges.labels, edges.origin)
        return build(replace(edges, directed=False) if request.directed is False else edges), spreaders


def _read(source: Source, request: Request) -> tuple[Edges, Labels | None]:
    kind = (request.format or _format_of(source)) if source.container is Container.TEXT else None
    if kind in (None, "edges", "matrix"):
        return _read_table(source, request), None
    if request.source is not None or request.target is not None:
        raise InputError(f"--source and --target choose columns, but this file is in the {kind} format", source.name)
    if kind == "contest":
        return _read_contest(source, request)
    if kind == "mtx":
        from knockon.files.networks.matrix_market import read_matrix_market

        return read_matrix_market(source, request), None
    if kind == "pajek":
        from knockon.files.networks.pajek import read_pajek

        return read_pajek(source, request), None
    from knockon.files.networks.markup import read_markup

    return read_markup(source, str(kind), request), None


def _read_table(source: Source, request: Request) -> Edges:
    given = [name for name in (request.source, request.target, request.weight) if isinstance(name, str)]
    table = open_table(source, Expected((*SOURCE_NAMES, *TARGET_NAMES, *WEIGHT_NAMES), given), request.options)
    chose_columns = request.source is not None or request.target is not None
    if request.format == "matrix" or (request.format is None and not chose_columns and is_matrix(table)):
        return read_matrix(table, request)
    return read_edge_list(table, request)


def _format_of(source: Source) -> str | None:
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, source.head, re.I):
            return kind
    if re.match(
        r'\s*(<(\?xml|!doctype|html)|[{\[]\s*["{\[]|nodedef>|(strict )?(di)?graph\b[^\n,]*\{)', source.head, re.I
    ):
        raise InputError(
            "this looks like HTML, JSON, DOT or GDF, which are not read; export an edge list, GraphML or GML",
            source.name,
        )
    # A contest input opens with a lone count, and each of that many lines then ends in 0.
    lines = [line.split() for line in source.head.split("\n")[:-1] if line.strip()]
    if len(lines) > 1 and len(lines[0]) == 1 and re.fullmatch(r"[1-9]\d{0,18}", lines[0][0]):
        lists = lines[1 : 1 + int(lines[0][0])]
        if all(words[-1] == "0" and "0" not in words[:-1] for words in lists):
            return "contest"
    return None


def _read_contest(source: Source, request: Request) -> tuple[Edges, Labels]:
    from knockon.contest.numbers import Numbers
    from knockon.files.networks.contest import rumor_edges

    if request.weight:
        raise InputError("a contest input has no weights", source.name)
    return rumor_edges(Numbers(io.BytesIO(source.text.read().encode()), source.name))
