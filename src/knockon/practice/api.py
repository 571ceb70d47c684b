"""The public functions of `knockon.practice`."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from knockon._language import ENGLISH, tr
from knockon._support.arguments import positive_number, speaking, whole_number
from knockon._support.messages import listed
from knockon.contest.problems import input_bytes, problem_named, solve
from knockon.errors import InputError, notify
from knockon.practice.checking import CRASHED, CheckRecord, Judge
from knockon.practice.folders import content_of, write_all
from knockon.practice.hints import hints_for
from knockon.practice.icpc.package import check_short_name, package_files
from knockon.practice.limits import EVERY_FRAMING, FRAMINGS, LIMITS, is_possible_size
from knockon.practice.program import program
from knockon.practice.report import Check
from knockon.practice.shapes import SHAPES, USUAL_SHAPE, USUAL_SIZE, generated
from knockon.practice.solutions.translating import translated_source
from knockon.practice.sources import SUFFIXES, CompileError, Launch, built, is_source
from knockon.practice.statements.rendering import as_text
from knockon.practice.suite import own_tests, recipes
from knockon.practice.validation import check_folder, check_strictly

_SCRIPT_SUFFIXES = (*SUFFIXES, ".jar", ".js", ".pl", ".rb", ".sh")


def statement(problem: str, *, lang: str | None = None) -> str:
    """Return the problem's statement in knockon's own words, with its samples.

    Parameters
    ----------
    problem, lang
        As in `knockon.explain`.

    Notes
    -----
    It is read from a file that comes with knockon.

    Examples
    --------
    >>> "pastizales" in statement("vacas", lang="es")
    True
    """
    with speaking(lang):
        return as_text(problem_named(problem))


def solution(problem: str, *, lang: str | None = None) -> str:
    """Return the source of a short solution that needs only the standard library.

    Parameters
    ----------
    problem
        "rumor", "slowdown" or "knockout".
    lang
        The language of its comments, as in `knockon.explain`.

    Notes
    -----
    It is read from a file that comes with knockon.

    Examples
    --------
    >>> "import sys" in solution("rumor")
    True
    """
    with speaking(lang):
        return translated_source(problem_named(problem))


def generate(
    problem: str, shape: str = USUAL_SHAPE, size: int = USUAL_SIZE, *, rng: int = 0, framing: str = "eof"
) -> bytes:
    r"""Make a valid input.

    Parameters
    ----------
    problem
        "rumor", "slowdown" or "knockout".
    shape
        The kind of input, such as "random" or "path". Each problem has its own.
    size
        How many people, pastures or players.
    rng
        The same number gives the same input.
    framing
        How knockout's cases end: "eof" at the end of the file, "zero" at a 0, or "count" after their number.

    Notes
    -----
    It takes time about linear in the input's length.

    Examples
    --------
    >>> generate("slowdown", "descent", 2)
    b'2\n2 1\n1\n2\n'
    """
    if framing == EVERY_FRAMING:
        raise InputError(tr("one input has one framing; 'all' is for a folder of them, and for check"))
    problem = _checked_problem(problem, framing, FRAMINGS)
    if shape not in SHAPES[problem]:
        raise InputError(tr("there is no shape {!r}; choose from {}", shape, listed(list(SHAPES[problem]))))
    smallest = 2 if problem == "knockout" else 1
    size = whole_number(size, "size", smallest, LIMITS[problem].size)
    if not is_possible_size(problem, size):
        raise InputError(tr("the size is the number of players, which must be a power of two, not {}", size))
    return generated(problem, shape, size, whole_number(rng, "rng", 0), framing).text()


def generate_suite(problem: str, folder: str | os.PathLike[str], *, rng: int = 0, framing: str = "eof") -> list[Path]:
    """Write .in and .out pairs: the samples, and every shape from the smallest size to the limit.

    Parameters
    ----------
    problem, rng
        As in `generate`.
    folder
        Where to write. If it holds a file of the same name with other content, nothing is written.
    framing
        As in `generate`, or "all" for the three in turn.

    Returns
    -------
    The paths of the inputs.

    Notes
    -----
    It takes seconds, and holds the whole suite in memory until it is written.

    Examples
    --------
    >>> generate_suite("knockout", "tests")[0].name
    '01-sample-8.in'
    """
    problem = _checked_problem(problem, framing, (*FRAMINGS, EVERY_FRAMING))
    inputs = {
        f"{number:02}-{recipe.shape}-{recipe.size}.in": recipe.make().text()
        for number, recipe in enumerate(recipes(problem, rng, framing, many_small=False), 1)
    }
    answers = {name.replace(".in", ".out"): solve(problem, text) for name, text in inputs.items()}
    write_all(folder, inputs | answers)
    return [Path(folder, name) for name in inputs]


def package(problem: str, folder: str | os.PathLike[str], *, rng: int = 0, framing: str = "eof") -> None:
    """Write a problem package in the ICPC format, which DOMjudge and Kattis load.

    It has a statement in English and Spanish, samples, tests, a validator, and accepted, wrong and slow submissions.

    Parameters
    ----------
    problem, rng, framing
        As in `generate`. The statement and the validator follow the framing.
    folder
        Where to write. Its name is the problem's short name on the judge, and so must have only the letters a-z and
        digits. If it holds a file of the same name with other content, nothing is written.

    Notes
    -----
    It takes seconds, and holds the whole package in memory until it is written.

    Examples
    --------
    >>> package("knockout", "knockout")
    """
    problem = _checked_problem(problem, framing, FRAMINGS)
    check_short_name(folder, problem)
    write_all(folder, package_files(problem, solution(problem, lang=ENGLISH), rng, framing))


def validate(problem: str, data: str | bytes | os.PathLike[str], *, framing: str | None = None) -> None:
    r"""Raise `InputError` unless an input, or each one in a folder, keeps to the statement's limits and layout.

    Parameters
    ----------
    problem
        "rumor", "slowdown" or "knockout".
    data
        The input itself, or the path of a file or a folder. In a folder, each .in file at any depth is checked, and a
        .out or .ans file beside one must hold its answer.
    framing
        The framing that a knockout input must have, as in `generate`. By default, any will do.

    Notes
    -----
    It takes time linear in the input's length.

    Examples
    --------
    >>> validate("slowdown", "2\n1  2\n1\n2\n")
    Traceback (most recent call last):
    knockon.errors.InputError: line 2: this line has a space too many
    """
    problem = _checked_problem(problem, framing or "eof", FRAMINGS)
    # No valid input is a name on the disk too, since it has several lines.
    if not (isinstance(data, os.PathLike) or (isinstance(data, str) and os.path.exists(data))):
        check_strictly(problem, input_bytes(data), None, framing)
    elif os.path.isdir(data):
        check_folder(problem, Path(data), framing)
    else:
        check_strictly(problem, content_of(Path(data)), os.fspath(data), framing)


def check(
    problem: str,
    command: Sequence[str | os.PathLike[str]] | str | os.PathLike[str],
    *,
    exact: bool = False,
    time_limit: float | None = None,
    rng: int = 0,
    framing: str | None = None,
    max_size: int | None = None,
    tests: str | os.PathLike[str] | None = None,
    lang: str | None = None,
) -> Check:
    """Run a program on the samples, many small inputs and the largest, up to its first failure, and shrink that.

    Parameters
    ----------
    problem, rng
        As in `generate`.
    command
        A C, C++, Java or Python source file, or the words that start a program. It runs without a shell and with your
        rights: this is no sandbox. One that cannot be started raises `InputError`.
    exact
        Whether to compare the output byte by byte, and not word by word.
    time_limit
        The CPU seconds for one input; by default, the tightest judge's.
    framing
        As in `generate`, or "all" for the three in turn. By default, the one under which the samples pass.
    max_size
        The most people, pastures or players, for a judge whose tests stop short of the statement's limit.
    tests
        A folder of your own .in files, which are run first. A .out or .ans file beside one must hold its answer.
    lang
        The report's language, as in `knockon.explain`.

    Notes
    -----
    The program runs 40 to 140 times, and up to 250 more while a failure is shrunk.

    Examples
    --------
    >>> check("knockout", ["python", "-c", "pass"])
    <Check: wrong answer>
    """
    with speaking(lang), tempfile.TemporaryDirectory(prefix="knockon-") as scratch:
        problem = _checked_problem(problem, framing or FRAMINGS[0], (*FRAMINGS, EVERY_FRAMING))
        limit = LIMITS[problem].seconds if time_limit is None else positive_number(time_limit, "time_limit")
        suite = [] if tests is None else list(own_tests(problem, Path(tests)))
        suite += recipes(problem, rng, framing or FRAMINGS[0], many_small=True, max_size=max_size)
        words = _words(command)
        try:
            needs_building = len(words) == 1 and is_source(words[0])
            launch = built(Path(words[0]), Path(scratch)) if needs_building else Launch(words)
        except CompileError as error:
            return Check(CheckRecord(0, suite[0], 0.0, 0.0, limit, compiler_output=str(error)))
        with program(launch, limit) as run:
            judge = Judge(problem, run, exact, limit)
            found = judge.passing_framing() if problem == "knockout" and framing is None else None
            suite = [replace(recipe, framing=found or recipe.framing) for recipe in suite]
            record = judge.examine(suite)
        if record.inputs == 1 and record.failed and record.failed.verdict == CRASHED:
            _require_scripts(words)
        return Check(replace(record, found_framing=found, hints=tuple(hints_for(record, launch, suite))))


def _words(command: Sequence[str | os.PathLike[str]] | str | os.PathLike[str]) -> list[str]:
    """Turn the user's command into a list of words. A lone string or path must name a source file."""
    if isinstance(command, str | os.PathLike):
        name = os.fspath(command)
        is_one_source = name.lower().endswith(SUFFIXES) and (" " not in name or os.path.isfile(name))
        command = [command] if is_one_source else []
    if not command:
        raise InputError(tr("the command must be a source file, or a list of words such as ['python3', 'solution.py']"))
    first, *rest = command
    # Path("./a.out") loses its dot, and would be looked for on PATH.
    start = os.path.abspath(first) if isinstance(first, os.PathLike) and os.path.isfile(first) else first
    return [os.fspath(word) for word in (start, *rest)]


def _require_scripts(words: list[str]) -> None:
    """Raise InputError if the command names a script that does not exist.

    An interpreter that cannot find its script would otherwise look like a program that crashed.
    """
    for word in words[1:]:
        if word.lower().endswith(_SCRIPT_SUFFIXES) and not word.startswith("-") and not os.path.exists(word):
            raise InputError(tr("there is no such file"), word)


def _checked_problem(name: str, framing: str, framings: Sequence[str]) -> str:
    """Return the problem's English name, after checking that `framing` is one of the allowed `framings`."""
    problem = problem_named(name)
    if framing not in framings:
        raise InputError(tr("there is no framing {!r} here; choose from {}", framing, listed(framings)))
    if problem != "knockout" and framing != FRAMINGS[0]:
        notify(tr("only knockout has framings, so {!r} changes nothing", framing))
    return problem
