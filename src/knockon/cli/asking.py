"""Letting a user at a terminal pick one of the ways in which a file could be read."""

import os
import shlex
import sys

import click

from knockon._guessing.questions import as_arguments
from knockon.cli.streams import say, say_notes
from knockon.errors import InputError


def can_ask(error: InputError) -> bool:
    """Tell whether there are readings to pick from, someone to pick, and a file that can be read again."""
    is_at_terminal = all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))
    return bool(error.readings) and is_at_terminal and os.path.isfile(error.source or "")


def picked_flags(error: InputError) -> list[str]:
    """Show the doubt with its readings by number, and return the flags of the one that the user picks."""
    say_notes(error)
    say(str(error))
    choices = list(map(as_arguments, error.readings))
    for number, flags in enumerate(choices, 1):
        say(f"  {number}. {flags}")
    try:
        number = click.prompt("Which is right", type=click.IntRange(1, len(choices)), err=True)
    except click.Abort:
        raise KeyboardInterrupt from None
    return shlex.split(choices[number - 1])
