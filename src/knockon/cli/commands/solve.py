"""`knockon solve`."""

import io
from pathlib import Path

import click

from knockon._support.streams import input_name
from knockon.cli import options
from knockon.cli.command import Command
from knockon.cli.drawing import draw_story
from knockon.cli.language import lang
from knockon.cli.output import tell
from knockon.cli.paths import check_files, check_hiding, require_still
from knockon.cli.plain_solve import print_answer, read_input, write_answer
from knockon.contest.problems import PROBLEM_NAMES, problem_named, solve_stream


@click.command(cls=Command)
@click.argument("problem", type=click.Choice(PROBLEM_NAMES))
@click.argument("file", default="-")
@click.option("--explain", is_flag=True, help="Tell the story of the answer instead, in plain words.")
@click.option(
    "--why", metavar="N", help="Explain one person, cow or player. 2:5 is player 5 of knockout's second case."
)
@options.contest_plot
@options.hide_names
@lang
def solve(problem: str, file: str, explain: bool, why: str | None, plot: Path | None, hide_names: bool) -> None:
    """Answer a contest input, from FILE or stdin.

    \b
    rumor: the minute at which each person believes, or -1.
      The input is the number of people, each one's acquaintances followed
      by 0, the number of spreaders, and the spreaders.
      $ printf '3\\n2 0\\n1 3 0\\n2 0\\n1\\n1\\n' | knockon solve rumor
      0 1 2

    \b
    slowdown: how many earlier cows each one passes on her way from pasture 1.
      The input is the number of pastures N, then N - 1 edges, and then
      the N cows' destinations.
      $ printf '2\\n1 2\\n1\\n2\\n' | knockon solve slowdown
      0
      1

    \b
    knockout: the best and worst rank of each asked player.
      Each case has the number of rounds, the winner of each bout, the
      number of players asked about, and those players.
      $ printf '2\\n1 3 1\\n1 3\\n' | knockon solve knockout
      Player 3 can be ranked as high as 2 or as low as 3.
    """
    check_hiding(plot, hide_names)
    wants_words = explain or why is not None
    if not wants_words and plot is None:
        print_answer(problem, file)
        return
    from knockon.stories.explanation import read_story

    if problem_named(problem) != "rumor":
        require_still(plot)
    check_files([file], [plot])
    data = read_input(file)
    source = input_name(file)
    story = read_story(problem, data, source, why)
    # The words come before the picture, so that a question without an answer leaves no file behind.
    words = story.text() if wants_words else None
    if plot is not None:
        draw_story(story, plot, hide_names)
    if words is None:
        write_answer(solve_stream(problem, io.BytesIO(data), source))
    else:
        tell(words)
