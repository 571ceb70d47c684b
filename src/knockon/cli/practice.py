"""`knockon practice`."""

from pathlib import Path
from typing import Any

import click

from knockon.cli import options
from knockon.cli.output import tell
from knockon.cli.plain_solve import with_input
from knockon.cli.streams import say
from knockon.contest import PROBLEMS

_problem = click.argument("problem", type=click.Choice(PROBLEMS))
_FRAMINGS = ["eof", "zero", "count"]
_inputs = options.group(
    click.option("--rng", metavar="N", type=int, default=0, help="The random seed.  [default: 0]"),
    click.option(
        "--framing",
        type=click.Choice([*_FRAMINGS, "all"]),
        default="eof",
        help="How knockout's input ends: it just does (default), a final 0, or a count on top. Over many inputs, "
        "'all' takes each in turn.",
    ),
)


@click.group()
def practice() -> None:
    """Study the contest problems, and test your own solution.

    \b
    Examples:
      knockon practice solution rumor > rumor.py
      knockon practice check rumor -- python3 rumor.py
    """


@practice.command()
@_problem
def solution(problem: str) -> None:
    """Print a short, stand-alone Python solution."""
    from knockon.practice import solution

    tell(solution(problem))


@practice.command()
@_problem
@click.argument("folder", required=False)
@click.option("--shape", metavar="NAME", help="Which shape.  [default: random]")
@click.option("--size", metavar="N", type=int, help="How many people, pastures or players.  [default: 8]")
@click.option("--list", "list_shapes", is_flag=True, help="List the shapes, and the mistakes that they catch.")
@_inputs
def generate(problem: str, folder: str | None, list_shapes: bool, **flags: Any) -> None:
    """Print a valid input, or fill FOLDER with a suite of .in and .out pairs.

    \b
    Examples:
      knockon practice generate slowdown --shape path --size 100000
      knockon practice generate rumor tests/
    """
    from knockon import practice
    from knockon.practice.shapes import SHAPES

    given = {name: value for name, value in flags.items() if value is not None}
    if list_shapes:
        tell("".join(f"{name:12} {make.__doc__}\n" for name, make in SHAPES[problem].items()))
    elif folder is None:
        tell(practice.generate(problem, **given).decode())
    elif "shape" in given or "size" in given:
        raise click.UsageError(
            "a FOLDER gets every shape and size; for one input, leave it out and redirect the output"
        )
    else:
        say(f"wrote {len(practice.generate_suite(problem, folder, **given))} pairs of files to {folder}")


@practice.command()
@_problem
@click.argument("file")
@click.option("--framing", type=click.Choice(_FRAMINGS), help="Demand this framing of a knockout input.")
def validate(problem: str, file: str, framing: str | None) -> None:
    """Check a test file strictly against the statement's limits and layout."""
    from knockon.practice.validation import check_strictly

    with_input(file, lambda stream, source: check_strictly(problem, stream.read(), source, framing))
    say(f"{file} is a valid {problem} input")


@practice.command()
@_problem
@click.argument("command", nargs=-1, required=True)
@click.option("--save", metavar="FILE", callback=options.output_path(), help="Write the failing input here.")
@click.option("--exact", is_flag=True, help="Compare bytes, not words.")
@click.option("--time-limit", metavar="S", type=float, help="CPU seconds for one input.  [default: the judge's]")
@_inputs
def check(problem: str, command: tuple[str, ...], save: Path | None, **flags: Any) -> None:
    """Run your program on many inputs, and show a small one that breaks it.

    Put -- before COMMAND. It runs without a shell and with your rights: this is no sandbox. Exits with 0 if it is
    accepted, 1 if it fails, and 2 if it cannot be started.

    \b
    Example:
      knockon practice check slowdown --save failing.in -- ./a.out
    """
    from knockon import practice
    from knockon.files.writer import replacing

    options.check_files([word for word in command if word != "-"], {"output": save})
    result = practice.check(problem, command, **flags)
    tell(str(result))
    if result.input is not None:
        if save is not None:
            with replacing(save) as stream:
                stream.write(result.input)
            say(f"saved the input to {save}")
        raise click.exceptions.Exit(1)
