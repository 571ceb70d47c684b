"""A check's result, in words."""

from collections.abc import Iterator
from itertools import zip_longest

from knockon._data.prose import page
from knockon._wording import counted
from knockon.practice.checking import ACCEPTED, CRASHED, LATE, Trial
from knockon.practice.inputs import KnockoutInput
from knockon.practice.limits import LIMITS
from knockon.practice.suite import Recipe
from knockon.stories import explain

_SHOWN_LINES = 20
_WORDS_PER_SENTENCE = 14


class Check:
    """What came of checking a program. `str` gives the whole report.

    `verdict` is "accepted", "wrong answer", "time limit" or "runtime error". `seconds` of CPU time and `megabytes`
    are the most that one input took. After a failure, `input` is the smallest failing input that was found,
    `expected` its answer and `actual` the program's output; otherwise they are None.
    """

    def __init__(
        self, costs: list[tuple[float, float]], limit: float, last: Recipe, failed: Trial | None, *, is_shrunk: bool
    ) -> None:
        self._count, self._limit, self._last, self._failed = len(costs), limit, last, failed
        self._is_shrunk = is_shrunk
        self.verdict = failed.verdict if failed else ACCEPTED
        self.seconds, self.megabytes = map(max, zip(*costs, strict=True))
        self.input = failed.text if failed else None
        self.expected = failed.expected if failed else None
        self.actual = failed.run.output if failed else None

    def __repr__(self) -> str:
        return f"<Check: {self.verdict}>"

    def __str__(self) -> str:
        return page(self._lines())

    def _lines(self) -> Iterator[str]:
        failed, limits = self._failed, LIMITS[self._last.problem]
        where = f"input {self._count} ({self._last})" if failed else counted(self._count, "input")
        yield f"{self.verdict.capitalize()} on {where}."
        yield f"At most {self.seconds:.2f} s of CPU time (the limit is {self._limit:g} s) and {self.megabytes:.0f} MB."
        if limits.megabytes and self.megabytes > limits.megabytes:
            yield f"That is more memory than the {limits.megabytes} MB of the tightest judge."
        if failed is None:
            return
        if failed.verdict == LATE:
            waited = failed.run.seconds <= self._limit
            yield "It was still running, mostly waiting, and was ended." if waited else "It was too slow."
        title = "A smaller input that fails in the same way" if self._is_shrunk else "Input"
        yield from _block(f"{title}, {limits.unit}: {failed.given.size:,}", failed.text)
        if failed.verdict == LATE:
            return
        yield from _block("Expected", failed.expected)
        yield from _block("Actual", failed.run.output)
        if failed.verdict == CRASHED:
            yield from ["", f"It {failed.run.crash}."]
            if failed.run.errors:
                yield from _block("The end of its stderr", b"\n".join(failed.run.errors.splitlines()[-8:]))
        else:
            yield from ["", *_first_difference(self._last.problem, failed)]


def _block(title: str, text: bytes) -> Iterator[str]:
    lines = text.removesuffix(b"\n").split(b"\n", _SHOWN_LINES) if text else [b"(nothing)"]
    yield from ["", title]
    for line in lines[:_SHOWN_LINES]:
        yield "  " + line[:200].decode(errors="replace") + " ..." * (len(line) > 200)
    yield from ["  ..."] * (len(lines) > _SHOWN_LINES)


def _quoted(text: bytes) -> str:
    return repr(text.decode(errors="replace")) if text else ""


def _first_difference(problem: str, failed: Trial) -> Iterator[str]:
    expected, actual = failed.expected, failed.run.output
    pairs = enumerate(zip_longest(expected.split(), actual.split()))
    at, (right, wrong) = next(((at, pair) for at, pair in pairs if pair[0] != pair[1]), (-1, (b"", b"")))
    if at < 0:
        same = next(at for at, pair in enumerate(zip_longest(expected, actual)) if pair[0] != pair[1])
        wanted, given = (_quoted(text[same : same + 9]) or "the end of the output" for text in (expected, actual))
        yield f"Only the spacing differs, from byte {same + 1}: expected {wanted}, got {given}."
        return
    got = "nothing" if wrong is None else _quoted(wrong[:40])
    if right is None:
        yield f"The answer is right, but the output goes on with {got}."
        return
    item: int | str = at + 1
    if isinstance(failed.given, KnockoutInput):
        asked = [f"{number}:{player}" for number, case in enumerate(failed.given.cases, 1) for player in case.asked]
        item = asked[at // _WORDS_PER_SENTENCE]
    yield f"The first difference is at word {at + 1}: expected {_quoted(right)}, got {got}."
    yield from explain(problem, failed.text, item).splitlines()
