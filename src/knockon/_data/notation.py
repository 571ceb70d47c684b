"""How a table writes its numbers: which of point and comma marks decimals, and which marks thousands."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, first_true
from knockon._data.decimals import are_plain_decimals
from knockon._data.money import Money, as_money
from knockon._data.origin import Origin
from knockon._support.messages import phrased

_OTHER = {".": ",", ",": "."}
_GROUPED = {mark: rf"^[-+]?[1-9]\d{{0,2}}(\{other}\d{{3}})+(\{mark}\d*)?$" for mark, other in _OTHER.items()}
_WITH_DECIMALS = {
    mark: re.compile(rf"[-+]?(\d{{1,3}}(\{other}\d{{3}})+|\d*)\{mark}\d+%?") for mark, other in _OTHER.items()
}
_GAP = r"[ '\x{a0}\x{202f}]"  # what stands between thousands in French and Swiss tables
_FIGURE = r"^\s*[-+\x{2212}]?[\p{Nd}.,]+([eE][-+]?\d+)?[\s\p{Z}]*(%|/ *\d+)?\s*$"
_FIRST_CELLS = 1000  # nearly always enough to show the mark, which spares a scan of the rest


@dataclass(frozen=True)
class Notation:
    """What is known of how a table writes its numbers, for rewriting them with plain decimal points.

    `mark` is the decimal mark that the user named, if any, and `sample` holds the table's first rows of text. Cells
    that the file stores as numbers need no mark: those of `typed_columns`, and those on a column's `typed_lines`.
    """

    mark: str | None = None
    delimiter: str | None = None
    sample: Sequence[Sequence[str]] = ()
    typed_columns: Collection[int] = ()
    typed_lines: Mapping[int, Array] = field(default_factory=dict)

    def plain(self, cells: pa.ChunkedArray, column: int, origin: Origin) -> pa.ChunkedArray:
        """Rewrite a column's numbers with decimal points, and without a currency or marks for thousands."""
        return self.plain_except(cells, self.typed(column, len(cells), origin), origin)

    def typed(self, column: int, rows: int, origin: Origin) -> Array:
        """Return a mask of the column's rows that the file stores as numbers rather than as text."""
        if column in self.typed_lines:
            return np.isin(origin.all_lines(), self.typed_lines[column])
        return np.full(rows, column in self.typed_columns)

    def plain_except(self, cells: pa.ChunkedArray, typed: Array, origin: Origin) -> pa.ChunkedArray:
        """Rewrite numbers with plain decimal points, but leave alone the cells where the mask `typed` is set."""
        if not pa.types.is_string(cells.type) or typed.all():
            return cells
        if typed.any():
            return pc.if_else(typed, cells, self._rewritten(pc.if_else(typed, "", cells), origin))
        return self._rewritten(cells, origin)

    def _rewritten(self, written: pa.ChunkedArray, origin: Origin) -> pa.ChunkedArray:
        """Find the cells' decimal mark, and rewrite them with points and no marks for thousands.

        A misfit is an error. A cell that is no number stays as it was typed, so that a later message can quote it.
        """
        if self.mark != "," and are_plain_decimals(written) and not _may_be_grouped(written):
            return written
        cells, money = written, None
        is_figure = pc.match_substring_regex(written, _FIGURE)
        if not pc.all(is_figure).as_py():
            money = as_money(written, origin)
            cells = _without_gaps(written if money is None else money.figures)
            is_figure = pc.match_substring_regex(cells, _FIGURE)
            cells = pc.if_else(is_figure, cells, "")
        misfits = {mark: _first_misfit(cells, mark) for mark in _OTHER}
        fitting = [mark for mark, row in misfits.items() if row is None]
        if self.mark:
            mark = self.mark
        elif len(fitting) == 2:
            mark = self._settle_money(money, cells, written, origin) if money else self._settle_doubt(cells, origin)
        elif fitting:
            mark = fitting[0]
        else:
            mark = "."
        row = misfits[mark]
        if row is not None:
            cause = f"{written[row].as_py()!r} is not a number with the decimal mark {mark!r}"
            raise origin.error(row, f"{cause}; write it like 1200 or 0{mark}25")
        plain = pc.replace_substring(pc.replace_substring(cells, _OTHER[mark], ""), ",", ".")
        return pc.if_else(is_figure, plain, written)

    def _settle_money(self, money: Money, cells: pa.ChunkedArray, written: pa.ChunkedArray, origin: Origin) -> str:
        """Choose the decimal mark for sums of money that fit both. Real doubt is an error.

        `cells` are the figures of the sums that are `written`.
        """
        used = [mark for mark in _OTHER if _any_match(cells, re.escape(mark))]
        if not used:
            return "."
        separator, shown = used[0], self._shown_elsewhere
        if len(used) == 1 and money.groups_with(separator, cells):
            if shown != separator:
                return _OTHER[separator]
        elif len(used) == 1 and shown is not None:
            return shown
        row = int(np.argmax(pc.match_substring(cells, separator)))
        subject = f"the {'comma' if separator == ',' else 'point'} in {written[row].as_py()!r}"
        raise origin.error(row, f"{subject} could mark decimals or thousands; {_how_to_choose(',', '.')}")

    def _settle_doubt(self, cells: pa.ChunkedArray, origin: Origin) -> str:
        """Choose the decimal mark for a column that fits both, because each point or comma has three digits after it.

        The other columns and the delimiter decide. A guess gets a notice, and real doubt is an error.
        """
        with_comma = first_true(np.asarray(pc.match_substring(cells, ",")))
        row = first_true(np.asarray(pc.match_substring(cells, "."))) if with_comma is None else with_comma
        if row is None:
            return "."
        example = cells[row].as_py()
        shown = self._shown_elsewhere
        advice = _how_to_choose(",", ".")
        if with_comma is None and self.delimiter == "," and shown != ",":
            return "."
        if shown is not None:
            origin.notify(f"{example} was read with the decimal mark {shown!r}, as other columns are; or {advice}")
            return shown
        if with_comma is not None:
            raise origin.error(row, f"the comma in {example} could mark decimals or thousands; {advice}")
        # Semicolons are the delimiter where the comma marks decimals, and there a point marks thousands.
        suggests_thousands = _suggests_thousands(cells)
        if suggests_thousands and self.delimiter == ";":
            raise origin.error(row, f"the point in {example} could mark decimals or thousands; {advice}")
        if suggests_thousands or self.delimiter == ";":
            origin.notify(f"the point in {example} was taken to mark decimals; for thousands, {_how_to_choose(',')}")
        return "."

    @cached_property
    def _shown_elsewhere(self) -> str | None:
        """Return the decimal mark that the sample's numbers show beyond doubt, or None if they show neither or both."""
        cells = {cell for row in self.sample for cell in row}
        marks = [
            mark
            for mark, other in _OTHER.items()
            if any(_WITH_DECIMALS[mark].fullmatch(cell) and not re.match(_GROUPED[other], cell) for cell in cells)
        ]
        return marks[0] if len(marks) == 1 else None


