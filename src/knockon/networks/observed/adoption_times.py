"""Observed times of adoption, which may be numbers or dates."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pyarrow as pa

from knockon._data.accepted import Nodes
from knockon._data.arrays import Array, Ids
from knockon._data.columns import as_column, to_list
from knockon._data.decimals import exact
from knockon._data.missing import NO_VALUE, as_word
from knockon._data.times.codes import first_code
from knockon._data.times.column import TimeColumn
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
    """The `times` at which some nodes adopted.

    `places` gives each node's place among the times, or -1 for never. The `unlisted` nodes have no row in the table.
    """

    times: Times
    places: Array
    unlisted: Ids

    def by_node(self, values: Array) -> Array:
        """Turn a whole number for each time into one for each node, with -1 for never."""
        return np.where(self.places < 0, -1, values[self.places])

    def shown(self) -> pa.Array:
        """Return each node's time for a result, with null for never."""
        return self.times.to_arrow().take(pa.array(self.places, mask=self.places < 0))


def observed_adoptions(
    network: LabelledGraph, adopted: ByNode, never: Nodes, date_format: str | None, *, only_order: bool
) -> Adoptions:
    """Read when each node adopted, from the argument `adopted`. `only_order` is as in `read_times`."""
    if network.graph.contacts is not None:
        raise InputError(f"here neighbours count whenever they met; read the network without {option('time')}")
    column = node_column(network, adopted, "adopted")
    listed = network.everyone() if isinstance(adopted, Mapping) else column.nodes  # a mapping may hold just adopters
    nevers = {_key(str(word)) for word in to_list(as_column(never))}
    texts = list(map(str, to_list(column.cells)))
    keys = {text: _key(text) for text in set(texts)}  # a long column repeats a few times, and parsing one is slow
    is_time = {text: key not in nevers and key not in _NEVER for text, key in keys.items()}
    rows = np.flatnonzero([is_time[text] for text in texts])
    if not len(rows):
        raise column.frame.origin.error(None, f"nobody has a time in {option('adopted')}")

    filled = NodeColumn(column.keyword, column.labels, column.nodes[rows], column.frame.take(rows), column.index)
    cells = TimeColumn.of(column.frame, column.index).take(rows)
    if "" not in nevers:
        filled_keys = [keys[texts[row]] for row in rows]
        _refuse_flags(column, filled_keys, never_count=len(listed) - len(rows))
        _refuse_codes(filled, cells, date_format, filled_keys, marks_never=len(listed) > len(rows))

    def blame(row: int, problem: str) -> InputError:
        is_unreadable = problem.startswith(("is no", "does not"))
        return filled.error(row, f"{problem}; if it means never, see {option('never')}" if is_unreadable else problem)

    times = read_times(replace(cells, blame=blame), date_format, only_order=only_order)
    if len(rows) > 1 and times.ticks.min() == times.ticks.max():
        notify(f"all who adopted have the same time in {option('adopted')}, so nobody followed a neighbour")
    return Adoptions(times, filled.for_all(np.arange(len(rows)), absent=-1), np.setdiff1d(network.everyone(), listed))


def _key(text: str) -> Fraction | str:
    """Return a value that is the same for every spelling of a number or a word, such as "1" and "1.0"."""
    number = exact(text)
    return as_word(text) if number is None else number


def _refuse_flags(column: NodeColumn, keys: list[Fraction | str], never_count: int) -> None:
    """Refuse a column that says whether each node adopted, but not when: yes and no, 0 and 1, or 1 and 2.

    `keys` are the values of the cells that do not say never.
    """
    values = set(keys)
    subject = f"in {option('adopted')}, column {column.name!r}"
    whether = "whether each node adopted, but not when; give a column of times"
    if values <= {0, 1, *YES, *NO} and not values <= {0, 1}:
        raise column.frame.origin.error(None, f"{subject} says {whether}")
    is_coded_from_one = values == {1, 2} and len(keys) > max(_FEW_ROWS, never_count)
    if (values == {0, 1} or is_coded_from_one) and column.name != _OWN_HEADING:
        doubt = f"{subject} holds only {'1 and 2' if is_coded_from_one else '0 and 1'}, which seem to say {whether}"
        if_times = f"If they are times, and only an empty cell means never, pass {option('never', '')}"
        raise column.frame.origin.error(None, f"{doubt}. {if_times}")


def _refuse_codes(
    filled: NodeColumn, cells: TimeColumn, date_format: str | None, keys: list[Fraction | str], *, marks_never: bool
) -> None:
    """Refuse a value that is more likely a code for never than a time.

    Among waves 1, 2 and 3, a 0 does not stand apart. It is in doubt if several have it, and nothing else `marks_never`.
    """
    is_own = filled.name == _OWN_HEADING
    row = first_code(cells, date_format, real_times=["0"] if is_own else [])
    is_zero_first = all(isinstance(key, str) or key >= 0 for key in set(keys))
    if row is None and keys.count(Fraction(0)) > 1 and is_zero_first and not marks_never and not is_own:
        row = keys.index(Fraction(0))
    if row is not None:
        if_code, if_time = option("never", cells.texts[row].as_py()), option("never", "")
        raise filled.error(row, f"may be a code for never; pass {if_code} if it is, or {if_time} if it is a time")
