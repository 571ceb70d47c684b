"""Reading the keywords that say something about each node: a threshold, a cost, a group, a time of adoption."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from knockon._data.accepted import ArrowStream
from knockon._data.arrays import Array, Ids, first_true
from knockon._data.columns import (
    Column,
    as_column,
    cell,
    columns_in_words,
    is_integer,
    is_text,
    to_list,
    whole_floats,
)
from knockon._data.fractions import Fractions, parse_fractions
from knockon._data.frame import Frame
from knockon._data.labels.interning import BLANK, intern_with_blanks
from knockon._data.labels.labels import Labels, first_repeat
from knockon._data.labels.scores import like_labels, picked_nodes
from knockon._data.missing import NO_VALUE, as_word
from knockon._data.origin import UNNUMBERED, Origin
from knockon._support.messages import counted, described, option, phrased, shown
from knockon.errors import InputError
from knockon.networks.labelled import LabelledGraph

# The name of a node attribute or of a column in the table of nodes; a mapping or Series by node; or one entry for each
# node in the network's order.
ByNode: TypeAlias = str | Mapping[Any, object] | Iterable[object] | ArrowStream

YES = ("1", "yes", "y", "true", "t", "x", "sí", "si")
NO = ("0", "no", "n", "false", "f", *NO_VALUE)


@dataclass(frozen=True)
class NodeColumn:
    """The values that the user gave for some nodes, as the argument `keyword`.

    Row r of the frame's column `index` is about nodes[r]. If the column `expects_gaps`, a node without a value needs no
    notice. `written` holds the cells as they were typed, if the frame has them rewritten.
    """

    keyword: str
    labels: Labels
    nodes: Ids
    frame: Frame
    index: int
    expects_gaps: bool = False
    written: Column | None = None

    @property
    def name(self) -> str:
        return self.frame.names[self.index]

    @property
    def cells(self) -> Column:
        return self.frame.column(self.index)

    def error(self, row: int, problem: str) -> InputError:
        """Make an error about the value in one row, naming its node and its keyword."""
        value = cell(self.cells if self.written is None else self.written, row)
        subject = f"in {option(self.keyword)}, the value {'NaN' if value is None else shown(value)}"
        return self.frame.origin.error(row, f"{subject} of node {self.labels[self.nodes[row]]!r} {problem}")

    def amounts(self) -> tuple[Fractions, Array]:
        """Return an exact number from 0 up for every node, which is 0 where it has none, and which nodes have one."""
        cells, filled = self.frame.number_cells(self.index)
        rows = np.flatnonzero(filled)
        given = parse_fractions(cells, lambda at, fault: self.error(rows[at], f"{fault}; write it like 0, 2.5 or 1/3"))
        amounts = Fractions(np.zeros(len(self.labels), object), np.ones(len(self.labels), object))
        amounts.numerators[self.nodes[rows]] = given.numerators
        amounts.denominators[self.nodes[rows]] = given.denominators
        return amounts, self.for_all(filled)

    def numbers_only(self) -> "NodeColumn":
        """Return the column without the rows that have no value, and with a point as the decimal mark in the others."""
        cells, filled = self.frame.number_cells(self.index)
        rows = np.flatnonzero(filled)
        frame = Frame([self.name], [cells], origin=self.frame.origin.subset(rows))
        return replace(self, nodes=self.nodes[rows], frame=frame, index=0, written=self.cells.take(rows))

    def groups(self, fate: str = "left out {}") -> tuple[Labels, Ids]:
        """Treat the values as names of groups. Return the distinct names, and each node's group number or BLANK.

        `fate` is the template of the notice about nodes without a group.
        """
        labels, (ids,) = intern_with_blanks([whole_floats(self.cells)])
        origin = self.frame.origin
        if not len(labels):
            raise origin.error(None, f"every cell of {option(self.keyword)} is empty, so there are no groups")
        of_node = self.for_all(ids, absent=BLANK)
        ungrouped = int((of_node == BLANK).sum())
        was_told = origin.source and BLANK not in ids  # reading the file gave a notice of nodes without a row
        if ungrouped and not was_told:
            origin.notify(fate.format(f"{counted(ungrouped, 'node')} without a group"))
        return labels, of_node

    def flags(self) -> Array:
        """Tell for every node whether its value is a yes. An empty cell is a no, and any other word is an error."""
        words = _words(self.cells)
        if (row := first_true(~np.isin(words, YES + NO))) is not None:
            raise self.error(row, "is neither yes nor no; write 1 and 0, yes and no, or true and false")
        return self.for_all(np.isin(words, YES))

    def for_all(self, by_row: Array, absent: int = 0) -> Array:
        """Turn an array by row into an array by node, in which a node without a row gets `absent`."""
        by_node = np.full(len(self.labels), absent, by_row.dtype)
        by_node[self.nodes] = by_row
        return by_node


def node_column(network: LabelledGraph, given: Any, keyword: str, otherwise: str = "") -> NodeColumn:
    """Read an argument with a value for each node: the name of a node attribute, a mapping, a Series or an array.

    `otherwise` opens the error about an unknown name, for a keyword whose text could have been something else.
    """
    if not isinstance(given, str):
        return values_by_node(network.labels, given, keyword)
    for table in network.tables():
        index = table.find(given)
        if index is not None:
            return NodeColumn(keyword, network.labels, table.nodes, table.frame, index)
    frames = [table.frame for table in network.tables() if table.frame.names]
    if not frames:
        advice = phrased(
            in_python="pass a mapping, or give `nodes` to read_network",
            on_command_line="pass a table of the nodes as --nodes FILE",
        )
        subject = otherwise or f"{option(keyword, given)} names a column about the nodes"
        raise InputError(f"{subject}, but this network has none; {advice}")
    names = list(dict.fromkeys(name for frame in frames for name in frame.names))
    cause = f"there is no column {given!r}; {columns_in_words(names)}"
    raise frames[0].origin.error(None, f"{otherwise}, but {cause}" if otherwise else cause)


def values_by_node(labels: Labels, given: Any, keyword: str) -> NodeColumn:
    """Make a NodeColumn from a mapping or Series by node, or from one value for each node in order."""

    def frame_of(cells: object, name: object = None) -> Frame:
        return Frame([name if isinstance(name, str) else keyword], [as_column(cells)], origin=UNNUMBERED)

    if isinstance(given, NodeColumn):
        return given
    if isinstance(given, Mapping):
        return keyed_column(labels, as_column(list(given)), frame_of(given.values()), keyword)
    if hasattr(given, "iloc") and given.ndim == 1:  # a pandas Series, whose index holds the nodes
        return keyed_column(labels, as_column(list(given.index)), frame_of(given, given.name), keyword)
    if not is_per_node(given):
        raise InputError(f"{option(keyword)} takes a mapping, a Series, an array or a name, not {described(given)}")
    column = NodeColumn(keyword, labels, np.arange(len(labels), dtype=np.int32), frame_of(given), 0)
    if (count := len(column.cells)) != len(labels):
        raise InputError(f"{option(keyword)} has {counted(count, 'value')} for {counted(len(labels), 'node')}")
    return column


def is_per_node(given: object) -> bool:
    """Tell whether an argument is a collection of values for nodes, and not a single value or a column's name."""
    is_collection = isinstance(given, Iterable | NodeColumn) or hasattr(given, "__arrow_c_stream__")
    return is_collection and not isinstance(given, str) and getattr(given, "ndim", 1) > 0


