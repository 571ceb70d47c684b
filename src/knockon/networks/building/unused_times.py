"""Columns that bear on the times of a table's edges, but that the user did not name."""

import re
import statistics
from collections.abc import Sequence

from knockon._data.columns import ROW_NUMBER_NAMES, ColumnName
from knockon._data.decimals import exact
from knockon._data.missing import NO_VALUE
from knockon._data.times.clocks import clock_format
from knockon._data.times.numbers import is_number
from knockon._data.times.reading import looks_like_time
from knockon._data.times.units import words_of
from knockon._support.messages import option
from knockon.errors import InputError, notify
from knockon.networks.building.heading import Heading
from knockon.networks.building.timing import Timing
from knockon.networks.timing.timeline import is_whole_days

# Ids and row numbers may look just like times, and are passed over like them, but without a word.
_ID = re.compile(r"(\b|_)(?i:id)$|[a-z]I[dD]$|^(" + "|".join(ROW_NUMBER_NAMES) + ")$")
_END = re.compile(
    r"t?(end|ended|ends|finish|finished|stop|stopped|until|terminus|discharged?|checkout|exit|fin|ende)(time|date)?"
)
_LAST_WORDS = {"in": "out", "on": "off", "from": "to", "first": "last", "onset": "offset", "1": "2", "0": "1"}
_LENGTH = re.compile(r"(contact|call)?(duration|dur|lasted|duración|duracion|dauer)")
_BARE_LENGTHS = ("seconds", "secs", "minutes", "mins", "hours")
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d([.,]\d+)?)?\s?([ap]\.?m\.?)?( ?[A-Z]+| ?[-+][\d:]+)?", re.I)
_MIDNIGHT = re.compile(r"[ T]00:00:00(\.0+)?$")
_FEWEST_SPELLS = 3  # in fewer rows, one number may well exceed another by chance


def report_unused_times(heading: Heading, unused: Sequence[int]) -> None:
    """Tell the user if one of the unused columns seems to hold times."""
    times = [column for column in unused if heading.holds_times(column) and not _ID.search(heading.names[column])]
    if times:
        seems = f"column {heading.quoted(times[:1])} seems to hold times, which are not used"
        argument = heading.in_call(option("time", heading.argument(times[0])))
        notify(f"{seems}: every edge is there from the start; pass {argument} to follow them", heading.file)


def ask_about_unused_times(heading: Heading, timing: Timing, unused: Sequence[int]) -> None:
    """Raise an error if an unused column is plainly the contacts' time of day, date, end or length.

    Another column of times gets a notice.
    """
    named = [heading.index(name) for name in timing.time if isinstance(name, ColumnName)]
    if not named:
        return
    candidates = [column for column in unused if _filled(heading, column) and not _ID.search(heading.names[column])]
    spans = {column: keyword for column in candidates if (keyword := _span_keyword(heading, named[-1], column))}
    others = [column for column in candidates if column not in spans]
    if len(named) == 1:
        _ask_about_other_half(heading, named[0], others, timing)
    if timing.end is not None or timing.duration is not None:
        return
    if spans:
        column, keyword = next(iter(spans.items()))
        what = "when each contact ends" if keyword == "end" else "how long each contact lasts"
        use, ignore = option(keyword, heading.argument(column)), option("duration", 0)
        advice = f"pass {use}, or {heading.in_call(ignore)} to take each as an instant"
        raise InputError(f"column {heading.quoted([column])} seems to say {what}; {advice}", heading.file)
    if times := [column for column in others if heading.holds_times(column) and not _holds_clocks(heading, column)]:
        advice = f"pass {heading.in_call(option('end', heading.argument(times[0])))} if each contact lasts until then"
        notify(f"column {heading.quoted(times[:1])} seems to hold times, which are not used; {advice}", heading.file)


