"""The click application that gathers the commands."""

import io

import click

from knockon import __version__
from knockon._support.messages import names_flags
from knockon.cli.asking import can_ask, picked_flags
from knockon.cli.command import Group
from knockon.cli.commands.choose import choose_blockers, choose_seeds
from knockon.cli.commands.compare import compare, compare_blockers
from knockon.cli.commands.exposure import exposure
from knockon.cli.commands.fit import fit
from knockon.cli.commands.practice import practice
from knockon.cli.commands.rank import rank
from knockon.cli.commands.simulate import simulate
from knockon.cli.commands.solve import solve
from knockon.cli.commands.spread import spread
from knockon.cli.commands.walk import walk
from knockon.cli.language import choose_language
from knockon.cli.output import reporting
from knockon.cli.streams import BAD_INPUT, say
from knockon.errors import InputError


@click.group(
    "knockon",
    cls=Group,
    commands=[
        spread,
        simulate,
        choose_seeds,
        choose_blockers,
        compare,
        compare_blockers,
        exposure,
        fit,
        walk,
        rank,
        solve,
        practice,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="knockon %(version)s")
def app() -> None:
    """Exact answers on rumours in networks, arrivals in trees and ranks in knockouts.

    \b
    Examples:
      knockon solve rumor examples/rumor.in
      knockon spread examples/friends.csv --seeds Ana,Bea
      knockon choose-seeds examples/friends.csv
      knockon walk examples/river.csv --sum km
      knockon rank examples/cup.csv --round round
      knockon practice check rumor -- python3 solution.py
    """


def run(arguments: list[str]) -> int:
    """Run a command, leaving every failure but a usage error to `main`."""
    names_flags.set(True)
    if arguments[:1] in (["solve"], ["practice"]):
        choose_language(app.commands[arguments[0]], arguments)
    try:
        with reporting(), app.make_context("knockon", arguments) as context:
            app.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        _show_usage_error(error)
        return BAD_INPUT
    except InputError as error:
        if not can_ask(error):
            raise
        command, *rest = arguments
        return run([command, *picked_flags(error), *rest])
    return 0


def _show_usage_error(error: click.ClickException) -> None:
    """Print click's error through `say`, which survives a broken stderr and spells out control characters."""
    text = io.StringIO()
    error.show(text)
    for line in text.getvalue().expandtabs(2).splitlines():
        say(line)
