"""Observed times of adoption, which may be numbers or dates."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress

import numpy as np
import pyarrow as pa

from knockon._data.accepted import Nodes
from knockon._data.arrays import Array, Ids
from knockon._data.columns import as_column, to_list
from knockon._data.decimals import exact
from knockon._data.missing import NO_VALUE, as_word
from knockon._data.times.codes import first_code
from knockon._data.times.column import Distinct, TimeColumn
from knockon._data.times.reading import read_times
from knockon._data.times.values import Times
from knockon._support.messages import option
from knockon.errors import InputError, notify
from knockon.networks.labelled import LabelledGraph
from knockon.networks.node_columns import NO, YES, ByNode, NodeColumn, node_column

_NEVER = (*NO_VALUE, "never", "inf", "nat")
_OWN_HEADING = "round"  # in knockon's own results, 0 is the round of the seeds
_FEW_ROWS = 10  # so many may well have adopted in just two periods, in a small example


@dataclass(frozen=True)
class Adoptions:
    """The `times` at which the `adopters` adopted, among that many nodes. The `unlisted` have no row in the table."""

    adopters: Ids
    times: Times
    node_count: int
    unlisted: Ids

    def by_node(self, values: Array) -> Array:
        """Turn a whole number for each adopter into one for each node, with -1 for never."""
        by_node = np.full(self.node_count, -1, values.dtype)
        by_node[self.adopters] = values
        return by_node

    def shown(self) -> pa.Array:
        """Return each node's time for a result, with null for never."""
        places = self.by_node(np.arange(len(self.adopters)))
        return self.times.to_arrow().take(pa.array(places, mask=places < 0))


def check_untimed(network: LabelledGraph) -> None:
    if network.graph.contacts is not None:
        raise InputError(f"here neighbours count whenever they met; read the network without {option('time')}")


def observed_adoptions(
    network: LabelledGraph, adopted: ByNode, never: Nodes, date_format: str | None, *, only_order: bool
) -> Adoptions:
    """Read when each node adopted, from the argument `adopted`. `only_order` is as in `read_times`."""
    column = node_column(network, adopted, "adopted")
    is_listed = np.full(len(network.graph), isinstance(adopted, Mapping))  # a mapping may hold just the adopters
    is_listed[column.nodes] = True
    rows, times = timed_rows(column, never, date_format, only_order=only_order, listed=int(is_listed.sum()))
    if len(rows) > 1 and times.ticks.min() == times.ticks.max():
        notify(f"all who adopted have the same time in {option('adopted')}, so nobody followed a neighbour")
    return Adoptions(column.nodes[rows], times, len(is_listed), np.flatnonzero(~is_listed).astype(np.int32))


def timed_rows(
    column: NodeColumn, never: Nodes, date_format: str | None, *, only_order: bool, listed: int | None = None
) -> tuple[Array, Times]:
    """Return the rows of a column that do not say never, and their times.

    `listed` is the number of nodes that the column speaks of. It is None for events, which list only adoptions.
    """
    nevers = {_key(str(word)) for word in to_list(as_column(never))}
    distinct = Distinct(TimeColumn(column.cells).texts, column.error)
    keys = [_key(text) for text in distinct.texts]
    is_time = [key not in nevers and key not in _NEVER for key in keys]
    rows = np.flatnonzero(distinct.for_rows(list(map(int, is_time))))
    if not len(rows):
        raise column.frame.origin.error(None, f"nobody has a time in {option(column.keyword)}")

    filled = NodeColumn(column.keyword, column.labels, column.nodes[rows], column.frame.take(rows), column.index)
    cells = TimeColumn.of(column.frame, column.index).take(rows)
    if "" not in nevers:
        is_zero_a_time = listed is None or column.name == _OWN_HEADING
        row = first_code(cells, date_format, real_times=["0"] if is_zero_a_time else [])
        if listed is not None:
            values = set(compress(keys, is_time))
            _refuse_flags(column, values, len(rows), never_count=listed - len(rows))
            if row is None and listed == len(rows) and not is_zero_a_time:
                row = _first_of_several_zeros(values, distinct.for_rows([int(key == 0) for key in keys]))
        if row is not None:
            if_code, if_time = option("never", cells.texts[row].as_py()), option("never", "")
            raise filled.error(row, f"may be a code for never; pass {if_code} if it is, or {if_time} if it is a time")

    def blame(row: int, problem: str) -> InputError:
        is_unreadable = problem.startswith(("is no", "does not"))
        return filled.error(row, f"{problem}; if it means never, see {option('never')}" if is_unreadable else problem)

    return rows, read_times(replace(cells, blame=blame), date_format, only_order=only_order)


def _key(text: str) -> Fraction | str:
    """Return a value that is the same for every spelling of a number or a word, such as "1" and "1.0"."""
    number = exact(text)
    return as_word(text) if number is None else number


def _refuse_flags(column: NodeColumn, values: set[Fraction | str], adopters: int, never_count: int) -> None:
    """Refuse a column that says whether each node adopted, but not when: yes and no, 0 and 1, or 1 and 2.

    `values` are those of the adopters' cells.
    """
    subject = f"in {option('adopted')}, column {column.name!r}"
    whether = "whether each node adopted, but not when; give a column of times"
    if values <= {0, 1, *YES, *NO} and not values <= {0, 1}:
        raise column.frame.origin.error(None, f"{subject} says {whether}")
    is_coded_from_one = values == {1, 2} and adopters > max(_FEW_ROWS, never_count)
    if (values == {0, 1} or is_coded_from_one) and column.name != _OWN_HEADING:
        doubt = f"{subject} holds only {'1 and 2' if is_coded_from_one else '0 and 1'}, which seem to say {whether}"
        if_times = f"If they are times, and only an empty cell means never, pass {option('never', '')}"
        raise column.frame.origin.error(None, f"{doubt}. {if_times}")


def _first_of_several_zeros(values: set[Fraction | str], is_zero: Array) -> int | None:
    """Return the first row with a 0, if several have it as the earliest time. The column marks nobody as never.

    Among waves 1, 2 and 3, a 0 does not stand apart as other codes for never do.
    """
    is_earliest = all(isinstance(value, str) or value >= 0 for value in values)
    return int(is_zero.argmax()) if is_earliest and is_zero.sum() > 1 else None
