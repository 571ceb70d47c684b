"""`knockon practice`."""

import os
from pathlib import Path
from typing import Any

import click

import knockon
from knockon._language import tr
from knockon._support.messages import counted
from knockon._support.streams import input_name
from knockon.cli.command import Group
from knockon.cli.groups import stacked
from knockon.cli.language import lang
from knockon.cli.output import tell
from knockon.cli.paths import any_path, check_files
from knockon.cli.plain_solve import read_input
from knockon.cli.streams import CHECK_FAILED, say
from knockon.contest.problems import PROBLEM_NAMES, problem_named

_FRAMINGS = ["eof", "zero", "count"]  # spelt out again, since importing knockon.practice would load NumPy

_rng = click.option("--rng", metavar="N", type=int, default=0, help="The random seed.  [default: 0]")
_framing = click.option(
    "--framing",
    type=click.Choice([*_FRAMINGS, "all"]),
    help="Whether a knockout input just ends (eof), ends with a 0 (zero) or starts with the number of cases "
    "(count); 'all' takes them in turn. By default, generate uses eof, and check finds the one that fits.",
)
_problem_and_lang = stacked(click.argument("problem", type=click.Choice(PROBLEM_NAMES)), lang)


@click.group(cls=Group)
@lang
def practice() -> None:
    """Study the contest problems, and test your own solution.

    \b
    Examples:
      knockon practice statement rumor
      knockon practice solution rumor > rumor.py
      knockon practice check rumor -- python3 rumor.py
    """


@practice.command()
@_problem_and_lang
def statement(problem: str) -> None:
    """Print the problem, with its samples."""
    tell(knockon.practice.statement(problem))


@practice.command()
@_problem_and_lang
def solution(problem: str) -> None:
    """Print a short, stand-alone Python solution."""
    tell(knockon.practice.solution(problem))


@practice.command(short_help="Make one valid input, or a suite of tests.")
@_problem_and_lang
@click.argument("folder", required=False)
@click.option("--shape", metavar="NAME", help="The shape of the input; --list shows them.  [default: random]")
@click.option("--size", metavar="N", type=int, help="How many people, pastures or players.  [default: 8]")
@click.option("--list", "list_shapes", is_flag=True, help="List the shapes, and the mistakes that they catch.")
@_rng
@_framing
def generate(problem: str, folder: str | None, list_shapes: bool, **keywords: Any) -> None:
    """Print a valid input, or fill FOLDER with a suite of .in and .out pairs.

    \b
    Examples:
      knockon practice generate slowdown --shape path --size 100000
      knockon practice generate rumor tests/
    """
    from knockon.practice.shapes import SHAPES

    given = {name: value for name, value in keywords.items() if value is not None}
    if list_shapes and (folder is not None or given != {"rng": 0}):
        raise click.UsageError(tr("--list only lists the shapes; leave it out to make inputs"))
    if list_shapes:
        shapes = SHAPES[problem_named(problem)]
        tell("".join(f"{name:12} {tr(make.__doc__ or name)}\n" for name, make in shapes.items()))
    elif folder is None:
        tell(knockon.practice.generate(problem, **given).decode())
    elif "shape" in given or "size" in given:
        advice = tr("for one input, leave it out and redirect the output")
        raise click.UsageError(tr("a FOLDER gets every shape and size; {}", advice))
    else:
        paths = knockon.practice.generate_suite(problem, folder, **given)
        say(tr("wrote {} pairs of files to {}", len(paths), folder))


@practice.command(short_help="Check tests against the statement.")
@_problem_and_lang
@click.argument("file", metavar="FILE|FOLDER")
@click.option("--framing", type=click.Choice(_FRAMINGS), help="Demand this framing of a knockout input.")
def validate(problem: str, file: str, framing: str | None) -> None:
    """Check a test file strictly against the statement's limits and layout.

    In a FOLDER, it checks each .in file at any depth, and any .out or .ans file beside one.
    """
    from knockon.practice.validation import check_folder, check_strictly

    if file != "-" and os.path.isdir(file):
        count = check_folder(problem_named(problem), Path(file), framing)
        say(tr("{} holds {}, and no fault was found", file, counted(count, "input")))
    else:
        check_strictly(problem_named(problem), read_input(file), input_name(file), framing)
        say(tr("{} is a valid {} input", input_name(file), problem))


@practice.command(short_help="Find a small input that breaks your program.")
@_problem_and_lang
@click.argument("command", nargs=-1, required=True)
@click.option("--tests", metavar="FOLDER", help="First run the .in files in this folder.")
@click.option("--save", metavar="FILE", callback=any_path, help="Write the failing input here.")
@click.option("--exact", is_flag=True, help="Compare the outputs byte by byte, instead of word by word.")
@click.option("--time-limit", metavar="S", type=float, help="CPU seconds for one input.  [default: the judge's]")
@click.option("--max-size", metavar="N", type=int, help="The most people, pastures or players.  [default: the limit]")
@_rng
@_framing
def check(problem: str, command: tuple[str, ...], save: Path | None, **keywords: Any) -> None:
    """Run your program on many inputs, and show a small one that breaks it.

    COMMAND is a C, C++, Java or Python source file, or any command after --. It runs without a shell and with your
    rights: this is no sandbox. Exits with 0 if it is accepted, 1 if it fails, and 2 if it cannot be started.

    \b
    Examples:
      knockon practice check rumor solution.cpp
      knockon practice check slowdown --save failing.in -- ./a.out
    """
    from knockon.files.writers.table import replacing

    # Any word of the command may name a file, such as the solution's source.
    check_files([word for word in command if word != "-"], [save])
    result = knockon.practice.check(problem, command, **keywords)
    tell(str(result))
    if result.verdict == "accepted":
        return
    if save is not None and result.input is not None:
        with replacing(save) as stream:
            stream.write(result.input)
        say(tr("saved the input to {}", save))
    raise click.exceptions.Exit(CHECK_FAILED)


@practice.command(short_help="Write a problem package for a judge.")
@_problem_and_lang
@click.argument("folder")
@_rng
@click.option("--framing", type=click.Choice(_FRAMINGS), default="eof", help="How a knockout input marks its end.")
def package(problem: str, folder: str, rng: int, framing: str) -> None:
    """Write a problem package in the ICPC format, for DOMjudge or Kattis.

    The name of FOLDER may have only the letters a-z and digits.
    """
    knockon.practice.package(problem, folder, rng=rng, framing=framing)
    say(tr("wrote the {} package to {}", problem, folder))