def keyed_column(labels: Labels, keys: Column, frame: Frame, keyword: str) -> NodeColumn:
    """Make a NodeColumn from a frame of one column, whose row r is about the node labelled keys[r].

    Keys that are not in the network are skipped with a notice, and a repeated key is an error.
    """
    nodes, rows = known_keys(labels, keys, keyword, frame.origin)
    if (row := first_repeat(nodes)) is not None:
        cause = f"in {option(keyword)}, node {labels[nodes[row]]!r} has a second value; keep one"
        raise frame.origin.error(int(rows[row]), cause)
    return NodeColumn(keyword, labels, nodes, frame.take(rows), 0)


def marked_nodes(network: LabelledGraph, given: Any, keyword: str) -> Ids:
    """Return the sorted ids of the nodes that an argument picks, by listing them or by a yes or no for each node."""
    if isinstance(given, Iterator):
        given = list(given)
    if _lists_nodes(network.labels, given):
        picked = as_column(picked_nodes(network.labels, given, keyword))
        if is_integer(picked) and len(picked) == len(network.labels) > len(set(to_list(picked))):
            cause = f"{option(keyword)} holds as many numbers as there are nodes, with repeats, so they may be scores"
            raise InputError(f"{cause}; list each node once, or give a yes or no for each")
        return np.unique(known_keys(network.labels, picked, keyword)[0])
    return np.flatnonzero(node_column(network, given, keyword).flags()).astype(np.int32)


def _lists_nodes(labels: Labels, given: Any) -> bool:
    """Tell whether an argument lists nodes, with or without scores, and is not a yes or no for each node."""
    if isinstance(given, str):
        return False
    if isinstance(given, Mapping):
        values = as_column(list(given.values()))
        return not is_text(values) and not np.isin(_words(values), YES + NO).all()
    return _are_labels(labels, as_column(given))


def _are_labels(labels: Labels, cells: Column) -> bool:
    """Tell whether the cells are labels of nodes, and not a yes or no for each node.

    A list such as [0, 1] could be either, and is taken for labels if it can be.
    """
    if len(cells) and isinstance(cell(cells, 0), bool):
        return False
    if not np.isin(_words(cells), YES + NO).all():
        return True
    ids = labels.find(like_labels(labels, cells))
    return bool((ids >= 0).all()) and first_repeat(ids) is None


def _words(cells: Column) -> Array:
    return np.array([as_word(value) for value in to_list(cells)], str)


def known_keys(labels: Labels, keys: Column, keyword: str, origin: Origin = UNNUMBERED) -> tuple[Ids, Array]:
    """Return the ids of the keys that are in the network, and their positions among the keys.

    The others get a notice, since a table of people often lists some outsiders. It is an error if no key is known.
    """
    ids = labels.find(like_labels(labels, keys))
    rows = np.flatnonzero(ids >= 0)
    if len(rows) < len(ids):
        unknown = cell(keys, int(ids.argmin()))
        if not len(rows):
            cause = f"in {option(keyword)}, node {unknown!r} is not in the network"
            raise origin.error(0, f"{cause}; {labels.suggestion(unknown)}")
        others = counted(len(ids) - len(rows), "label that is", "labels that are")
        origin.notify(f"in {option(keyword)}, skipped {others} not in the network, such as {unknown!r}")
    return ids[rows], rows
