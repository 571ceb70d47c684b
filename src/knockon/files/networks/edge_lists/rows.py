"""The rows of an edge table that make edges, and the cells that name several nodes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, Ids
from knockon._data.filtering import RowCondition, kept_rows
from knockon._data.frame import Frame
from knockon._data.origin import Origin
from knockon._data.times.column import TimeColumn
from knockon._guessing.lists import AROUND_A_NAME
from knockon.files.networks.request import Request
from knockon.files.tables.table import Table
from knockon.networks.building.columns import EdgeColumns
from knockon.networks.building.edges import rows_with_times
from knockon.networks.building.timing import TimeCells


@dataclass(frozen=True)
class EdgeRows:
    """The rows of an edge table, column by column.

    `ends` holds the sources and then the targets. `cells` holds any other columns that were asked for, as text, by
    their index in the table.
    """

    ends: list[pa.ChunkedArray]
    times: TimeCells | None
    cells: dict[int, pa.ChunkedArray]
    origin: Origin

    @classmethod
    def read(cls, table: Table, request: Request, chosen: EdgeColumns, others: Sequence[int | None]) -> "EdgeRows":
        """Read the chosen ends and times from a table, and the `others`.

        With conditions to test, every column is read.
        """
        wanted = range(len(table.names)) if request.where else [column for column in others if column is not None]
        compact = (*chosen.ends, *chosen.times)
        columns, origin = table.read([*compact, *wanted], labels=len(compact))
        time_columns = [
            TimeColumn(cells, origin, table.names[at], table.notation, at, table.time_units.get(at))
            for at, cells in zip(chosen.times, columns[len(chosen.ends) : len(compact)], strict=True)
        ]
        times = TimeCells(time_columns, request.timing, request.missing) if time_columns else None
        cells = dict(zip(wanted, columns[len(compact) :], strict=True))
        return cls(columns[: len(chosen.ends)], times, cells, origin)

    def without_first(self) -> "EdgeRows":
        return self._changed(lambda column: column[1:], self.origin.without_first())

    def take(self, rows: Array) -> "EdgeRows":
        return self._changed(lambda column: column.take(rows), self.origin.subset(rows))

    def _changed(self, change: Callable[[pa.ChunkedArray], pa.ChunkedArray], origin: Origin) -> "EdgeRows":
        """Return new rows with `change` applied to every column."""
        cells = {at: change(column) for at, column in self.cells.items()}
        times = self.times
        if times is not None:
            changed = [replace(column, cells=change(column.cells), origin=origin) for column in times.columns]
            times = replace(times, columns=changed)
        return EdgeRows(list(map(change, self.ends)), times, cells, origin)

    def split(self, mark: str) -> "EdgeRows":
        """Split each target cell at `mark`, and return rows with one name each."""
        cells = [column.cast(pa.string()) for column in self.ends[1:]]
        lists = pc.split_pattern(pc.binary_join_element_wise(*cells, mark), mark)
        rows = self.take(np.asarray(pc.list_parent_indices(lists)))
        return replace(rows, ends=[rows.ends[0], pc.utf8_trim(pc.list_flatten(lists), AROUND_A_NAME)])

    def with_times(self, ids: list[Ids]) -> tuple["EdgeRows", list[Ids]]:
        """Return the rows whose time is not marked as missing, and the same rows of each column of `ids`."""
        kept = None if self.times is None else rows_with_times(ids, self.times)
        return (self, ids) if kept is None else (self.take(kept), [column[kept] for column in ids])

    def meeting(self, where: list[RowCondition], table: Table, ids: list[Ids]) -> tuple["EdgeRows", list[Ids]]:
        """Return the rows that meet the conditions, and the same rows of each column of `ids`."""
        if not where:
            return self, ids
        frame = Frame(table.names, list(self.cells.values()), table.has_header, self.origin, table.notation)
        kept = kept_rows(frame, where)
        settled = self if self.times is None else replace(self, times=self.times.with_shown_format())
        return settled.take(kept), [column[kept] for column in ids]
