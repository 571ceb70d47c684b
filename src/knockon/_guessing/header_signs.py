"""The signs for and against a table's first row being its header. Each gives points, as scoring.py explains."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest

from knockon._guessing.cells import form_of, is_date_or_clock, is_numeral
from knockon._guessing.nobody import may_be_nobody
from knockon._guessing.scoring import Sign
from knockon._guessing.vocabulary import heading_words, is_heading_word

_YEAR = re.compile(r"(19|20)\d\d")
_MOST_COLUMNS = 40  # that are looked at
_MOSTLY = 0.9  # of a column's cells
_WORDY_SAMPLE = 20  # rows that show whether the data reads like headings too


class TopRow:
    """A `row` above the `body` of a table. It `is_expected` if the reader knows it as a header of its kind."""

    def __init__(self, row: list[str], body: Sequence[list[str]], is_expected: bool) -> None:
        self.row = row
        self.body = body
        self.is_expected = is_expected

    @cached_property
    def columns(self) -> list[tuple[str, list[str]]]:
        """Each of the row's filled cells, with those below it that have a value."""
        below = zip_longest(*(cells[:_MOST_COLUMNS] for cells in self.body), fillvalue="")
        pairs = zip(self.row, below, strict=False)
        return [(top, [cell for cell in cells if not may_be_nobody(cell)]) for top, cells in pairs if top]

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each cell occurs in the body."""
        return Counter(cell for _, cells in self.columns for cell in cells)

    @cached_property
    def numbers_columns(self) -> bool:
        """Whether it is the 0, 1, 2 that pandas gives to columns without names, above a column that is no numbers."""
        cells = self.row[not is_numeral(self.row[0]) :]
        has_other_cells = any(below and not any(map(is_numeral, below)) for _, below in self.columns)
        return cells == [str(at) for at in range(len(cells))] and len(cells) > 1 and has_other_cells

    @cached_property
    def heads_years(self) -> bool:
        """Whether its numbers are years, above other numbers."""
        numbered = [(top, cells) for top, cells in self.columns if is_numeral(top)]
        are_years = all(_YEAR.fullmatch(top) and not any(map(_YEAR.fullmatch, cells)) for top, cells in numbered)
        return len(numbered) > 1 and are_years and not any(map(is_numeral, self.row[:2]))

    @cached_property
    def heads_matrix(self) -> bool:
        """Whether it has an empty corner above the rows' names, or no corner and those same names."""
        firsts = [cells[0] for cells in self.body]
        has_corner = not self.row[0] and len(self.row) > 2 and all(self.row[1:]) and all(firsts)
        is_one_short = {*map(len, self.body)} == {len(self.row) + 1}
        return has_corner or (len(self.row) > 1 and is_one_short and self.row[: len(firsts)] == firsts)


def most_rows_are_data(top: TopRow) -> float:
    return -2


def corner(top: TopRow) -> float:
    """It heads a matrix, or a first column of row numbers."""
    return 30 * top.heads_matrix


def column_numbers(top: TopRow) -> float:
    """It counts the columns. Two cells, 0 and 1, could as well be the first edge."""
    return top.numbers_columns * (25 if len(top.row) > 2 else 6)


def expected(top: TopRow) -> float:
    return 10 * top.is_expected


def figures(top: TopRow) -> float:
    """It holds a number or a date, as headings do only if they count the columns or are years."""
    if top.numbers_columns:
        return 0
    if top.heads_years:
        return 6
    return -12 * any(is_numeral(cell) or is_date_or_clock(cell) for cell in top.row)


def words_over_figures(top: TopRow) -> float:
    """A word stands above a column of numbers or dates."""
    count = sum(_are_figures(cells) and not _is_figure(own) and not may_be_nobody(own) for own, cells in top.columns)
    return min(count, 1) * 6 + min(count, 2)


def _is_figure(cell: str) -> bool:
    return is_numeral(cell) or is_date_or_clock(cell)


def _are_figures(cells: list[str]) -> bool:
    return sum(map(_is_figure, cells)) >= _MOSTLY * len(cells) > 0


def usual_words(top: TopRow) -> float:
    """Its cells read like headings, as "Person A" and "fromNodeId" do, and those below do not."""
    sample = top.body[:_WORDY_SAMPLE]
    below = sum(map(_wordy_share, sample)) / max(len(sample), 1)
    return 0 if _are_serial_labels(top.row) else 6 * max(_wordy_share(top.row) - 1.5 * below, 0)


def reads_like_headings(row: list[str]) -> bool:
    return 2 * _wordy_share(row) > 1


def _wordy_share(row: list[str]) -> float:
    def is_heading(cell: str) -> bool:
        words = [word for word in heading_words(cell) if not word.isdecimal()]
        long_words = [word for word in words if len(word) > 1] or words * cell[-1:].isdigit()  # as in V1
        return 2 * sum(map(is_heading_word, long_words)) >= len(long_words) > 0

    cells = row[:_MOST_COLUMNS]
    return 1 if [cell.lower() for cell in row[:2]] == ["u", "v"] else sum(map(is_heading, cells)) / len(cells)


def _are_serial_labels(row: list[str]) -> bool:
    """Tell whether a row starts with numbered nodes, such as user_17 and user_42. Columns count from 0 or 1."""
    serials = [re.fullmatch(r"(\D+)(\d{1,18})", cell) for cell in row[:2]]
    stems = {serial[1] if serial else None for serial in serials}
    return len(stems) == 1 and any(serial and int(serial[2]) > len(row) for serial in serials)


def other_form(top: TopRow) -> float:
    """Its cells are written unlike any below them, where those are written alike. To match them speaks against it."""
    points = 0.0
    for own, cells in top.columns:
        if not cells or _are_figures(cells) or may_be_nobody(own):
            continue
        forms = Counter(map(form_of, set(cells)))
        lengths = set(map(len, cells))
        is_of_other_length = len(own) > 2 * max(lengths) or (len(lengths) == 1 and len(own) not in lengths)
        if form_of(own) not in forms:
            points += min(math.log((forms.total() + 1) / (len(forms) + 1)), 3)
        elif is_of_other_length:
            points += min(math.log((forms.total() + 1) / 2), 2)
        elif re.search(r"[9@ ]", form_of(own)):
            points -= 1
    return points


def recurring(top: TopRow) -> float:
    """A cell of it occurs again below. If none does, that counts for as much as other labels seldom occur just once."""
    if any(own in cells for own, cells in top.columns):
        return -12
    again = sum(own in top.counts and not may_be_nobody(own) for own, _ in top.columns)
    if again:
        return -6 * again * (1 if len(top.row) > 2 else 3)
    points = 0.0
    for own, cells in top.columns:
        if cells and not _are_figures(cells) and not may_be_nobody(own):
            once = sum(top.counts[cell] == 1 for cell in cells)
            points += min(math.log((len(cells) + 1) / (once + 1)), 2.5)
    return points


def above_row_names(top: TopRow) -> float:
    """It is one cell short, as R writes it, and the rows do not end in a weight that it could lack."""
    is_one_short = {*map(len, top.body)} == {len(top.row) + 1}
    return 5 * (is_one_short and not any(is_numeral(cells[-1]) for cells in top.body))


SIGNS: list[Sign[TopRow]] = [
    most_rows_are_data,
    corner,
    column_numbers,
    expected,
    figures,
    words_over_figures,
    usual_words,
    other_form,
    recurring,
    above_row_names,
]
