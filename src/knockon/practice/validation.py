"""A strict check of a test file, or a folder of them, against the statement."""

import io
import re
from itertools import zip_longest
from pathlib import Path

import numpy as np

from knockon._language import tr
from knockon._support.messages import counted, printable
from knockon.contest.knockout import read_cases
from knockon.contest.numbers import ContestNumbers
from knockon.contest.rumor import read_rumor
from knockon.contest.slowdown import Slowdown
from knockon.errors import InputError, notify
from knockon.practice.folders import check_answers, content_of, inputs_in
from knockon.practice.limits import LIMITS, MAX_CASES, MAX_PAIRS

_MOST_FAULTS = 20  # a folder for another problem has one in every file
_UNTIDY = {
    rb"\r": "a carriage return; lines end in LF alone",
    rb"[^0-9 \r\n]": "a character other than digits, spaces and LF; save the file as plain ASCII",
    rb"^\n": "a blank line",
    rb"^ | $|  ": "a space too many",
    rb"(?<!\d)0\d": "a number with a leading zero",
}


def check_folder(problem: str, folder: Path, framing: str | None) -> int:
    """Check each .in file in or below a folder, and any answer beside it. Return how many inputs there are.

    If several tests are faulty, the InputError counts them, and its notes give each one's first fault.
    """
    paths = inputs_in(folder)
    faults = []
    for path in paths:
        try:
            check_strictly(problem, content_of(path), str(path), framing)
            check_answers(problem, path)
        except InputError as fault:
            faults.append(fault)
    if not faults:
        return len(paths)
    if len(faults) == 1:
        raise faults[0]
    error = InputError(tr("{:,} of the {:,} tests are not valid", len(faults), len(paths)), str(folder))
    for shown in faults[:_MOST_FAULTS]:
        error.add_note(printable(str(shown)))
    if len(faults) > _MOST_FAULTS:
        error.add_note("...")
    raise error


def check_strictly(problem: str, data: bytes, source: str | None, framing: str | None) -> None:
    """Raise InputError unless a test file keeps to the statement's limits, spacing and numbers per line."""
    numbers = ContestNumbers(io.BytesIO(data), source)
    if problem == "knockout":
        widths = _knockout_lines(numbers, framing)
    else:
        numbers.one(0, tr("the number of {}", tr(LIMITS[problem].unit)), 1, LIMITS[problem].size)
        widths = _rumor_lines(numbers) if problem == "rumor" else _slowdown_lines(numbers)
    for pattern, fault in _UNTIDY.items():
        if found := re.search(pattern, data, re.M):
            raise InputError(tr("this line has {}", tr(fault)), source, 1 + data.count(b"\n", 0, found.start()))
    for line, (text, width) in enumerate(zip_longest(data.splitlines(), widths), 1):
        if (found_width := text.count(b" ") + 1) != width:
            cause = tr("the statement has {} on this line, not {}", counted(width, "number"), found_width)
            raise InputError(cause, source, line)
    if not data.endswith(b"\n"):
        notify(tr("the last line has no line end"), source)


def _rumor_lines(numbers: ContestNumbers) -> list[int]:
    """Check a rumor input's rules and limits, and return how many numbers each of its lines must have."""
    lists, _ = read_rumor(numbers)
    widths = np.diff(lists.offsets[1:])
    pairs = (widths - 1).sum() // 2
    if pairs > MAX_PAIRS:
        raise numbers.error(0, tr("there are {:,} pairs, but at most {:,} are allowed", pairs, MAX_PAIRS))
    spreaders = numbers.one(lists.end, tr("the number of spreaders"), 1)
    return [1, *widths.tolist(), 1, spreaders]


def _slowdown_lines(numbers: ContestNumbers) -> list[int]:
    """Check a slowdown input's rules, and return how many numbers each of its lines must have."""
    destinations = Slowdown(numbers).destinations
    if len(set(destinations)) < len(destinations):
        notify(tr("destinations repeat, which many accepted solutions do not expect"), numbers.source)
    return [1] + [2] * (len(destinations) - 1) + [1] * len(destinations)


def _knockout_lines(numbers: ContestNumbers, framing: str | None) -> list[int]:
    """Check a knockout input's rules, limits and framing, and return how many numbers each of its lines must have."""
    cases = read_cases(numbers)
    if not 1 <= len(cases) <= MAX_CASES:
        raise numbers.error(0, tr("there are {} cases, but there must be 1 to {}", len(cases), MAX_CASES))
    most_rounds = LIMITS["knockout"].size.bit_length() - 1
    widths: list[int] = []
    starts = []
    for case in cases:
        own_widths = [1, len(case.winners), len(case.asked) + 1]
        starts.append(case.end - sum(own_widths))
        numbers.one(starts[-1], tr("the number of rounds"), 1, most_rounds)
        widths += own_widths
    if starts[0] > 0:
        found, widths = "count", [1, *widths]
    elif cases[-1].end < len(numbers):
        found, widths = "zero", [*widths, 1]
    else:
        found = "eof"
    if framing not in (None, found):
        raise numbers.error(0, tr("the framing is {!r}, not {!r}", found, framing))
    return widths
