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
from knockon._guessing.preview import SAMPLE_ROWS, Preview
from knockon._support.messages import option
from knockon.errors import InputError, notify
from knockon.networks.building.timing import Timing
from knockon.networks.timing.timeline import is_whole_days

# Ids and row numbers may look just like times, and are passed over like them, but without a word.
_ID = re.compile(r"(\b|_)(?i:id)$|[a-z]I[dD]$|^(" + "|".join(ROW_NUMBER_NAMES) + ")$")
# The headings that Google Forms and Microsoft Forms give to the time of an answer.
_FORM_STAMP = re.compile("timestamp|marca temporal|(start|completion|last modified) time", re.I)
_END = re.compile(
    r"t?(end|ended|ends|finish|finished|stop|stopped|until|terminus|discharged?|checkout|exit|fin|ende)(time|date)?"
)
_LAST_WORDS = {"in": "out", "on": "off", "from": "to", "first": "last", "onset": "offset", "1": "2", "0": "1"}
_LENGTH = re.compile(r"(contact|call)?(duration|dur|lasted|duración|duracion|dauer)")
_BARE_LENGTHS = ("seconds", "secs", "minutes", "mins", "hours")
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d([.,]\d+)?)?\s?([ap]\.?m\.?)?( ?[A-Z]+| ?[-+][\d:]+)?", re.I)
_MIDNIGHT = re.compile(r"[ T]00:00:00(\.0+)?$")
_FEWEST_SPELLS = 3  # in fewer rows, one number may well exceed another by chance


def report_unused_times(preview: Preview, unused: Sequence[int], has_several_targets: bool) -> None:
    """Tell the user if one of the unused columns seems to hold times, other than when a survey was filled in."""
    if has_several_targets:
        unused = [column for column in unused if not _FORM_STAMP.fullmatch(preview.names[column])]
    is_clock = {column: preview.holds_times(column) or (not column and preview.profile(0).tick) for column in unused}
    times = [column for column in unused if is_clock[column] and not _ID.search(preview.names[column])]
    if times:
        seems = f"column {preview.quoted(times[:1])} seems to hold times, which are not used"
        argument = preview.in_call(option("time", preview.argument(times[0])))
        notify(f"{seems}: every edge is there from the start; pass {argument} to follow them", preview.file)


def ask_about_unused_times(preview: Preview, timing: Timing, unused: Sequence[int]) -> None:
    """Raise an error if an unused column is plainly the contacts' time of day, date, end or length.

    Another column of times gets a notice.
    """
    named = [preview.index(name) for name in timing.time if isinstance(name, ColumnName)]
    if not named:
        return
    candidates = [column for column in unused if _filled(preview, column) and not _ID.search(preview.names[column])]
    spans = {column: keyword for column in candidates if (keyword := _span_keyword(preview, named[-1], column))}
    others = [column for column in candidates if column not in spans]
    if len(named) == 1:
        _ask_about_other_half(preview, named[0], others, timing)
    if timing.end is not None or timing.duration is not None:
        return
    spans = {at: keyword for at, keyword in spans.items() if not _is_one_round(preview, timing, named[-1], at, keyword)}
    if spans:
        column, keyword = next(iter(spans.items()))
        what = "when each contact ends" if keyword == "end" else "how long each contact lasts"
        use, ignore = option(keyword, preview.argument(column)), option("duration", 0)
        advice = f"pass {use}, or {preview.in_call(ignore)} to take each as an instant"
        raise InputError(f"column {preview.quoted([column])} seems to say {what}; {advice}", preview.file)
    if times := [column for column in others if preview.holds_times(column) and not _holds_clocks(preview, column)]:
        advice = f"pass {preview.in_call(option('end', preview.argument(times[0])))} if each contact lasts until then"
        notify(f"column {preview.quoted(times[:1])} seems to hold times, which are not used; {advice}", preview.file)


def _is_one_round(preview: Preview, timing: Timing, time: int, column: int, keyword: str) -> bool:
    """Tell whether the times are whole and every contact lasts just one, so that its end changes nothing."""
    starts = preview.profile(time)
    if timing.step is not None or len(starts.numbers) >= SAMPLE_ROWS - 1 or len(starts.numbers) < len(starts.labels):
        return False
    lengths = _gaps(preview, time, column) if keyword == "end" else preview.profile(column).numbers
    return lengths == [1] * len(starts.numbers)


