"""Asking the user, where no guess is clearly the best."""

from collections.abc import Mapping, Sequence

from knockon._support.messages import option, phrased
from knockon.errors import InputError

Keywords = Mapping[str, object]

_SHOWN_ROWS = 5
_SHOWN_COLUMNS = 12
_CELL_WIDTH = 18  # characters, so that several columns fit a terminal


def as_arguments(keywords: Keywords) -> str:
    """Write keywords as the caller would pass them: in Python, or as flags."""
    comma = phrased(in_python=", ", on_command_line=" ")
    return comma.join(option(keyword, value) for keyword, value in keywords.items())


def question(
    doubt: str, readings: Sequence[Keywords], file: str | None, rows: Sequence[Sequence[object]] = (), advice: str = ""
) -> InputError:
    """Make the error that offers some readings, the likeliest first. It shows the first `rows`, if any are given."""
    error = InputError(f"{doubt}; pass {', or '.join(map(as_arguments, readings))}{advice}", file)
    error.readings = [dict(reading) for reading in readings]
    if rows:
        error.add_note(_as_table(rows))
    return error


def _as_table(rows: Sequence[Sequence[object]]) -> str:
    """Set out the first rows under their column numbers."""
    width = min(max(map(len, rows[:_SHOWN_ROWS])), _SHOWN_COLUMNS)
    cells = [[_shortened(str(cell)) for cell in [*row, *[""] * width][:width]] for row in rows[:_SHOWN_ROWS]]
    cells.insert(0, [str(column + 1) for column in range(width)])
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def _shortened(cell: str) -> str:
    cell = " ".join(cell[: 2 * _CELL_WIDTH].split())
    return cell if len(cell) <= _CELL_WIDTH else cell[: _CELL_WIDTH - 3] + "..."
