"""A table of many cascades, with a row for each time that a node adopted in one."""

from dataclasses import dataclass

import numpy as np

from knockon._data.accepted import Nodes, Rows
from knockon._data.arrays import Array, Ids
from knockon._data.columns import ROW_NUMBER_NAMES, Column, columns_in_words, first_missing, is_text, usual_column
from knockon._data.frame import Frame
from knockon._data.labels.interning import intern
from knockon._data.labels.labels import Labels, first_repeat
from knockon._data.labels.scores import like_labels
from knockon._data.missing import whole_ids
from knockon._data.results import Result
from knockon._data.rows import as_frame
from knockon._data.times.values import Times
from knockon._support.messages import counted, option
from knockon._support.progress import announce
from knockon.errors import InputError, notify
from knockon.networks.labelled import LabelledGraph
from knockon.networks.node_columns import ByNode, NodeColumn, known_keys
from knockon.networks.observed.adoption_times import timed_rows

# The usual headings of the three columns, as `name_key` gives them, with the surest first.
_RUN_NAMES = (
    "run",
    "cascade",
    "cascadeid",
    "item",
    "itemid",
    "policy",
    "product",
    "productid",
    "story",
    "storyid",
    "url",
)
_NODE_NAMES = ("node", "nodeid", "nodename", "user", "userid", "person", "customer", "customerid")
_TIME_NAMES = ("round", "time", "adopted", "eventtime", "timestamp", "date", "year", "month", "week", "day", "period")
USUAL_NAMES = (*_RUN_NAMES, *_NODE_NAMES, *_TIME_NAMES)
_ADVICE = "head them run, node and time"


@dataclass(frozen=True)
class Events:
    """Some adoptions. Each has the number of its cascade, a node and a time, and a node may adopt again."""

    numbers: Ids
    nodes: Ids
    times: Times


def observed_events(
    network: LabelledGraph, table: Rows | Result | Frame, adopted: ByNode | None, never: Nodes, date_format: str | None
) -> Events:
    """Read the argument `events`. `adopted` may name its column of times."""
    frame = _as_frame(table)
    if not isinstance(adopted, str | None):
        raise InputError(f"with {option('events')}, {option('adopted')} can only name its column of times")
    run, node, time = _columns(frame, network.labels, adopted)
    for index in (run, node):
        if index is not None and (row := first_missing(frame.column(index))) is not None:
            raise frame.origin.error(row, f"column {frame.names[index]!r} is empty; fill it in, or delete the row")

    nodes, known = known_keys(network.labels, _as_labels(frame.column(node), network.labels), "events", frame.origin)
    column = NodeColumn("events", network.labels, nodes, frame.take(known), time)
    rows, times = timed_rows(column, never, date_format, only_order=False)
    numbers = np.zeros(len(known), np.int32) if run is None else intern([column.frame.column(run)])[1][0]
    if frame.origin.source:
        cascades = "1 cascade" if run is None else counted(len(np.unique(numbers[rows])), "cascade")
        names = ", ".join(repr(frame.names[index]) for index in (run, node, time) if index is not None)
        announce(f"{frame.origin.source}: read {counted(len(rows), 'event')} in {cascades}, from the columns {names}")
    return Events(numbers[rows], nodes[rows], times)


def first_adoptions(events: Events, periods: Array) -> Array:
    """Return the rows in which a node first adopted in each cascade. Any others get a notice."""
    order = np.argsort(periods, kind="stable")
    pairs = events.numbers[order].astype(np.int64) << 32 | events.nodes[order]
    rows: Array = order[np.unique(pairs, return_index=True)[1]]
    if len(rows) < len(order):
        repeats = counted(len(order) - len(rows), "event")
        notify(f"in {option('events')}, skipped {repeats} of a node that had already adopted in that cascade")
    return rows


def _as_frame(table: Rows | Result | Frame) -> Frame:
    if isinstance(table, str) or hasattr(table, "__fspath__"):
        raise InputError(f"{option('events')} takes a table, not a file name; pandas.read_csv gives one")
    frame = as_frame(table.to_arrow() if isinstance(table, Result) else table, "events", are_columns_named=True)
    if not frame.names or not len(frame.column(0)):
        raise frame.origin.error(None, "there are no events")
    return frame


def _columns(frame: Frame, labels: Labels, adopted: str | None) -> tuple[int | None, int, int]:
    """Find the columns of cascades, nodes and times. There is none of cascades if the table holds only one."""
    if not frame.has_header and not frame.origin.source and len(frame.names) >= 3:
        return 0, 1, 2  # tuples, in the documented order
    time = usual_column(frame.names, _TIME_NAMES) if adopted is None else frame.index(adopted)
    if time is None:
        cause = f"no column of the events is plainly their time; name it with {option('adopted')}"
        raise frame.origin.error(None, f"{cause}; {columns_in_words(frame.names)}")
    run = usual_column(frame.names, _RUN_NAMES, [time])
    node = usual_column(frame.names, _NODE_NAMES, [time, run])
    others = [at for at, name in enumerate(frame.names) if at not in (run, node, time) and name not in ROW_NUMBER_NAMES]
    if node is None:
        holders = [at for at in others if _holds_labels(frame.column(at), labels)]
        if len(holders) != 1:
            raise _doubt(frame, "nodes")
        node = holders[0]
        others.remove(node)
    if run is None and first_repeat(intern([frame.column(node)])[1][0]) is not None:
        if len(others) > 1:
            raise _doubt(frame, "cascades")
        run = next(iter(others), None)
    return run, node, time


def _doubt(frame: Frame, what: str) -> InputError:
    cause = f"it is not plain which column of the events holds the {what}"
    return frame.origin.error(None, f"{cause}; {columns_in_words(frame.names)}; {_ADVICE}")


def _holds_labels(cells: Column, labels: Labels) -> bool:
    """Tell whether most cells of a column name nodes."""
    return bool(2 * (labels.find(like_labels(labels, _as_labels(cells, labels))) >= 0).sum() > len(cells))


def _as_labels(cells: Column, labels: Labels) -> Column:
    """Rewrite 12.0 as 12 if the labels are numbers."""
    return whole_ids(cells) if labels.are_numbers and is_text(cells) else cells
