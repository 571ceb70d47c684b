"""Dates without their time of day, as people write them.

Dates in digits must all fit one format, since only the whole column shows whether the day or the month comes first.
Dates with the name of a month are left to dateutil.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

import numpy as np
from dateutil import parser
from dateutil.relativedelta import relativedelta

from knockon._data.times.column import Distinct
from knockon._support.messages import option

_YEAR_FIRST = ("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%Y年%m月%d日")
_YEAR_LAST = (
    *("%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y"),
    *("%d/%m/%y", "%m/%d/%y", "%d-%m-%y", "%m-%d-%y", "%d.%m.%y"),
)
_POINTED_MONTH_FIRST = ("%m.%d.%Y",)  # so rare that it is no rival to the day first
_MONTHS = ("%Y-%m", "%Y/%m", "%m/%Y", "%m-%Y", "%m.%Y", "%Ym%m")
_SHORT_YEAR_FIRST = ("%y/%m/%d", "%y-%m-%d", "%y.%m.%d")
_LAST_SHORT_YEAR = 2049  # the latest that the last of a column's two-digit years is taken to be
_NAMES = parser.parserinfo()
_WORD = re.compile(r"[^\W\d_]+")
# dateutil takes what a text leaves out from a default, so two that differ in every part show what is missing.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 2)


@dataclass(frozen=True)
class Calendar:
    """The date that each distinct text stands for, and how the texts were written."""

    dates: list[datetime]
    date_format: str | None
    are_months: bool
    has_short_years: bool


def read_calendar(distinct: Distinct, date_format: str | None) -> Calendar:
    """Read dates in this format, or else in the one that they all show. A doubt about it is an error."""
    if date_format is not None:
        return _in_given_format(distinct, date_format)
    texts = list(map(_without_weekday, distinct.texts))
    if _names_a_month(texts[0]):
        return _in_words(distinct, texts)
    readings = {name: _leading(texts, partial(_strictly, name)) for name in (*_YEAR_FIRST, *_YEAR_LAST, *_MONTHS)}
    if all(len(dates) < len(texts) for dates in readings.values()):
        readings |= {name: _leading(texts, partial(_strictly, name)) for name in _POINTED_MONTH_FIRST}
    _require_all(distinct, max(readings.values(), key=len))
    fitting = [_calendar(dates, name) for name, dates in readings.items() if len(dates) == len(texts)]
    _refuse_day_or_month(distinct, fitting)
    if fitting[0].has_short_years:
        _refuse_year_first(distinct, texts, fitting[0])
    return fitting[0]


def fits(text: str, date_format: str) -> bool:
    return bool(_leading([text], partial(_as_given, date_format)))


def _in_given_format(distinct: Distinct, date_format: str) -> Calendar:
    dates = _leading(distinct.texts, partial(_as_given, date_format))
    if len(dates) < len(distinct.texts):
        raise distinct.error(len(dates), f"does not fit {option('date_format', date_format)}")
    return _calendar(dates, date_format)


def _as_given(date_format: str, text: str) -> datetime:
    """Parse one text. A date in digits alone gets back the leading zero that it lost when it was stored as a number."""
    digits = text.removesuffix(".0")
    if digits.isdecimal() and re.fullmatch(r"(%[dmyYHMS])+", date_format):
        text = digits.zfill(len(_DEFAULTS[0].strftime(date_format)))
    return _strictly(date_format, text)


def _strictly(date_format: str, text: str) -> datetime:
    return datetime.strptime(text, date_format)


def _in_words(distinct: Distinct, texts: list[str]) -> Calendar:
    dates = _leading(texts, _with_month_name)
    _require_all(distinct, dates)
    are_months = all(map(_lacks_day, texts))
    has_short_years = not any(re.search(r"\d{4}", text) for text in texts)
    return Calendar(_in_one_century(dates) if has_short_years else dates, None, are_months, has_short_years)


def _with_month_name(text: str) -> datetime:
    """Parse a date that names its month and gives its year, or raise ValueError."""
    if not _names_a_month(text) or ":" in text:
        raise ValueError(text)
    date: datetime = parser.parse(text, default=_DEFAULTS[0], ignoretz=True)
    if date.year != parser.parse(text, default=_DEFAULTS[1], ignoretz=True).year:
        raise ValueError(text)
    return date


def _lacks_day(text: str) -> bool:
    return len({parser.parse(text, default=default, ignoretz=True).day for default in _DEFAULTS}) > 1


def _names_a_month(text: str) -> bool:
    return any(map(_NAMES.month, _WORD.findall(text)))


def _without_weekday(text: str) -> str:
    return _WORD.sub(lambda word: word[0] if _NAMES.weekday(word[0]) is None else "", text).strip(" ,.()")


def _leading(texts: list[str], parse: Callable[[str], datetime]) -> list[datetime]:
    """Parse the texts in order, and stop before the first that does not fit."""
    dates = []
    for text in texts:
        try:
            dates.append(parse(text))
        except (ValueError, OverflowError, re.error):  # strptime raises the last if a format repeats a part
            break
    return dates


def _require_all(distinct: Distinct, dates: list[datetime]) -> None:
    if len(dates) < len(distinct.texts):
        wanted = "a date like the others" if dates else "a date"
        advice = f"write it like 2024-01-31 or 2024-01-31 09:30, or see {option('date_format')}"
        raise distinct.error(len(dates), f"is no number, nor {wanted}; {advice}")


def _calendar(dates: list[datetime], date_format: str) -> Calendar:
    has_short_years = "%y" in date_format
    are_months = not re.search("%[djHIMSUWVxc]", date_format)
    return Calendar(_in_one_century(dates) if has_short_years else dates, date_format, are_months, has_short_years)


def _in_one_century(dates: list[datetime]) -> list[datetime]:
    """Give two-digit years the centuries that bring them closest together, so that 67 to 70 and 98 to 02 keep order."""
    years = sorted({date.year % 100 for date in dates})
    gaps = np.diff(years, append=years[0] + 100)
    before_widest_gap = years[int(gaps.argmax())]
    last = _LAST_SHORT_YEAR - (_LAST_SHORT_YEAR - before_widest_gap) % 100
    return [date + relativedelta(year=last - (last - date.year) % 100) for date in dates]


def _refuse_day_or_month(distinct: Distinct, fitting: list[Calendar]) -> None:
    """Raise an error if the formats that fit all the texts disagree on one of them."""
    for at, dates in enumerate(zip(*(calendar.dates for calendar in fitting), strict=True)):
        if len(set(dates)) > 1:
            choices = " or ".join(option("date_format", calendar.date_format) for calendar in fitting)
            raise distinct.error(at, f"may have the day or the month first; pass {choices}")


def _refuse_year_first(distinct: Distinct, texts: list[str], year_last: Calendar) -> None:
    """Raise an error if two-digit years would bring the dates closer together by coming first, as in 24-01-31."""
    for name in _SHORT_YEAR_FIRST:
        dates = _leading(texts, partial(_strictly, name))
        if len(dates) < len(texts):
            continue
        dates = _in_one_century(dates)
        if max(dates) - min(dates) < max(year_last.dates) - min(year_last.dates):
            choices = f"{option('date_format', name)} or {option('date_format', year_last.date_format)}"
            raise distinct.error(0, f"may have the year first or last; pass {choices}")