def _ask_about_other_half(heading: Heading, time: int, others: Sequence[int], timing: Timing) -> None:
    """Raise an error if the times are dates beside an unused time of day, or the other way round."""
    for column in others:
        if _holds_days(heading, time) and _holds_clocks(heading, column) and not is_whole_days(timing.step):
            advice = f"pass {_both(heading, time, column)}, or {option('step', '1d')} to go by the dates alone"
            raise InputError(f"column {heading.quoted([column])} seems to hold the time of day; {advice}", heading.file)
        has_several_days = _holds_days(heading, column) and len(set(_filled(heading, column))) > 1
        if _holds_clocks(heading, time) and has_several_days and timing.date_format is None:
            one_day = option("date_format", clock_format(_filled(heading, time)[0]))
            advice = f"pass {_both(heading, column, time)}, or {one_day} if all contacts are on one day"
            raise InputError(f"column {heading.quoted([column])} seems to hold the date; {advice}", heading.file)


def _both(heading: Heading, date: int, clock: int) -> str:
    return heading.in_call(option("time", [heading.argument(date), heading.argument(clock)]))


def _span_keyword(heading: Heading, time: int, column: int) -> str | None:
    """Return "end" or "duration" if a column plainly holds that for the contacts that start at `time`, or else None."""
    cells = _filled(heading, column)
    if not heading.has_header:
        return "end" if column == time + 1 and _follows_closely(heading, time, column) else None
    if not all(re.search(r"\d", text) for text in cells):
        return None
    words, start_words = words_of(heading.names[column]), words_of(heading.names[time])
    if any(map(_LENGTH.fullmatch, words)) or " ".join(words) in _BARE_LENGTHS:
        return "duration"
    is_counterpart = words != start_words and words == [_LAST_WORDS.get(word, word) for word in start_words]
    if not is_counterpart and not any(map(_END.fullmatch, words)):
        return None
    gaps = _gaps(heading, time, column)
    is_end = 2 * sum(gap >= 0 for gap in gaps) > len(gaps) if gaps else _holds_times(heading, column)
    return "end" if is_end else None


def _follows_closely(heading: Heading, time: int, column: int) -> bool:
    """Tell whether a column without a heading holds times like the starts, each a little later than its start."""
    gaps = _gaps(heading, time, column)
    if not gaps:
        return _holds_times(heading, column) and _holds_clocks(heading, column) == _holds_clocks(heading, time)
    starts = [number for text in _filled(heading, time) if (number := exact(text)) is not None]
    is_close = statistics.median(gaps) < max(starts) - min(starts)
    return len(gaps) >= _FEWEST_SPELLS and min(gaps) >= 0 and max(gaps) > 0 and is_close


def _gaps(heading: Heading, time: int, column: int) -> list[float]:
    """Return how far a column's number lies above the time, for those of the first rows in which both are numbers."""
    pairs = zip(map(exact, heading.first_cells(time)), map(exact, heading.first_cells(column)), strict=True)
    return [float(end - start) for start, end in pairs if start is not None and end is not None]


def _filled(heading: Heading, column: int) -> list[str]:
    """Return those of a column's first cells that have a value, as text."""
    texts = (str(value).strip() for value in heading.first_cells(column))
    return [text for text in texts if text.lower() not in NO_VALUE]


def _holds_times(heading: Heading, column: int) -> bool:
    return all(looks_like_time(text) or re.fullmatch(r"\d{4}-\d\d", text) for text in _filled(heading, column))


def _holds_clocks(heading: Heading, column: int) -> bool:
    cells = _filled(heading, column)
    return bool(cells) and all(map(_CLOCK.fullmatch, cells))


def _holds_days(heading: Heading, column: int) -> bool:
    """Tell whether a column holds dates without a time of day, or numbers under a heading such as day."""
    cells = [_MIDNIGHT.sub("", text) for text in _filled(heading, column)]
    if all(map(is_number, cells)):
        return bool(cells) and bool({"date", "day"}.intersection(words_of(heading.names[column])))
    return all(looks_like_time(text) and ":" not in text for text in cells)
