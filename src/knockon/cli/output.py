"""Printing: results to stdout or a file; summaries, notices and progress to stderr."""

import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from knockon import _progress
from knockon.errors import Notice, printable

if TYPE_CHECKING:
    import pyarrow as pa

    from knockon._data.results import Result

SHOWN_ROWS = 200


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


@contextmanager
def reporting() -> Iterator[None]:
    """Show every notice as one line, and progress bars if stderr is a terminal."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", Notice)
        warnings.showwarning = lambda message, *_, **__: say(f"note: {message}")
        if sys.stderr.isatty():
            _progress.display.set(_bar)
        yield


@contextmanager
def _bar(title: str, total: float | None) -> Iterator[_progress.Report]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(title), total=total)
        yield lambda done: bar.update(task, completed=done)


def emit(result: "Result", path: Path | None) -> None:
    """Write a result to `path`, or as a table on a terminal, or as CSV; then its summary."""
    from knockon.files.writer import write_delimited, write_table

    table = result.to_arrow()
    if path is not None:
        write_table(table, path)
    elif sys.stdout.isatty():
        _show(table)
    else:
        write_delimited(table, sys.stdout.buffer)
    sys.stdout.flush()
    say(result.summary())


def _show(table: "pa.Table") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    shown = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for field in table.schema:
        shown.add_column(
            Text(printable(field.name)), justify="left" if field.type == "string" else "right", overflow="fold"
        )
    for row in zip(*(column.to_pylist() for column in table.slice(0, SHOWN_ROWS).columns), strict=True):
        shown.add_row(*(Text(_cell(value)) for value in row))
    Console(highlight=False).print(shown)
    if len(table) > SHOWN_ROWS:
        say(f"... and {len(table) - SHOWN_ROWS:,} more rows; pipe the output or pass -o FILE to get them all")


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return re.sub(r"\.?0+$", "", f"{value:.4f}") if 1 <= abs(value) < 1e15 else f"{value:.4g}"
    return "" if value is None else printable(str(value))
