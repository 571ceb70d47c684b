"""`knockon solve`."""

import click

from knockon.cli.plain_solve import print_answer
from knockon.contest import PROBLEMS


@click.command()
@click.argument("problem", type=click.Choice(PROBLEMS))
@click.argument("file", default="-")
def solve(problem: str, file: str) -> None:
    """Answer a contest input, from FILE or stdin.

    \b
    rumor: the minute at which each person believes, or -1.
      Input: N; each person's acquaintances, closed by 0; M; M spreaders.
      $ printf '3\\n2 0\\n1 3 0\\n2 0\\n1\\n1\\n' | knockon solve rumor
      0 1 2

    \b
    slowdown: how many earlier cows each one passes on her way from pasture 1.
      Input: N; N - 1 edges; N destinations.
      $ printf '2\\n1 2\\n1\\n2\\n' | knockon solve slowdown
      0
      1

    \b
    knockout: the best and worst rank of each asked player.
      Input, per case: the rounds; each bout's winner; M and M players.
      $ printf '2\\n1 3 1\\n1 3\\n' | knockon solve knockout
      Player 3 can be ranked as high as 2 or as low as 3.
    """
    print_answer(problem, file)
