"""Judging a program, and shrinking the input that breaks it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from knockon._language import tr
from knockon._support.progress import Report, progress
from knockon.contest.problems import solve
from knockon.practice.inputs import Input
from knockon.practice.limits import FRAMINGS, is_possible_size
from knockon.practice.program import ProgramRun
from knockon.practice.shapes import USUAL_SIZE
from knockon.practice.suite import SAMPLE, Recipe, samples

ACCEPTED, WRONG, LATE, CRASHED = "accepted", "wrong answer", "time limit", "runtime error"
NOT_COMPILED = "compile error"
SHRINK_RUNS = 250
SHRINK_SECONDS = 20
_RETRIES = 2  # for a run that ended by itself, but late: a busy machine stretches even CPU time


@dataclass(frozen=True)
class Attempt:
    """One run of the program on one input, with the right output and the verdict."""

    given: Input
    text: bytes
    expected: bytes
    run: ProgramRun
    verdict: str


@dataclass(frozen=True)
class CheckRecord:
    """All that checking a program found.

    `inputs` counts those that were tried, and `last` made the last of them. `seconds` and `megabytes` are the most that
    one input took.
    """

    inputs: int
    last: Recipe
    seconds: float
    megabytes: float
    time_limit: float
    failed: Attempt | None = None
    is_shrunk: bool = False
    other_lines: Recipe | None = None  # the first input whose output had the right words on other lines
    found_framing: str | None = None
    compiler_output: str | None = None
    hints: tuple[str, ...] = ()


@dataclass(frozen=True)
class Judge:
    """Runs a program on inputs to one problem, and compares its output with the right answer."""

    problem: str
    run: Callable[[bytes], ProgramRun]
    exact: bool
    time_limit: float

    def examine(self, suite: Sequence[Recipe]) -> CheckRecord:
        """Run the program on each input up to the first that fails, and shrink that one unless it was only too slow."""
        record = CheckRecord(0, suite[0], 0.0, 0.0, self.time_limit)
        with progress(tr("Checking"), len(suite)) as report:
            for number, recipe in enumerate(suite, 1):
                attempt = self.attempt(recipe.make())
                seconds = max(record.seconds, attempt.run.seconds)
                megabytes = max(record.megabytes, attempt.run.megabytes)
                record = replace(record, inputs=number, last=recipe, seconds=seconds, megabytes=megabytes)
                if attempt.verdict == ACCEPTED and not record.other_lines and _has_other_lines(attempt):
                    record = replace(record, other_lines=recipe)
                report(number)
                if attempt.verdict != ACCEPTED:
                    break
        if attempt.verdict == ACCEPTED:
            return record
        if attempt.verdict == LATE:
            return replace(record, failed=attempt)
        with progress(tr("Shrinking"), SHRINK_RUNS) as report:
            smallest = _Shrinker(self, attempt, report).shrink(record.last)
        return replace(record, failed=smallest, is_shrunk=smallest is not attempt)

    def passing_framing(self) -> str | None:
        """Return the first way of marking the end of a knockout input under which the samples pass, or None."""
        for framing in FRAMINGS:
            if all(self.attempt(sample.make()).verdict == ACCEPTED for sample in samples(self.problem, framing)):
                return framing
        return None

    def attempt(self, given: Input) -> Attempt:
        """Run the program on one input and judge it. A run that ended by itself but late is tried again."""
        text = given.text()
        expected = solve(self.problem, text)
        run = self.run(text)
        for _ in range(_RETRIES):
            if run.is_late and not run.crash:
                run = self.run(text)
        return Attempt(given, text, expected, run, self._verdict(run, expected))

    def _verdict(self, run: ProgramRun, expected: bytes) -> str:
        if run.is_late:
            return LATE
        if run.crash:
            return CRASHED
        is_right = run.output == expected or (not self.exact and run.output.split() == expected.split())
        return ACCEPTED if is_right else WRONG


def _has_other_lines(attempt: Attempt) -> bool:
    """Tell whether the output puts its words on other lines than the right answer does.

    Blanks at the end of a line or of the output do not count, as few judges mind them.
    """
    actual, expected = (
        list(map(bytes.split, text.rstrip().splitlines())) for text in (attempt.run.output, attempt.expected)
    )
    return actual != expected


class _Shrinker:
    """A search for a small valid input that fails in the same way, within a limit on runs and on time."""

    def __init__(self, judge: Judge, failed: Attempt, report: Report) -> None:
        self._judge = judge
        self._smallest = failed
        self._report = report
        self._tried = {failed.text}
        self._deadline = time.monotonic() + SHRINK_SECONDS

    def shrink(self, recipe: Recipe) -> Attempt:
        """Return the run on the smallest failing input that could be found.

        `recipe` made the input that first failed.
        """
        # Where size is the cause, cutting pieces out would break the shape, so first make the shape smaller.
        if recipe.shape != SAMPLE:
            self._bisect_size(recipe)
        while self._cut_a_piece():
            pass
        return self._smallest

    def _bisect_size(self, recipe: Recipe) -> None:
        """Look by bisection for the smallest size at which an input of the same shape still fails."""
        passing_size = 0
        while self._smallest.given.size > max(passing_size + 1, USUAL_SIZE) and self._can_go_on():
            size = (passing_size + self._smallest.given.size) // 2
            if not is_possible_size(recipe.problem, size):
                return
            if not self._fails(replace(recipe, size=size).make()):
                passing_size = size

    def _cut_a_piece(self) -> bool:
        """Cut one piece after another out of the smallest failing input, and tell whether any result fails too."""
        for smaller in self._smallest.given.smaller():
            if not self._can_go_on():
                return False
            if self._fails(smaller):
                return True
        return False

    def _can_go_on(self) -> bool:
        return len(self._tried) < SHRINK_RUNS and time.monotonic() < self._deadline

    def _fails(self, given: Input) -> bool:
        """Tell whether an input that has not been tried fails in the same way. If so, keep it as the smallest."""
        text = given.text()
        if text in self._tried:
            return False
        self._tried.add(text)
        self._report(len(self._tried))
        attempt = self._judge.attempt(given)
        if attempt.verdict != self._smallest.verdict:
            return False
        self._smallest = attempt
        return True
