"""Printing: results to stdout or a file; summaries, notices and progress to stderr."""

import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from knockon import _progress
from knockon._wording import printable
from knockon.cli.options import typed_label
from knockon.cli.plain_solve import write_answer
from knockon.cli.streams import say
from knockon.errors import Notice

if TYPE_CHECKING:
    import pyarrow as pa

    from knockon._data.results import Result

SHOWN_ROWS = 200


@contextmanager
def reporting() -> Iterator[None]:
    """Show every notice as one line, and progress bars if stderr is a terminal."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", Notice)
        warnings.showwarning = _show_notice
        if sys.stderr.isatty():
            _progress.display.set(_bar)
        yield


def _show_notice(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    # The libraries' own warnings are for programmers, who ask for them with -W or PYTHONWARNINGS.
    if issubclass(category, Notice) or sys.warnoptions:
        say(f"note: {message}")


@contextmanager
def _bar(title: str, total: float | None) -> Iterator[_progress.Report]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(title), total=total)
        yield lambda done: bar.update(task, completed=done)


def emit(result: "Result", flags: Mapping[str, Any], table_of: "Result | None" = None) -> None:
    """Write what the options ask for, then the summary. The table is that of `table_of`, if given.

    It goes to the output file; else, unless an explanation takes its place, to the terminal or as CSV.
    """
    from knockon.files.writer import write_delimited, write_table

    explain = getattr(result, "why", None)
    story = None if flags.get("why") is None or explain is None else explain(typed_label(flags["why"]))
    if flags.get("plot"):
        from knockon.plots.drawing import save_plot

        save_plot(result, flags["plot"])
    if flags["output"] is not None:
        write_table((table_of or result).to_arrow(), flags["output"])
    if story is not None:
        tell(story)
    elif flags["output"] is None and sys.stdout.isatty():
        _show((table_of or result).to_arrow())
    elif flags["output"] is None:
        write_delimited((table_of or result).to_arrow(), sys.stdout.buffer)
    sys.stdout.flush()
    say(result.summary())


def tell(story: str) -> None:
    write_answer(memoryview(story.encode(errors="replace")))


def _show(table: "pa.Table") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from knockon._data.results import shown

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for field in table.schema:
        grid.add_column(
            Text(printable(field.name)), justify="left" if field.type == "string" else "right", overflow="fold"
        )
    for row in zip(*(column.to_pylist() for column in table.slice(0, SHOWN_ROWS).columns), strict=True):
        grid.add_row(*(Text(shown(value)) for value in row))
    Console(highlight=False).print(grid)
    if len(table) > SHOWN_ROWS:
        say(f"... and {len(table) - SHOWN_ROWS:,} more rows; pipe the output or pass -o FILE to get them all")
