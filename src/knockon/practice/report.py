"""A check's result, in words."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from knockon._data.facade import Facade
from knockon._language import tr
from knockon._support.messages import counted, option, page
from knockon.contest.knockout import read_cases
from knockon.contest.numbers import ContestNumbers
from knockon.practice.checking import ACCEPTED, CRASHED, LATE, NOT_COMPILED, Attempt, CheckRecord
from knockon.practice.limits import LIMITS
from knockon.practice.shapes import USUAL_SIZE
from knockon.stories.explanation import explain

# How much of a text is shown.
_SHOWN_LINES = 20
_SHOWN_ERROR_LINES = 8
_LINE_BYTES = 200
_WORD_BYTES = 40
_SPACING_BYTES = 9

_WORDS_PER_SENTENCE = 14  # in knockout's answer about one player


class Check(Facade[CheckRecord]):
    """What came of checking a program. `str` gives the whole report.

    `verdict` is "accepted", "wrong answer", "time limit", "runtime error" or "compile error". `seconds` of CPU time
    and `megabytes` are the most that one input took. After a failed run, `input` is the smallest failing input that was
    found, `expected` its answer and `actual` the program's output; otherwise they are None.
    """

    def __init__(self, record: CheckRecord) -> None:
        super().__init__(record)
        failed = record.failed
        self.verdict = failed.verdict if failed else ACCEPTED
        if record.compiler_output is not None:
            self.verdict = NOT_COMPILED
        self.seconds = record.seconds
        self.megabytes = record.megabytes
        self.input = failed.text if failed else None
        self.expected = failed.expected if failed else None
        self.actual = failed.run.output if failed else None
        self._report = page(_lines(record))  # now, in the language of the check

    def __repr__(self) -> str:
        return f"<Check: {self.verdict}>"

    def __str__(self) -> str:
        return self._report


def _lines(record: CheckRecord) -> Iterator[str]:
    """Yield the lines of a check's report: the verdict, the time and memory, any hints, and the failure."""
    if record.compiler_output is not None:
        yield tr("Compile error.")
        yield from _block(tr("The compiler said"), record.compiler_output.encode())
        return
    if record.failed is None:
        yield tr("Accepted on {}.", counted(record.inputs, "input"))
    else:
        yield tr("{} on input {} ({}).", tr(record.failed.verdict).capitalize(), record.inputs, record.last)
    cpu_time = tr("{:.2f} s of CPU time (the limit is {:g} s)", record.seconds, record.time_limit)
    yield tr("At most {} and {:.0f} MB.", cpu_time, record.megabytes)
    if record.found_framing is not None:
        yield tr("The samples pass with --framing {}, so that was used.", record.found_framing)
    if record.failed is None and (recipe := record.other_lines):
        yield tr("The words are right, but the lines differ ({}). Some judges refuse that: try --exact.", recipe)
    most_megabytes = LIMITS[record.last.problem].megabytes
    if most_megabytes and record.megabytes > most_megabytes:
        yield tr("That is more memory than the {} MB of the tightest judge.", most_megabytes)
    yield from record.hints
    if record.failed is not None and record.failed.verdict == LATE:
        yield tr(
            "If your judge allows more than {:g} s, give its limit with {}.", record.time_limit, option("time_limit")
        )
    if record.failed is not None:
        yield from _failure(record, record.failed)


def _failure(record: CheckRecord, failed: Attempt) -> Iterator[str]:
    """Yield the lines that show a failed run: its input, the expected and actual output, and what went wrong."""
    problem = record.last.problem
    if failed.verdict == LATE and record.last.size > USUAL_SIZE:
        small = replace(record.last, size=USUAL_SIZE)
        yield from _block(tr("A small input of the same shape ({})", small), small.make().text())
        return
    shrunk = tr("A smaller input that fails in the same way, {}: {:,}", tr(LIMITS[problem].unit), failed.given.size)
    yield from _block(shrunk if record.is_shrunk else tr("Input"), failed.text)
    if failed.verdict == LATE:
        return
    yield from _block(tr("Expected"), failed.expected)
    yield from _block(tr("Actual"), failed.run.output)
    yield ""
    if failed.verdict != CRASHED:
        yield from _first_difference(problem, failed)
        return
    yield tr("It {}.", failed.run.crash)
    if failed.run.errors:
        last_lines = failed.run.errors.splitlines()[-_SHOWN_ERROR_LINES:]
        yield from _block(tr("The end of its stderr"), b"\n".join(last_lines))


def _block(title: str, text: bytes) -> Iterator[str]:
    """Yield a blank line, the title, and the start of the text, indented."""
    lines = text.removesuffix(b"\n").split(b"\n", _SHOWN_LINES) if text else [tr("(nothing)").encode()]
    yield from ["", title]
    for line in lines[:_SHOWN_LINES]:
        start = line[:_LINE_BYTES].decode(errors="replace")
        yield f"  {start} ..." if len(line) > _LINE_BYTES else f"  {start}"
    if len(lines) > _SHOWN_LINES:
        yield "  ..."


def _quoted(text: bytes) -> str:
    return repr(text.decode(errors="replace"))


def _first_mismatch(expected: Sequence[object], actual: Sequence[object]) -> int:
    """Return the first index at which two sequences differ, or at which one ends. They must not be equal."""
    return next(at for at, (right, wrong) in enumerate(zip_longest(expected, actual)) if right != wrong)


def _first_difference(problem: str, failed: Attempt) -> Iterator[str]:
    """Yield lines that say where the output first goes wrong, and explain the right answer at that place."""
    expected, actual = failed.expected.split(), failed.run.output.split()
    if expected == actual:
        yield _spacing_difference(failed.expected, failed.run.output)
        return
    at = _first_mismatch(expected, actual)
    got = _quoted(actual[at][:_WORD_BYTES]) if at < len(actual) else tr("nothing")
    if at == len(expected):
        yield tr("The answer is right, but the output goes on with {}.", got)
        return
    yield tr("The first difference is at word {}: expected {}, got {}.", at + 1, _quoted(expected[at]), got)
    yield from explain(problem, failed.text, _subject_of_word(problem, failed.text, at)).splitlines()


def _spacing_difference(expected: bytes, actual: bytes) -> str:
    """Say where two outputs with the same words first differ in their blanks."""
    at = _first_mismatch(expected, actual)
    wanted, given = (
        _quoted(text[at : at + _SPACING_BYTES]) if at < len(text) else tr("the end of the output")
        for text in (expected, actual)
    )
    return tr("Only the spacing differs, from byte {}: expected {}, got {}.", at + 1, wanted, given)


def _subject_of_word(problem: str, given: bytes, at: int) -> int | str:
    """Return the person, cow or "case:player" that word `at` of the answer is about, as `explain` takes it."""
    if problem != "knockout":
        return at + 1
    cases = read_cases(ContestNumbers(io.BytesIO(given), None))
    asked = [f"{number}:{player}" for number, case in enumerate(cases, 1) for player in case.asked]
    return asked[at // _WORDS_PER_SENTENCE]
