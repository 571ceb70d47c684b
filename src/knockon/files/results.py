"""Files of match results."""

from typing import Unpack

from knockon._data.columns import name_key
from knockon._data.frame import MatchTable
from knockon._guessing.header import Expected
from knockon.files.io.options import FilePath, NamedColumns, TableOptions
from knockon.files.io.source import open_source
from knockon.files.tables.opening import open_table
from knockon.rankings.matches import LOSER_NAMES, WINNER_NAMES

_USUAL_NAMES = (*WINNER_NAMES, *LOSER_NAMES, "home", "away", "round", "stage", "date", "score", "result")


def read_results(path: FilePath, **options: Unpack[TableOptions]) -> MatchTable:
    """Read a table of matches, to pass to `rank`.

    Parameters
    ----------
    path
        A text table, a workbook, Parquet or JSON, which may be compressed. "-" stands for stdin.
    **options
        `header`, `delimiter`, `decimal`, `encoding` and `sheet`, as in `read_network`.

    Notes
    -----
    It takes time linear in the size of the file.

    Examples
    --------
    >>> read_results("examples/cup.csv")
    <table of round, winner, loser>
    """
    file = NamedColumns.of(path)
    with open_source(file.path, options) as source:
        return MatchTable(open_table(source, Expected(_USUAL_NAMES, file.columns, _heads_winners)).frame())


def _heads_winners(row: list[str]) -> bool:
    """Tell whether a row heads a column of winners and two sides, whose own headings may be any words."""
    return len(row) > 2 and any(name_key(cell) in WINNER_NAMES for cell in row)
