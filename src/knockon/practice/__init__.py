"""Practising the three problems: solutions to study, inputs to test with, and a checker for your own program."""

import os
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from knockon._arguments import positive_number, whole_number
from knockon._progress import progress
from knockon._wording import listed
from knockon.contest import check_problem, input_bytes, solve
from knockon.errors import InputError
from knockon.files.writer import replacing
from knockon.practice.checking import ACCEPTED, LATE, Judge
from knockon.practice.limits import FRAMINGS, LIMITS
from knockon.practice.program import program
from knockon.practice.report import Check
from knockon.practice.shapes import SHAPES, generated
from knockon.practice.suite import recipes
from knockon.practice.validation import check_strictly

__all__ = ["Check", "check", "generate", "generate_suite", "solution", "validate"]


def solution(problem: str) -> str:
    """The source of a short solution that needs only the standard library."""
    check_problem(problem)
    return files("knockon.practice.solutions").joinpath(f"{problem}.py").read_text(encoding="utf-8")


def generate(problem: str, shape: str = "random", size: int = 8, *, rng: int = 0, framing: str = "eof") -> bytes:
    r"""A valid input with `size` people, pastures or players. `framing` is knockout's: "eof", "zero" or "count".

    >>> generate("slowdown", "descent", 2)
    b'2\n2 1\n1\n2\n'
    """
    if framing == "all":
        raise InputError("one input has one framing; 'all' is for a folder of them, and for check")
    _check_options(problem, framing, FRAMINGS)
    if shape not in SHAPES[problem]:
        raise InputError(f"there is no shape {shape!r}; choose from {listed(list(SHAPES[problem]))}")
    size = whole_number(size, "size", 1 + (problem == "knockout"), LIMITS[problem].size)
    if problem == "knockout" and size.bit_count() != 1:
        raise InputError(f"the size is the number of players, which must be a power of two, not {size}")
    return generated(problem, shape, size, whole_number(rng, "rng", 0), framing).text()


def generate_suite(problem: str, folder: str | os.PathLike[str], *, rng: int = 0, framing: str = "eof") -> list[Path]:
    """Write .in and .out pairs: the samples, and every shape from the smallest size to the limit.

    Returns the inputs' paths. A file that is there already with other content is an error, and nothing is written.
    """
    _check_options(problem, framing, (*FRAMINGS, "all"))
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise InputError("this is a file; name a folder for the suite", os.fspath(folder))
    contents: dict[Path, bytes] = {}
    for number, recipe in enumerate(recipes(problem, rng, framing, many_small=False), 1):
        path, text = Path(folder, f"{number:02}-{recipe.shape}-{recipe.size}.in"), recipe.make().text()
        contents |= {path: text, path.with_suffix(".out"): solve(problem, text)}
    for path, content in contents.items():
        if path.exists() and path.read_bytes() != content:
            raise InputError("this file would be lost; choose another folder, or remove it", str(path))
    Path(folder).mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        with replacing(path) as stream:
            stream.write(content)
    return list(contents)[::2]


def validate(problem: str, data: str | bytes, *, framing: str | None = None) -> None:
    """Raise `InputError` unless the input keeps to the statement's limits and layout, and to `framing` if given."""
    _check_options(problem, framing or "eof", FRAMINGS)
    check_strictly(problem, input_bytes(data), None, framing)


def check(
    problem: str,
    command: Sequence[str | os.PathLike[str]],
    *,
    exact: bool = False,
    time_limit: float | None = None,
    rng: int = 0,
    framing: str = "eof",
) -> Check:
    """Run a command on the samples, many small inputs and the largest, up to its first failure, and shrink that.

    Output is compared word by word, or with `exact` byte by byte. `time_limit` is CPU seconds for one input, by
    default the tightest judge's. The framing "all" tries each of knockout's. The command runs without a shell and
    with your rights: this is no sandbox. One that cannot be started raises `InputError`.
    """
    _check_options(problem, framing, (*FRAMINGS, "all"))
    limit = LIMITS[problem].seconds if time_limit is None else positive_number(time_limit, "time_limit")
    suite, costs, failed = list(recipes(problem, rng, framing, many_small=True)), [], None
    with program(_words(command), limit) as run:
        judge = Judge(problem, run, exact)
        with progress("Checking", len(suite)) as report:
            for recipe in suite:
                trial = judge.trial(recipe.make())
                costs.append((trial.run.seconds, trial.run.megabytes))
                report(len(costs))
                if trial.verdict != ACCEPTED:
                    break
        if trial.verdict != ACCEPTED:
            failed = trial if trial.verdict == LATE else judge.shrunk(recipe, trial)
    return Check(costs, limit, recipe, failed, is_shrunk=failed is not trial)


def _words(command: Sequence[str | os.PathLike[str]]) -> list[str]:
    if isinstance(command, str | os.PathLike) or not command:
        raise InputError("the command must be a list of words, such as ['python3', 'solution.py']")
    first, *rest = command
    # Path("./a.out") loses its dot, and would be looked for on PATH.
    start = os.path.abspath(first) if isinstance(first, os.PathLike) and os.path.isfile(first) else first
    return [os.fspath(word) for word in (start, *rest)]


def _check_options(problem: str, framing: str, framings: Sequence[str]) -> None:
    check_problem(problem)
    if framing not in framings:
        raise InputError(f"there is no framing {framing!r} here; choose from {listed(framings)}")
