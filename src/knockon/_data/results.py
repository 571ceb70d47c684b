"""What every result can do: become an Arrow table, a dataframe or a dict."""

import html
import importlib
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array
from knockon._data.facade import Facade
from knockon._data.labels.labels import Labels
from knockon._support.messages import printable

_NOTEBOOK_ROWS = 10
_LARGEST_IN_FULL = 1e15  # beyond it, a float's last digits are noise
_EXACT_WITHIN = 1e-9  # a smaller share of a value is the error of floats, and no margin
_TYPED_DIGITS = 12  # more than anyone types, and too few to show the error of floats

Rounding: TypeAlias = Callable[[Fraction], int]


@dataclass(frozen=True)
class Estimates:
    """A column whose values may each be off by about its margin. Files and programs still get all their digits."""

    values: Array
    margins: Array
    rounding: Rounding = round

    def shown(self, row: int) -> str:
        """Format a row's value with only the digits that its margin justifies.

        They run down to the first digit of the margin, or to its second if the first is 1 or 2.
        """
        value, margin = self.values[row].item(), self.margins[row]
        if not _EXACT_WITHIN * abs(value) < margin < _LARGEST_IN_FULL:
            return "" if math.isnan(value) else shown(value)
        places = max(0, -math.floor(math.log10(margin / 3)))
        return f"{rounded(value, places, self.rounding):.{places}f}"


ResultColumn: TypeAlias = Labels | Array | pa.Array | Estimates


def interval_columns(figures: Iterable[Array], name: str = "mean") -> dict[str, ResultColumn]:
    """Make the columns `name`, "low" and "high" from three arrays: estimates, and the ends of their intervals.

    The ends are shown rounded outward, so that they still cover the interval.
    """
    values, lows, highs = figures
    margins = (highs - lows) / 2
    low, high = Estimates(lows, margins, math.floor), Estimates(highs, margins, math.ceil)
    return {name: Estimates(values, margins), "low": low, "high": high}


class Result(ABC):
    """What every result is: a table with the columns of the matching command. "Never" is null in every form of it."""

    @abstractmethod
    def _columns(self) -> dict[str, ResultColumn]: ...

    @abstractmethod
    def _sentences(self) -> list[str]:
        """Sum up the result in short, full sentences. The first is the answer, and can stand alone."""

    def summary(self) -> str:
        """Sum up the result in a few sentences, on one line. The answer comes first."""
        return " ".join(self._sentences())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary()}>"

    def _repr_html_(self) -> str:
        """Render the first rows and the summary as HTML, for Jupyter."""
        table = self.to_arrow()
        head = _html_row("th", table.column_names)
        body = "".join(_html_row("td", row) for row in first_rows(self, _NOTEBOOK_ROWS))
        caption = self.summary()
        if len(table) > _NOTEBOOK_ROWS:
            caption += f" (the first {_NOTEBOOK_ROWS} of {len(table):,} rows)"
        return f"<table><thead>{head}</thead><tbody>{body}</tbody></table><p>{_html(caption)}</p>"

    def to_arrow(self) -> pa.Table:
        """Return the result as an Arrow table. Labels other than integers or text become text."""
        return pa.table({name: _arrow(column) for name, column in self._columns().items()})

    def to_dict(self) -> dict[str, list[Any]]:
        """Return the result as a dict with a list for each column."""
        return {name: as_list(column) for name, column in self._columns().items()}

    def to_pandas(self) -> Any:
        """Return the result as a pandas DataFrame. Whole numbers stay whole beside nulls."""
        pandas = _library("pandas")
        nullable = {pa.int32(): pandas.Int32Dtype(), pa.int64(): pandas.Int64Dtype()}

        def series(column: ResultColumn) -> object:
            if isinstance(column, Labels):
                return column.array
            array = _arrow(column)
            return array.to_pandas(types_mapper=nullable.get if array.null_count else None)

        return pandas.DataFrame({name: series(column) for name, column in self._columns().items()})

    def to_polars(self) -> Any:
        """Return the result as a Polars DataFrame."""
        return _library("polars").from_arrow(self.to_arrow())


class Counts(Facade[Result | None], Result):
    """A small table that sums up another result. If it goes by round or by group, its record is that result."""

    def __init__(self, sentences: list[str], columns: Mapping[str, ResultColumn], whole: Result | None = None) -> None:
        super().__init__(whole)
        self._summary = sentences
        self._table = columns

    def _columns(self) -> dict[str, ResultColumn]:
        return dict(self._table)

    def _sentences(self) -> list[str]:
        return list(self._summary)


