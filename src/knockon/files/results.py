"""Files of match results."""

from collections.abc import Collection
from typing import Unpack

from knockon._data.frame import Frame
from knockon.files.options import FilePath, TableOptions, checked
from knockon.files.source import open_source
from knockon.files.tables import open_table
from knockon.files.tables.header import Expected
from knockon.rankings.matches import LOSER_NAMES, WINNER_NAMES


def read_results(path: FilePath, **options: Unpack[TableOptions]) -> Frame:
    """Read a table of matches, to pass to `rank`. Cells are text, and errors can give their lines.

    `header`, `delimiter`, `decimal`, `encoding` and `sheet` overrule what the content suggests.
    """
    return load_results(path, (), checked(options))


def load_results(path: FilePath, columns: Collection[object], options: TableOptions) -> Frame:
    """`columns` are those that the user named, which helps to find the header."""
    with open_source(path, options.get("encoding")) as source:
        return open_table(source, Expected((*WINNER_NAMES, *LOSER_NAMES), columns), options).frame()
