"""Where each row of input came from, for errors and notices."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from knockon._data.arrays import Array
from knockon.errors import InputError, notify


@dataclass(frozen=True)
class Origin:
    """The file and the line that each row came from, so that a message can point to it.

    `lines` holds the line numbers, as consecutive ranges or arrays. Rows from memory are numbered from 0 instead.
    """

    source: str | None = None
    lines: Sequence[range | Array] = ()
    numbered: bool = True
    unit: str = "line"  # or what else `lines` counts in that file

    def line(self, row: int) -> int | None:
        """Return the row's line in its file, or its number before `subset` left others out; or else None."""
        for run in self.lines:
            if row < len(run):
                return int(run[row])
            row -= len(run)
        return None

    def place(self, row: int) -> str:
        """Name a row for a message, as "line 7" or "row 6"."""
        line = self.line(row)
        if self.source:
            return f"{self.unit} {line}"
        return f"row {line or row}"

    def all_lines(self) -> Array:
        """Return the line of every row, as one array."""
        runs = [np.arange(run.start, run.stop) if isinstance(run, range) else run for run in self.lines]
        return np.concatenate(runs) if runs else np.arange(0)

    def without_first(self) -> "Origin":
        """Return the origin of every row but the first. Unlike `subset`, this expands no range into an array."""
        first, *others = (run for run in self.lines if len(run))
        return replace(self, lines=[first[1:], *others])

    def subset(self, rows: Array) -> "Origin":
        """Return the origin of a table that keeps only these rows."""
        lines = self.all_lines()[rows] if self.lines else rows
        return replace(self, lines=[lines])

    def error(self, row: int | None, cause: str) -> InputError:
        """Make an error that points to one row, or to the whole input if `row` is None."""
        if row is None or not self.numbered:
            return InputError(cause, self.source)
        if not self.source:
            return InputError(cause, self.place(row))
        if self.unit != "line":
            return InputError(f"in {self.place(row)}, {cause}", self.source)
        return InputError(cause, self.source, self.line(row))

    def notify(self, message: str) -> None:
        notify(message, self.source)


UNNUMBERED = Origin(numbered=False)  # for input whose order means nothing to the user, such as a graph's edges