def _how_to_choose(*marks: str) -> str:
    """Word the advice on how to name one of these decimal marks.

    In Python it points to the reading of the file, since `walk` or `rank` may parse a column long after that.
    """
    return phrased(
        in_python="read the file with " + " or ".join(f"decimal={mark!r}" for mark in marks),
        on_command_line="pass " + " or ".join(f"--decimal {mark!r}" for mark in marks),
    )


def _without_gaps(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Close the gaps between thousands, as in 1 200,5."""
    has_gaps = pc.match_substring_regex(cells, rf"^[-+]?\d{{1,3}}({_GAP}\d{{3}})+([.,]\d*)?$")
    return pc.if_else(has_gaps, pc.replace_substring_regex(cells, _GAP, ""), cells)


def _first_misfit(cells: pa.ChunkedArray, mark: str) -> int | None:
    """Return the index of the first cell whose points and commas cannot be right if `mark` marks decimals, or None."""
    has_other = pc.match_substring(cells, _OTHER[mark])
    is_grouped = pc.match_substring_regex(cells, _GROUPED[mark])
    has_two_marks = pc.greater(pc.count_substring(cells, mark), 1)
    return first_true(np.asarray(pc.or_(pc.and_not(has_other, is_grouped), has_two_marks)))


def _may_be_grouped(cells: pa.ChunkedArray) -> bool:
    """Tell whether the cells hold points that could mark thousands, as in 1.200, to judge by the first cells."""
    return _first_misfit(cells[:_FIRST_CELLS], ",") is None and _any_match(cells, r"\.")


def _suggests_thousands(cells: pa.ChunkedArray) -> bool:
    """Tell whether the points in a column more likely mark thousands than decimals.

    Whoever writes 950 without decimals would not write 1.2 as 1.200, and seldom sets 950 beside 1.234.
    """
    has_padded_decimals = _any_match(cells, r"^[-+]?\d{1,3}$") and _any_match(cells, r"\.\d\d0$")
    has_hundreds = _any_match(cells, r"^[-+]?\d{3}$")
    has_bare_thousands = _any_match(cells, r"^[-+]?\d{4,}$")
    return (has_padded_decimals or has_hundreds) and not has_bare_thousands


def _any_match(cells: pa.ChunkedArray, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(cells, pattern)).as_py())
