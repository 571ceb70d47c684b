"""Where each row of input came from, for errors and notices."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Array
from knockon.errors import InputError, notify


@dataclass(frozen=True)
class Origin:
    """`lines` holds each row's line in `source`, in runs. Rows from memory are numbered from 0 instead."""

    source: str | None = None
    lines: Sequence[range | Array] = ()
    numbered: bool = True

    def line(self, row: int) -> int | None:
        for run in self.lines:
            if row < len(run):
                return int(run[row])
            row -= len(run)
        return None

    def place(self, row: int) -> str:
        return f"line {self.line(row)}" if self.source else f"row {self.line(row) or row}"

    def subset(self, rows: Array) -> "Origin":
        """The origin of these rows alone."""
        lines = np.concatenate(self.lines)[rows] if self.lines else rows
        return Origin(self.source, [lines], self.numbered)

    def error(self, row: int | None, cause: str) -> InputError:
        if row is None or not self.numbered:
            return InputError(cause, self.source)
        return InputError(cause, self.source, self.line(row)) if self.source else InputError(cause, self.place(row))

    def notify(self, message: str) -> None:
        notify(message, self.source)


UNNUMBERED = Origin(numbered=False)
