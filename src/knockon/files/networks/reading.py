"""`read_network`, which finds a file's format, reads its edges and builds the network."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, Unpack

import pyarrow as pa

from knockon._data.columns import ColumnName, as_column, as_names, to_list
from knockon._data.facade import record_of
from knockon._data.filtering import Conditions
from knockon._data.labels.lookalikes import report_lookalikes
from knockon._data.times.values import Moment
from knockon._support.messages import counted, option, shown
from knockon._support.progress import announce, before_announcing, progress
from knockon.errors import InputError
from knockon.files.io.options import FilePath, TableOptions
from knockon.files.io.source import open_source
from knockon.files.networks.edge_lists.surveys import SPELLINGS, direction_in_words
from knockon.files.networks.registry import format_of
from knockon.files.networks.request import Listing, Request
from knockon.files.nodes.offsets import Positions
from knockon.files.nodes.table import NamedSheet, sheet_of_people, with_node_table, with_sheet_of_people
from knockon.networks.building.adjacency import Repeats, check_repeats
from knockon.networks.building.columns import Targets
from knockon.networks.building.timing import Timing
from knockon.networks.network import Network, build
from knockon.networks.timing.timeline import Length


def read_network(
    path: FilePath,
    *,
    directed: bool | None = None,
    source: ColumnName | None = None,
    target: Targets = None,
    weight: ColumnName | bool | None = None,
    time: ColumnName | Sequence[ColumnName] | None = None,
    end: ColumnName | None = None,
    duration: ColumnName | None = None,
    time_unit: str | None = None,
    date_format: str | None = None,
    step: Length | None = None,
    start: Moment | None = None,
    where: Conditions | None = None,
    reverse: bool = False,
    repeats: Repeats = "max",
    missing: str | int | Iterable[str | int] = (),
    spelling: Literal["nearest", "exact"] | None = None,
    relation: str | int | None = None,
    format: str | None = None,
    use_ids: bool = False,
    nodes: FilePath | None = None,
    node_column: ColumnName | None = None,
    **options: Unpack[TableOptions],
) -> Network:
    """Read a network from an edge list, a survey, an adjacency table or a graph file. Labels are text.

    Parameters
    ----------
    path
        The file, whose format is told from its content. It may be compressed, and "-" stands for stdin.
    directed
        By default, a file that declares its direction is obeyed, and a list of edges is undirected. True makes such a
        list directed, and False drops any direction.
    source, target
        The columns of the ends, by name or by number from 1. `target` may be a list of columns, where each row names
        several others.
    weight
        The column or attribute that holds the weights, or True for the usual one. Without it, weights are not used.
    time
        The column that makes each row a contact at that time: a number, a date, a timestamp or a time of day. A list
        of two gives a date and its time of day.
    end, duration
        The column that says when each contact ends, or how long it lasts. A `duration` of 0 takes each contact as an
        instant, though the file has such a column.
    time_unit, date_format, step, start
        What plain numbers count, how dates are written, how long a round is, and when the first begins, as in
        `Network.from_edges`.
    where
        Which rows of a table are edges: conditions such as "tie>0", or for each of some columns the value or list of
        values that a row must have, as in `rank`. Those whom only other rows name stay as nodes.
    reverse
        Whether to turn directed edges around.
    repeats
        With "max", a repeated edge keeps its largest weight. With "sum" it gets their sum, where an edge without a
        weight counts 1.
    missing
        What a cell may hold to name nobody, such as "NA". An empty cell always does. A contact whose time is such a
        word is left out. Without it, plain codes are found; "" keeps every label as a node.
    spelling
        What becomes of a name in a survey that has no row, and is nearly a respondent's. "nearest" takes it for that
        respondent, and "exact" for someone else. By default it is asked about.
    relation
        The one relation or network to read from a Pajek file.
    format
        "edges", "matrix", "adjlist", "metis", "dimacs", "mtx", "pajek", "gml", "graphml", "gexf", "node-link" or
        "contest", to overrule what the content suggests.
    use_ids
        Whether nodes go by their ids, in a format that also gives them labels.
    nodes
        A table with a row for each node, whose columns become node attributes, and overrule those of a graph file.
        Those in it who have no edges join the network. If a node has several rows, the columns that are the same on
        all of them can be used. By default, it is a workbook's other sheet that plainly lists the nodes.
    node_column
        Its column of labels. By default, that is the one called "node", or else the one that holds the network's.
    **options
        These overrule the guesses about a table. `header` says whether it has a row of column names. `delimiter` is
        one character, "tab" or "space". `decimal` is "." or ",". `encoding` names the text's encoding. `sheet`
        chooses a workbook's sheet, by name or by number from 1.

    Notes
    -----
    It takes time linear in the size of the file, apart from sorting the labels. A guess that could be wrong comes with
    a `Notice`, and a doubt that would change the answer is an `InputError`.

    Examples
    --------
    >>> read_network("examples/friends.csv")
    <Network: 9 nodes, 14 edges>
    """
    timing = Timing(tuple(as_names(time)), end, duration, time_unit, date_format, step, start)
    timing.check(has_conditions=bool(where))
    request = Request(
        directed=directed,
        source=source,
        target=tuple(as_names(target)),
        weight=weight,
        timing=timing,
        where=where or (),
        missing=tuple(map(str, to_list(as_column(missing)))),
        spelling=spelling,
        relation=None if relation is None else str(relation),
        format=format,
        use_ids=use_ids,
    )
    if nodes is None and node_column is not None:
        raise InputError(f"{option('node_column')} names a column of {option('nodes')}, which is missing")
    if not isinstance(nodes, str | os.PathLike | None):
        raise InputError(f"{option('nodes')} names a file; a table in memory goes to each keyword as a Series")
    check_repeats(repeats)
    if spelling not in (None, *SPELLINGS):
        raise InputError(f"{option('spelling')} must be 'nearest' or 'exact', not {shown(spelling)}")

    with before_announcing() as guesses:
        listing, people = _read(path, request, options, seeks_people=nodes is None)
        with progress("Building the network"):
            report_lookalikes(listing.edges.labels, listing.edges.origin)
            network = build(listing.edges, reverse, repeats, timing=timing)
    advice = f"; {option('source')} and {option('target')} choose others" if guesses else ""
    announce(f"{listing.edges.origin.source}: read {_contents(network)}, {_how_read(listing, reverse)}{advice}")
    if listing.edges.are_nominations:
        announce(direction_in_words(listing.edges, reverse))
    record = replace(record_of(network), spreaders=listing.spreaders)
    if listing.attributes is not None:
        record = replace(record, read_attributes=partial(listing.attributes, options.get("decimal")))
    if nodes is not None:
        record = with_node_table(record, nodes, node_column, options)
    elif people is not None:
        record = with_sheet_of_people(record, people)
    if isinstance(listing.edges.labels, Positions):
        listing.edges.origin.notify(f"read as an adjacency matrix, with nodes numbered from {record.labels[0]}")
    return Network(record)


def _read(
    path: FilePath, request: Request, options: TableOptions, *, seeks_people: bool
) -> tuple[Listing, NamedSheet | None]:
    """Read a file's edges in whichever format it has, and apply the direction that the user asked for.

    Also return a workbook's sheet of people, if one is sought and found.
    """
    with open_source(path, options) as source:
        chosen = format_of(source, request)
        listing = chosen.read(source, request)
        people = sheet_of_people(source, listing.edges.labels) if seeks_people else None
    pa.default_memory_pool().release_unused()  # the columns as they were read, before the build needs room

    edges = listing.edges
    if not len(edges.labels):
        raise edges.origin.error(None, "the file holds no edges and no nodes")
    if request.directed and not edges.directed:
        edges.origin.notify(f"the file declares its edges undirected, so {option('directed', True)} was not applied")
    if request.directed is False:
        edges = replace(edges, directed=False)
    return replace(listing, edges=edges, title=listing.title or chosen.title), people


def _contents(network: Network) -> str:
    """Say in words how many nodes and edges a network has, and of what kind."""
    kind = "directed edge" if network.directed else "undirected edge"
    edges = counted(network.edge_count, f"weighted {kind}" if network.weighted else kind)
    return f"{counted(len(network), 'node')} and {edges}{record_of(network).graph.contacts_in_words}"


def _how_read(listing: Listing, reverse: bool) -> str:
    """Say in words how a file was read: which columns were the ends, or else which format it had."""
    if listing.ends is None:
        return f"as {listing.title}, reversed" if reverse else f"as {listing.title}"
    sources, targets = reversed(listing.ends) if reverse else listing.ends
    return f"from {sources} to {targets}" if listing.edges.directed else f"between {sources} and {targets}"
