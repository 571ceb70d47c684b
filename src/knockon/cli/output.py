"""Printing: results to stdout or a file; summaries, notices and progress to stderr."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from knockon._language import tr
from knockon._support import progress as _progress
from knockon._support.messages import printable
from knockon.cli.drawing import draw
from knockon.cli.options import OutputOptions
from knockon.cli.paths import GRAPH_EXTENSIONS
from knockon.cli.plain_solve import write_answer
from knockon.cli.streams import say
from knockon.errors import Notice

if TYPE_CHECKING:
    from knockon._data.results import Result

SHOWN_ROWS = 200  # on a terminal, where more would only scroll away


@contextmanager
def reporting() -> Iterator[None]:
    """Send notices, lines about what was read, and progress bars to stderr, for the length of a `with` block.

    Each notice is shown once, as one line. Bars are shown only on a terminal.
    """
    with warnings.catch_warnings(), _progress.announcing(say):
        warnings.simplefilter("once", Notice)
        warnings.showwarning = _show_notice
        if sys.stderr.isatty():
            _progress.display.set(_bar)
        yield


def _show_notice(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    # The libraries' own warnings are for programmers, who ask for them with -W or PYTHONWARNINGS.
    if issubclass(category, Notice) or sys.warnoptions:
        say(tr("note: {}", message))


@contextmanager
def _bar(title: str, total: float | None) -> Iterator[_progress.Report]:
    """Show a progress bar on stderr, and yield a function to call with the amount done so far."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(title), total=total)
        yield lambda done: bar.update(task, completed=done)


def emit(
    result: "Result",
    output: OutputOptions,
    *,
    table: "Result | None" = None,
    story: str | None = None,
    pictured: "Result | None" = None,
) -> None:
    """Write the files that were asked for, print the result, and end with its summary.

    `table` takes the place of the result's own table, and `pictured` of its picture. The table is printed unless it
    goes to a file, or there is a `story` to print instead.
    """
    from knockon._data.results import sentences_of
    from knockon.files.writers.table import check_table, write_delimited, write_table

    printed = table or result
    rows = cache(printed.to_arrow)
    if output.plot is not None:
        if output.table_file is not None:  # a table that is refused leaves no picture behind
            check_table(rows(), output.table_file)
        draw(result if pictured is None else pictured, output.plot, output.hide_names)
    is_written = output.table_file is not None
    if output.table_file is not None and output.table_file.suffix.lower() in GRAPH_EXTENSIONS:
        from knockon.files.writers.graph import write_graph

        write_graph(result, output.table_file)
        is_written = table is None  # a graph holds only the result's own table
    elif output.table_file is not None:
        write_table(rows(), output.table_file)
    if story is not None:
        tell(story)
    elif not is_written and sys.stdout.isatty():
        _show_on_terminal(printed)
    elif not is_written:
        write_delimited(rows(), sys.stdout.buffer)
    sys.stdout.flush()
    for line in sentences_of(printed):
        say(line)


def tell(story: str) -> None:
    """Print text on stdout, as UTF-8 in any locale."""
    write_answer(memoryview(story.encode(errors="replace")))


def _show_on_terminal(result: "Result") -> None:
    """Print the first rows of a result as an aligned table, and say how many more there are."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from knockon._data.results import first_rows

    table = result.to_arrow()
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for field in table.schema:
        heading = Text(printable(field.name))
        grid.add_column(heading, justify="left" if field.type == "string" else "right", overflow="fold")
    for row in first_rows(result, SHOWN_ROWS):
        grid.add_row(*map(Text, row))
    Console(highlight=False).print(grid)
    if len(table) > SHOWN_ROWS:
        say(f"... and {len(table) - SHOWN_ROWS:,} more rows; pipe the output or pass -o FILE to get them all")
