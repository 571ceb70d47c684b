"""Networks in tables: an edge list, KONECT's kind of one, or an adjacency table."""

from knockon._guessing.header import Expected
from knockon._guessing.tables import heads_edges, heads_survey, holds_edges
from knockon._guessing.vocabulary import SOURCE_NAMES, TARGET_NAMES, WEIGHT_NAMES
from knockon._support.messages import option, phrased
from knockon.errors import InputError
from knockon.files.io.source import Source
from knockon.files.networks.edge_lists import konect
from knockon.files.networks.edge_lists.edge_list import read_edge_list
from knockon.files.networks.formats.adjacency_table import is_matrix, read_matrix
from knockon.files.networks.request import Format, Listing, Request
from knockon.files.tables.opening import open_table
from knockon.files.tables.table import Table

_EDGE_OPTIONS = ("source", "target", "time", "where", "spelling")
_TABLE_OPTIONS = ("weight", "missing", "header", "delimiter", "decimal", "sheet")


def _read_edges(source: Source, request: Request) -> Listing:
    """Read a table as a list of edges, unless it looks like KONECT's format or an adjacency matrix."""
    if konect.recognises(source):
        return konect.read(_open(source, request, konect.WIDTH), source.head, request)
    table = _open(source, request)
    is_survey = table.has_header and heads_survey(table.names)
    if request.format is None and not request.names_columns and not is_survey and is_matrix(table):
        if request.where or request.time:
            unfit = option("where" if request.where else "time")
            raise InputError(f"{unfit} does not apply to this file, which is an adjacency table", source.name)
        return Listing(read_matrix(table, request), title=ADJACENCY_TABLE.title)
    return read_edge_list(table, request, source.options.get("header"))


def _read_matrix(source: Source, request: Request) -> Listing:
    return Listing(read_matrix(_open(source, request), request))


def _open(source: Source, request: Request, width: int | None = None) -> Table:
    """Open a file as a table, with the column names and hints by which a network's header is found."""
    list_formats = phrased(in_python="format='adjlist' or 'metis'", on_command_line="--format adjlist or metis")
    tested = [condition.column for condition in request.conditions([])]
    named = (request.source, *request.target, request.weight, *request.timing.names, *tested)
    expected = Expected(
        usual=(*SOURCE_NAMES, *TARGET_NAMES, *WEIGHT_NAMES),
        given=[name for name in named if isinstance(name, str)],
        is_header=heads_edges,
        suits=holds_edges,
        width=width,
        advice=f"; if each line lists a node's neighbours, pass {list_formats}",
    )
    return open_table(source, expected)


# Neither has a signature: a table is what no other format recognises, and its rows tell which of the two it is.
EDGE_LIST = Format("a table", lambda source: False, _read_edges, (*_EDGE_OPTIONS, *_TABLE_OPTIONS))
ADJACENCY_TABLE = Format("an adjacency table", lambda source: False, _read_matrix, _TABLE_OPTIONS)
