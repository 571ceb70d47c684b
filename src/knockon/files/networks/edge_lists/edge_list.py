"""Edge lists and surveys: each row joins one node to one or more others."""

import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.columns import first_missing
from knockon._data.filtering import RowCondition
from knockon._data.origin import Origin
from knockon._guessing.preview import Preview
from knockon._guessing.questions import question
from knockon._guessing.readings import Reading
from knockon._support.messages import option
from knockon.errors import InputError
from knockon.files.io.options import SPACES
from knockon.files.networks.edge_lists import directions, surveys
from knockon.files.networks.edge_lists.counts import declared_nodes, edge_width
from knockon.files.networks.edge_lists.ends import identify
from knockon.files.networks.edge_lists.rows import EdgeRows
from knockon.files.networks.request import Listing, Request
from knockon.files.tables.table import Table
from knockon.networks.building.columns import EdgeColumns, edge_columns
from knockon.networks.building.edges import join_ends, whole_rows
from knockon.networks.building.whole_table import check_whole_table

_RELATIONS = {"->", "--", "<->", "=>", "pp", "pd"}  # arrows, and Cytoscape's protein interactions


def read_edge_list(table: Table, request: Request, header: bool | None) -> Listing:
    """Read a table in which each row joins a node to one or more others, guessing what `request` leaves open.

    `header` says whether the first row names the columns, and is None if the user did not say.
    """
    if not request.names_columns and _names_a_relation(table):
        raise question("the middle column seems to name a relation", [{"source": 1, "target": 3}], table.source)
    names = table.names[: edge_width(table)]
    preview = Preview(names, table.has_header, table.first_cells, table.source)
    where = request.conditions(names)
    if isinstance(table.doubt, InputError):
        raise table.doubt  # before any question about the columns, whose names depend on the answer
    chosen = choose_columns(preview, request, where)
    _refuse_lists_of_targets(table, chosen)
    kinds = directions.direction_column(table, (*chosen.ends, chosen.weight, *chosen.times))
    reading = preview.reading(chosen.ends)
    is_survey = reading.is_survey and not request.time
    described = range(len(names)) if is_survey and table.has_header else []
    rows = EdgeRows.read(table, request, chosen, [chosen.weight, kinds, *described])

    nodes = None
    if not table.has_header and header is None:
        nodes = declared_nodes(table, [column[1:] for column in rows.ends], rows.origin)
    if nodes is not None:
        rows = rows.without_first()
    if request.format is None:
        rows = _with_lists_split(rows, preview, reading)
    if request.format is None and not request.names_columns and request.weight is None and not request.time:
        _refuse_adjacency_list(table, rows.ends[-1], rows.origin)
    labels, ids = identify(rows.ends, nodes or (), request.missing, rows.origin, is_survey)
    if is_survey or request.spelling:
        labels, ids = surveys.with_names_matched(labels, ids, request.spelling, rows.origin)
    respondents = surveys.respondents_table(table, rows, ids[0], chosen.ends) if described else None
    rows, ids = rows.meeting(where, table, ids)
    rows, ids = rows.with_times(ids)
    weights = None
    if chosen.weight is not None:
        weights = table.notation.plain(_without_dicts(rows.cells[chosen.weight]), chosen.weight, rows.origin)
    edges = join_ends(labels, ids, weights, rows.origin, times=rows.times, expects_blanks=is_survey)
    if request.format is None and not where and not request.weight:
        check_whole_table(preview, chosen, edges)

    if kinds is not None:
        one_way = directions.arrows(rows.cells[kinds], bool(request.directed), rows.origin)
        edges = edges.with_arrows(one_way[whole_rows(ids)])
    else:
        _report_comment_on_direction(table, request, rows.origin)
        edges = replace(edges, directed=bool(request.directed))
    return Listing(replace(edges, are_nominations=is_survey), end_names(preview, chosen), attributes=respondents)


def choose_columns(preview: Preview, request: Request, where: list[RowCondition]) -> EdgeColumns:
    """Choose the columns of the edges' ends, weights and times.

    The guesses leave out those that `where` tests. In a table without a header, the weight "weight" means the column
    after the ends.
    """
    is_unnamed = isinstance(request.weight, str) and request.weight.casefold() == "weight" and not preview.has_header
    reserved = [preview.index(condition.column) for condition in where]
    weight = True if is_unnamed else request.weight
    return edge_columns(preview, request.source, request.target, weight, request.timing, reserved)


def end_names(preview: Preview, chosen: EdgeColumns) -> tuple[str, str]:
    """Name the columns of the sources and of the targets, for the line that says how a file was read."""
    noun = "column" if len(chosen.targets) == 1 else "columns"
    return f"column {preview.quoted([chosen.source])}", f"{noun} {preview.quoted(chosen.targets)}"


def _with_lists_split(rows: EdgeRows, preview: Preview, reading: Reading) -> EdgeRows:
    """Give each name its own row if the targets' cells list several, and say so in a notice."""
    mark = reading.separator
    if mark is None:
        return rows
    split = f"cells of column {preview.quoted(reading.ends[1:])} name several nodes, and were split at {mark!r}"
    rows.origin.notify(f"{split}; {option('format', 'edges')} keeps them whole")
    return rows.split(mark)


def _names_a_relation(table: Table) -> bool:
    """Tell whether the middle of three columns names a relation, as in "a -> b" or Cytoscape's "a pp b"."""
    if table.has_header or not table.sample or any(len(row) != 3 for row in table.sample):
        return False
    return set(table.first_cells(1)) <= _RELATIONS


def _refuse_lists_of_targets(table: Table, chosen: EdgeColumns) -> None:
    """Raise InputError if only some of the columns of ends hold lists, which are then a node's neighbours.

    Lists at both ends are nodes such as (0, 1).
    """
    nested = [column for column in chosen.ends if column in table.nested]
    if 0 < len(nested) < len(chosen.ends):
        cause = f"column {table.names[nested[0]]!r} holds lists, where an end must be one node"
        raise InputError(f"{cause}; give each item a row of its own, as pandas' explode does", table.source)


def _refuse_adjacency_list(table: Table, targets: pa.ChunkedArray, origin: Origin) -> None:
    """Raise InputError if a text with spaces has both lone nodes and lines of over two words.

    Those may be lone nodes and weighted edges, or lists of neighbours, and the user must say which.
    """
    may_be_one = not table.has_header and table.notation.delimiter == SPACES and len(table.names) > 2
    row = first_missing(targets) if may_be_one else None
    if row is not None:
        cause = "this line holds a lone node, and others hold more than two"
        advice = f"pass {option('format', 'adjlist')} if they list neighbours, or else {option('format', 'edges')}"
        raise origin.error(row, f"{cause}; {advice}")


def _without_dicts(weights: pa.ChunkedArray) -> pa.ChunkedArray:
    """Take the number out of each weight that NetworkX wrote as {'weight': 2}."""
    if not len(weights) or not weights[0].as_py().startswith("{"):
        return weights
    return pc.replace_substring_regex(weights, r"^\{.*'weight': *([^,}]+).*$", r"\1")


def _report_comment_on_direction(table: Table, request: Request, origin: Origin) -> None:
    """Give a notice if a comment calls the network directed and the user named no direction.

    The comment is not obeyed, since SNAP writes it even where it lists both directions of an undirected network.
    """
    if request.directed is None and any(re.match(r"#\s*directed", comment, re.I) for comment in table.comments):
        reason = f"{option('directed', True)} was not given"
        origin.notify(f"a comment calls the network directed; it was taken as undirected, as {reason}")