def _ask_about_other_half(preview: Preview, time: int, others: Sequence[int], timing: Timing) -> None:
    """Raise an error if the times are dates beside an unused time of day, or the other way round."""
    for column in others:
        if _holds_days(preview, time) and _holds_clocks(preview, column) and not is_whole_days(timing.step):
            advice = f"pass {_both(preview, time, column)}, or {option('step', '1d')} to go by the dates alone"
            raise InputError(f"column {preview.quoted([column])} seems to hold the time of day; {advice}", preview.file)
        has_several_days = _holds_days(preview, column) and len(set(_filled(preview, column))) > 1
        if _holds_clocks(preview, time) and has_several_days and timing.date_format is None:
            one_day = option("date_format", clock_format(_filled(preview, time)[0]))
            advice = f"pass {_both(preview, column, time)}, or {one_day} if all contacts are on one day"
            raise InputError(f"column {preview.quoted([column])} seems to hold the date; {advice}", preview.file)


def _both(preview: Preview, date: int, clock: int) -> str:
    return preview.in_call(option("time", [preview.argument(date), preview.argument(clock)]))


def _span_keyword(preview: Preview, time: int, column: int) -> str | None:
    """Return "end" or "duration" if a column plainly holds that for the contacts that start at `time`, or else None."""
    cells = _filled(preview, column)
    if not preview.has_header:
        return "end" if column == time + 1 and _follows_closely(preview, time, column) else None
    if not all(re.search(r"\d", text) for text in cells):
        return None
    words, start_words = words_of(preview.names[column]), words_of(preview.names[time])
    if any(map(_LENGTH.fullmatch, words)) or " ".join(words) in _BARE_LENGTHS:
        return "duration"
    is_counterpart = words != start_words and words == [_LAST_WORDS.get(word, word) for word in start_words]
    if not is_counterpart and not any(map(_END.fullmatch, words)):
        return None
    gaps = _gaps(preview, time, column)
    is_end = 2 * sum(gap >= 0 for gap in gaps) > len(gaps) if gaps else _holds_times(preview, column)
    return "end" if is_end else None


def _follows_closely(preview: Preview, time: int, column: int) -> bool:
    """Tell whether a column without a heading holds times like the starts, each a little later than its start."""
    gaps = _gaps(preview, time, column)
    if not gaps:
        return _holds_times(preview, column) and _holds_clocks(preview, column) == _holds_clocks(preview, time)
    starts = [number for text in _filled(preview, time) if (number := exact(text)) is not None]
    is_close = statistics.median(gaps) < max(starts) - min(starts)
    return len(gaps) >= _FEWEST_SPELLS and min(gaps) >= 0 and max(gaps) > 0 and is_close


def _gaps(preview: Preview, time: int, column: int) -> list[float]:
    """Return how far a column's number lies above the time, for those of the first rows in which both are numbers."""
    pairs = zip(map(exact, preview.first_cells(time)), map(exact, preview.first_cells(column)), strict=True)
    return [float(end - start) for start, end in pairs if start is not None and end is not None]


def _filled(preview: Preview, column: int) -> list[str]:
    """Return those of a column's first cells that have a value, as text."""
    texts = (str(value).strip() for value in preview.first_cells(column))
    return [text for text in texts if text.lower() not in NO_VALUE]


def _holds_times(preview: Preview, column: int) -> bool:
    return all(looks_like_time(text) or re.fullmatch(r"\d{4}-\d\d", text) for text in _filled(preview, column))


def _holds_clocks(preview: Preview, column: int) -> bool:
    cells = _filled(preview, column)
    return bool(cells) and all(map(_CLOCK.fullmatch, cells))


def _holds_days(preview: Preview, column: int) -> bool:
    """Tell whether a column holds dates without a time of day, or numbers under a heading such as day."""
    cells = [_MIDNIGHT.sub("", text) for text in _filled(preview, column)]
    if all(map(is_number, cells)):
        return bool(cells) and bool({"date", "day"}.intersection(words_of(preview.names[column])))
    return all(looks_like_time(text) and ":" not in text for text in cells)
