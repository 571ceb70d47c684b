"""Edges as they were listed, making them from columns of ends, and advice on reading them differently."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from knockon._data.arrays import Array, Ids, first_true
from knockon._data.columns import Column
from knockon._data.decimals import Decimals, parse_decimals
from knockon._data.labels.interning import BLANK
from knockon._data.labels.labels import Labels
from knockon._data.origin import Origin
from knockon._support.messages import counted, option, phrased
from knockon.networks.building.timing import ContactTimes, TimeCells


@dataclass(frozen=True)
class Edges:
    """Edges as they were listed, repeats and self-loops included. In a survey, they `are_nominations`."""

    labels: Labels
    sources: Ids
    targets: Ids
    weights: Decimals | None = None
    directed: bool = False
    origin: Origin = field(default_factory=Origin)
    times: ContactTimes | None = None
    are_nominations: bool = False

    def count_returned(self) -> tuple[int, int]:
        """Return how many of the distinct edges are also listed the other way, and how many there are in all."""
        is_tie = self.sources != self.targets
        sources, targets = self.sources[is_tie].astype(np.int64), self.targets[is_tie].astype(np.int64)
        distinct = np.unique(sources * len(self.labels) + targets)
        return int(np.isin(distinct, targets * len(self.labels) + sources).sum()), len(distinct)

    def take(self, rows: Array) -> "Edges":
        weights = None if self.weights is None else self.weights.take(rows)
        times = None if self.times is None else self.times.take(rows)
        return replace(self, sources=self.sources[rows], targets=self.targets[rows], weights=weights, times=times)

    def reversed(self) -> "Edges":
        if not self.directed:
            # A graph object brings its own direction, so not every constructor has the keyword.
            advice = phrased(
                in_python=f"a list of edges takes {option('directed', True)}",
                on_command_line=f"see {option('directed')}",
            )
            cause = f"{option('reverse', True)} turns directed edges around, but these are undirected"
            raise self.origin.error(None, f"{cause}; {advice}")
        return replace(self, sources=self.targets, targets=self.sources)

    def with_arrows(self, one_way: Array, *, keep_directed: bool = False) -> "Edges":
        """Make the edges marked `one_way` directed, and each of the others a pair of opposite directed edges.

        If none is marked, the edges all stay undirected, unless `keep_directed`.
        """
        if not one_way.any() and not keep_directed:
            return replace(self, directed=False)
        two_way = np.flatnonzero(~one_way & (self.sources != self.targets))
        listed = len(one_way)
        doubled = self.take(np.concatenate([np.arange(listed), two_way]))
        doubled.sources[listed:] = self.targets[two_way]
        doubled.targets[listed:] = self.sources[two_way]
        return replace(doubled, directed=True)


def join_ends(
    labels: Labels,
    ends: Sequence[Ids],
    weights: Column | None,
    origin: Origin,
    *,
    times: TimeCells | None = None,
    expects_blanks: bool = False,
) -> Edges:
    """Make undirected edges from each row's first end to each of its other ends.

    A BLANK end makes no edge, and gets a notice unless the caller `expects_blanks`.
    """
    sources, targets, of_rows = ends[0], ends[1], origin
    if len(ends) > 2 or has_blanks(ends):
        if not expects_blanks:
            _report_blanks(ends, origin)
        rows, columns = np.nonzero(_are_whole(ends))
        sources, targets, of_rows = ends[0][rows], np.stack(ends[1:])[columns, rows], origin.subset(rows)
        weights = None if weights is None else weights.take(rows)
        parsed_times = None if times is None else times.read_rows(rows, ends[0] != BLANK)
    else:
        parsed_times = None if times is None else times.read()
    parsed = None if weights is None else parse_decimals(weights, "weight", of_rows)
    return Edges(labels, sources, targets, parsed, origin=origin, times=parsed_times)


def rows_with_times(ends: Sequence[Ids], times: TimeCells) -> Array | None:
    """Return the rows that are left without those whose time is marked as missing, or None if that is all of them."""
    is_skipped = times.without_time(makes_edge=np.asarray(_are_whole(ends).any(axis=1)))
    return np.flatnonzero(~is_skipped) if is_skipped.any() else None


def has_blanks(ends: Sequence[Ids]) -> bool:
    return any(column.min(initial=0) == BLANK for column in ends)


def whole_rows(ends: Sequence[Ids]) -> Array:
    """Return the row that each edge of `join_ends` comes from. Blank ends make none."""
    return np.nonzero(_are_whole(ends))[0]


def _are_whole(ends: Sequence[Ids]) -> Array:
    """Tell, for each row and each column of targets, whether both ends name somebody."""
    return np.column_stack([(ends[0] != BLANK) & (targets != BLANK) for targets in ends[1:]])


def _report_blanks(ends: Sequence[Ids], origin: Origin) -> None:
    blanks = np.sum([column == BLANK for column in ends], axis=0)
    row = first_true(blanks > 0)
    if row is not None:
        count = int(blanks.sum())
        first = "the first " if count > 1 else ""
        where = f", {first}on {origin.place(row)}" if origin.numbered else ""
        cells_name = counted(count, "cell names", "cells name")
        origin.notify(f"{cells_name} nobody{where}; such a cell makes no edge, but the rest of its row is kept")


def in_call(arguments: str, constructor: str | None) -> str:
    """Add " in <constructor>" to advice about arguments. With None, as for a file's reader, add nothing.

    `spread` and its like take a graph or a table as it is, but have none of the constructors' keywords, so the advice
    must say where to pass them.
    """
    return f"{arguments} in {constructor}" if constructor else arguments


def unused_values(whose: str, constructor: str | None = None) -> str:
    """Word the notice that values which could be weights were not used, where they have no name to ask by."""
    argument = phrased(in_python=option("weight", True), on_command_line=option("weight", "weight"))
    return f"{whose} values were not used; pass {in_call(argument, constructor)} to use them"
