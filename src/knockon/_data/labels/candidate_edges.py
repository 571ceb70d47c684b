"""Guessing which columns of a table are the ends of edges, by looking at the edges that they would make."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from statistics import median

from knockon._data.missing import MISSING_WORDS, whole_id

AROUND_A_NAME = " []'\""  # characters to strip from each name in a cell such as ['a', 'b']
_SEPARATORS = ";|\n, "  # those that names are least likely to hold come first
_NOBODY = frozenset(MISSING_WORDS)
_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_WHOLE = re.compile(r"-?\d{1,19}")
_FEW_ROWS = 3  # fewer rows than this are no evidence
_SEVERAL = 6  # labels: more than most scales have, and than two columns share by a fluke
_MOSTLY = 0.75  # the share of nodes that stand at both ends, where each has a few edges
_UNLIKE = 4  # two columns of the same nodes differ in their number of labels by less than this factor
_RARE_LOOPS = 0.02  # the share of self-loops that real edges may have
_SCATTERED = 100  # numbers that lie this far apart are not shared by chance
_TELLING_LOOPS = 7  # where chance would give this many self-loops, it gives none in one table of 1,000


def as_labels(cells: Iterable[object]) -> list[str]:
    """Turn cells into text for comparing: 12.0 becomes "12", and a word for a missing value becomes ""."""
    texts = (whole_id(str(cell)) for cell in cells)
    return ["" if text in _NOBODY else text for text in texts]


def list_separator(sources: Sequence[str], cells: Sequence[str]) -> str | None:
    """Return the character that separates names within the cells, or None if the cells are not lists.

    They count as lists if several hold the character, and most of their parts are among the sources.
    """
    known = set(sources)
    all_sources, all_cells = "".join(sources), "".join(cells)
    for mark in _SEPARATORS:
        if mark in all_sources or mark not in all_cells:
            continue
        lists = [cell for cell in cells if mark in cell]
        parts = {part.strip(AROUND_A_NAME) for cell in lists for part in cell.split(mark)} - {""}
        if len(lists) > 1 and 2 * len(parts & known) > len(parts):
            return mark
    return None


class CandidateEdges:
    """The edges that some columns would make, with tests of whether they look like a real network.

    Each row joins its cell of `sources` to its cell in each of `targets`. The cells come from `as_labels`.
    """

    def __init__(self, sources: Sequence[str], *targets: Sequence[str]) -> None:
        self.pairs = [pair for cells in targets for pair in _pairs(sources, cells)]
        self.rows = sum(map(bool, sources))
        self.sources = set(sources) - {""}
        self.targets = {target for _, target in self.pairs}
        self.nodes = self.sources | self.targets
        self.shared = self.sources & self.targets
        self.loops = sum(source == target for source, target in self.pairs)
        self.repeats = len(self.pairs) - len(set(self.pairs))
        self.edges = len({pair for pair in self.pairs if pair[0] != pair[1]})

    @property
    def is_void(self) -> bool:
        """Tell whether several rows make no real network: only self-loops, or at most two nodes."""
        return len(self.pairs) >= _FEW_ROWS and (not self.edges or len(self.nodes) <= 2)

    @property
    def collapses(self) -> bool:
        """Tell whether at least half of the pairs are repeats or self-loops, and so add no edge."""
        return 2 * self.edges <= len(self.pairs)

    @property
    def has_row_for_each_source(self) -> bool:
        return len(self.sources) == self.rows >= _FEW_ROWS

    @property
    def is_matching(self) -> bool:
        """Tell whether every node is on just one edge, as when a column of ids is joined to a column of their names."""
        return self.has_row_for_each_source and len(self.nodes) == 2 * self.rows

    @property
    def has_like_ends(self) -> bool:
        """Tell whether sources and targets seem to come from one set of nodes.

        They do not where people are joined to things, or where one hub is joined to all the others.
        """
        fewer, more = sorted([len(self.sources), len(self.targets)])
        return len(self.nodes) > 2 and _UNLIKE * len(self.shared) >= fewer and _UNLIKE * fewer >= more

    @property
    def is_close_knit(self) -> bool:
        """Tell whether most nodes stand at both ends of many edges, and yet none is joined to itself."""
        are_at_both_ends = len(self.shared) >= max(_SEVERAL, _MOSTLY * len(self.nodes))
        return are_at_both_ends and not self.loops and len(self.pairs) >= 2 * len(self.nodes)

    @property
    def has_many_loops(self) -> bool:
        return self.loops > _RARE_LOOPS * len(self.pairs)

    @cached_property
    def numbers(self) -> list[int] | None:
        """Return the nodes as integers, or None unless all are whole numbers."""
        return list(map(int, self.nodes)) if self.nodes and all(map(_WHOLE.fullmatch, self.nodes)) else None

    @property
    def is_beyond_chance(self) -> bool:
        """Tell whether the labels that sources and targets share are evidence that both columns hold nodes.

        Any two columns of small numbers share some, but they then also agree in some rows, as the ends of edges do not.
        """
        if self.numbers is None:
            return not all(map(_NUMBER.fullmatch, self.shared))
        if 2 * min(self.numbers) > max(self.numbers):  # counts and scores start near 0
            return True
        if len(self.shared) >= _SEVERAL and median(map(int, self.shared)) > _SCATTERED * len(self.shared):
            return True
        named = Counter(target for _, target in self.pairs)
        loops_by_chance = sum(named[source] for source, _ in self.pairs) / len(self.pairs)
        return not self.loops and loops_by_chance >= _TELLING_LOOPS

    @property
    def may_be_spans(self) -> bool:
        """Tell whether the pairs could be starts and ends, such as years or dates: no pair ends before it starts."""
        are_figures = all(node[0].isdecimal() for node in self.nodes)
        return are_figures and all((len(start), start) <= (len(end), end) for start, end in self.pairs)


def _pairs(sources: Sequence[str], cells: Sequence[str]) -> list[tuple[str, str]]:
    """Pair each source with the name in its cell, or with each name if the cells are lists. Blanks are dropped."""
    pairs = list(zip(sources, cells, strict=True))
    if mark := list_separator(sources, cells):
        pairs = [(source, part.strip(AROUND_A_NAME)) for source, cell in pairs for part in cell.split(mark)]
    return list(filter(all, pairs))
