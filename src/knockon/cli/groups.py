"""Groups of options that several commands share. `--help` lists the options of each in their order.

A `stacked` group's values reach a command as keywords, which it passes on to the library. A `gathered` group's reach it
as one record.
"""

import functools
from collections.abc import Callable
from typing import TypeAlias

import click

from knockon._support.messages import option

CommandFunction: TypeAlias = Callable[..., None]
Decorator: TypeAlias = Callable[[CommandFunction], CommandFunction]


def stacked(*options: Decorator) -> Decorator:
    """Combine option decorators into one, which acts as if they were written one above another."""

    def decorate(command: CommandFunction) -> CommandFunction:
        for add_option in reversed(options):
            command = add_option(command)
        return command

    return decorate


def gathered(name: str, record: Callable[..., object], *options: Decorator) -> Decorator:
    """Make a decorator that adds these options to a command, and passes their values as one `record` called `name`."""
    group = stacked(*options)

    def decorate(command: CommandFunction) -> CommandFunction:
        @functools.wraps(command)
        def gather(**values: object) -> None:
            values[name] = record(**{own: values.pop(own) for own in option_names(group)})
            command(**values)

        return group(gather)

    return decorate


def option_names(group: Decorator) -> list[str]:
    """Return the parameter names by which click knows a group's options."""
    return [str(parameter.name) for parameter in click.command("any")(group(lambda: None)).params]


def at_most_one(**values: object) -> None:
    """Refuse options that exclude each other. One that was not given is None, or () if it may repeat."""
    given = [option(name) for name, value in values.items() if value not in (None, ())]
    if len(given) > 1:
        raise click.UsageError(f"{' and '.join(given)} exclude each other")
