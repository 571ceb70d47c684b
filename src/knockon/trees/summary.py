"""The result of a walk, in a few plain sentences."""

import numpy as np

from knockon._data.arrays import Array
from knockon._data.results import shown
from knockon._support.messages import counted
from knockon.trees.record import TotalColumn, WalkRecord

_SURE_DIGITS = 15  # a float gives back any decimal of this length


def sentences(walk: WalkRecord) -> list[str]:
    """Say where each total is largest, and then what the table's rows are."""
    if not len(walk.rows):
        return ["The tree has no nodes." if walk.arrivals is None else "Nothing arrives."]
    if walk.arrivals is not None:
        return _about_arrivals(walk)
    said = [sentence for column in walk.total_columns.values() for sentence in _about_column(walk, column)]
    nodes = counted(len(walk.tree), "node")
    if len(walk.rows) == len(walk.tree):
        return [*said, f"The tree has {nodes}."]
    return [*said, f"The tree has {nodes}, and the table lists its {counted(len(walk.rows), 'tip')}."]


def _about_arrivals(walk: WalkRecord) -> list[str]:
    """Say which arrival passes most, and how many pass nothing."""
    totals = walk.main.totals
    if len(totals) == 1:
        return ["There is only 1 arrival, so it passes nothing on its way from the root."]
    if not totals.any():
        return [f"None of the {len(totals):,} arrivals passes anything on its way from the root."]
    row = int(totals.argmax())
    most = "the most earlier arrivals" if walk.main.is_count else "the greatest weight of earlier arrivals"
    answer = (
        f"The arrival at {_name(walk, row)} passes {most} on its way from the root: {_figure(walk.main, totals[row])}"
    )
    idle = counted(int(np.count_nonzero(totals == 0)), "passes", "pass")
    return [f"{answer}{_ties(totals, row)}.", f"Of the {len(totals):,} arrivals, {idle} nothing."]


def _about_column(walk: WalkRecord, column: TotalColumn) -> list[str]:
    """Say which path or branch has a column's largest total.

    A product gets its smallest too, since one of chances is always largest at a root.
    """
    totals = walk.in_rows(column.totals)
    place = "The branch that starts at" if column.kind == "subtree" else "The path from the root to"
    extremes = {_largest(column): int(totals.argmax())}
    if column.kind == "product" and totals.min() < totals.max():
        extremes[f"the smallest product of {column.source!r}"] = int(totals.argmin())
    return [
        f"{place} {_name(walk, row)} has {extreme}: {_figure(column, totals[row])}{_ties(totals, row)}."
        for extreme, row in extremes.items()
    ]


def _largest(column: TotalColumn) -> str:
    """Name the largest of a column's totals by what they measure."""
    if column.source is None:
        return "the most marks" if column.is_count else "the greatest weight of marks"
    if column.source == "count" and column.is_count:
        return "the most nodes"
    return f"the largest {'product' if column.kind == 'product' else 'total'} of {column.source!r}"


def _name(walk: WalkRecord, row: int) -> str:
    """Quote a row's node. A number is quoted too, so that it is not taken for an amount."""
    return repr(str(walk.labels[row]))


def _figure(column: TotalColumn, total: np.number) -> str:
    """Write a sum in full, since it is exact, and a product as the terminal's table does."""
    if column.kind == "product":
        return shown(total.item())
    return f"{total:,}" if isinstance(total, np.integer) else f"{total:,.{_SURE_DIGITS}g}"


def _ties(totals: Array, row: int) -> str:
    """Return a clause that counts the other rows with this row's total, or "" if there are none."""
    others = int(np.count_nonzero(totals == totals[row])) - 1
    return f", level with {counted(others, 'other')}" if others > 0 else ""
