"""Judging a program, and shrinking the input that breaks it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from knockon._progress import progress
from knockon.contest import solve
from knockon.practice.inputs import Input
from knockon.practice.program import Run
from knockon.practice.suite import Recipe

ACCEPTED, WRONG, LATE, CRASHED = "accepted", "wrong answer", "time limit", "runtime error"
SHRINK_RUNS = 250
SHRINK_SECONDS = 20
_RETRIES = 2  # for a run that ended by itself, but late: a busy machine stretches even CPU time


@dataclass(frozen=True)
class Trial:
    given: Input
    text: bytes
    expected: bytes
    run: Run
    verdict: str


class Judge:
    def __init__(self, problem: str, run: Callable[[bytes], Run], exact: bool) -> None:
        self._problem, self._run, self._exact = problem, run, exact

    def trial(self, given: Input) -> Trial:
        text = given.text()
        expected, run = solve(self._problem, text), self._run(text)
        for _ in range(_RETRIES):
            run = self._run(text) if run.is_late and not run.crash else run
        if run.is_late or run.crash:
            return Trial(given, text, expected, run, LATE if run.is_late else CRASHED)
        is_right = run.output == expected or (not self._exact and run.output.split() == expected.split())
        return Trial(given, text, expected, run, ACCEPTED if is_right else WRONG)

    def shrunk(self, recipe: Recipe, failed: Trial) -> Trial:
        """A small valid input that fails in the same way. A count of runs bounds it, and for slow programs a clock."""
        deadline, tried = time.monotonic() + SHRINK_SECONDS, {failed.text}

        def can_go_on() -> bool:
            return len(tried) < SHRINK_RUNS and time.monotonic() < deadline

        def fails(given: Input) -> bool:
            nonlocal failed
            if (text := given.text()) in tried:
                return False
            tried.add(text)
            report(len(tried))
            if (trial := self.trial(given)).verdict == failed.verdict:
                failed = trial
            return failed is trial

        with progress("Shrinking", SHRINK_RUNS) as report:
            # Where size is the cause, cutting pieces out would break the shape, so first make the shape smaller.
            passes = 0 if recipe.shape != "sample" else failed.given.size
            while failed.given.size > max(passes + 1, 8) and can_go_on():
                size = (passes + failed.given.size) // 2
                if recipe.problem == "knockout" and size.bit_count() != 1:
                    break
                passes = passes if fails(replace(recipe, size=size).make()) else size
            while can_go_on():
                before = failed
                for smaller in before.given.smaller():
                    if not can_go_on() or fails(smaller):
                        break
                if failed is before:
                    break
        return failed