def sentences_of(result: Result) -> list[str]:
    return result._sentences()  # noqa: SLF001


def columns_of(result: Result) -> dict[str, ResultColumn]:
    return result._columns()  # noqa: SLF001


def first_rows(result: Result, count: int) -> Iterable[tuple[str, ...]]:
    """Return the first `count` rows of a result, with each cell formatted for people to read."""

    def cells(column: ResultColumn) -> list[str]:
        top = _arrow(column)[:count].to_pylist()
        if isinstance(column, Estimates):
            return [column.shown(row) for row in range(len(top))]
        return [shown(value) for value in top]

    return zip(*map(cells, columns_of(result).values()), strict=True)


def shown(value: object) -> str:
    """Format a cell for people to read: None as nothing, and a float with at most four decimals or digits."""
    if value is None:
        return ""
    if not isinstance(value, float):
        return printable(str(value))
    if 1 <= abs(value) < _LARGEST_IN_FULL:
        return f"{value:.4f}".rstrip("0").removesuffix(".")
    return f"{value:.4g}"


def figure(number: float, rounding: Rounding = round) -> str:
    """Format a number for a summary, with two decimals or three digits, whichever say more.

    Pass `math.floor` or `math.ceil` to round a bound outward.

    >>> figure(1234.567), figure(0.012345), figure(1200), figure(2.341, math.ceil)
    ('1,234.57', '0.0123', '1,200', '2.35')
    """
    if 0 < abs(number) < 1:
        return f"{rounded(number, 2 - math.floor(math.log10(abs(number))), rounding):.3g}"
    return f"{rounded(number, 2, rounding):,.2f}".rstrip("0").removesuffix(".")


def percent(part: float, whole: float) -> str:
    """Write a part of a whole as a percentage, to the nearest tenth. Only all is 100%, and only none is 0%.

    >>> percent(8, 9), percent(1, 16), percent(2, 4), percent(1, 9999), percent(9998, 9999)
    ('88.9%', '6.3%', '50%', 'under 0.1%', 'over 99.9%')
    """
    if part == whole:
        return "100%"
    tenths = math.floor(1000 * Fraction(str(part)) / Fraction(str(whole)) + Fraction(1, 2))
    if tenths == 0 and part > 0:
        return "under 0.1%"
    if tenths == 1000 and part < whole:
        return "over 99.9%"
    return f"{tenths / 10:g}%"


def exact_percent(share: float) -> str:
    """Write a share that the user gave, such as a model's parameter, as a percentage with all its digits.

    >>> exact_percent(0.07), exact_percent(0.0000005)
    ('7%', '0.00005%')
    """
    return np.format_float_positional(100 * share, _TYPED_DIGITS, fractional=False, trim="-") + "%"


def rounded(number: float, places: int, rounding: Rounding) -> float:
    """Round a number to `places` decimals with the given function, such as `math.floor`.

    A float counts as the shortest decimal that gives it back, so that 0.3 is not rounded down to 0.29.
    """
    return float(rounding(Fraction(str(number)) * 10**places) / 10**places)


def _html_row(tag: str, cells: Iterable[object]) -> str:
    elements = "".join(f"<{tag}>{_html(shown(cell))}</{tag}>" for cell in cells)
    return f"<tr>{elements}</tr>"


def _html(text: str) -> str:
    """Escape text for a notebook."""
    # A notebook typesets what lies between two dollar signs of one element.
    return html.escape(text).replace("$", "<span>$</span>")


def _arrow(column: ResultColumn) -> pa.Array:
    """Convert any kind of result column to an Arrow array, with null for NaN."""
    if isinstance(column, Labels):
        return column.as_text() if isinstance(column.values, np.ndarray) else column.values
    values = column.values if isinstance(column, Estimates) else column
    return pa.array(values, from_pandas=True) if isinstance(values, np.ndarray) else values


def as_list(column: ResultColumn) -> list[Any]:
    values: list[Any] = column.array.tolist() if isinstance(column, Labels) else _arrow(column).to_pylist()
    return values


def _library(name: str) -> ModuleType:
    """Import an optional library, or raise an ImportError that says how to install it."""
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise ImportError(f"this needs {name}: pip install {name}") from error
