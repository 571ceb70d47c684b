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
    """One decorator that does what these would, written one above another."""
    return lambda command: functools.reduce(lambda inner, add_option: add_option(inner), reversed(options), command)


def gathered(name: str, record: Callable[..., object], *options: Decorator) -> Decorator:
    """A decorator that gives a command these options, and passes a record of their values as the argument `name`."""
    group = stacked(*options)

    def decorate(command: CommandFunction) -> CommandFunction:
        @functools.wraps(command)
        def gather(**values: object) -> None:
            values[name] = record(**{own: values.pop(own) for own in option_names(group)})
            command(**values)

        return group(gather)

    return decorate


def option_names(group: Decorator) -> list[str]:
    """The names by which click knows a group's options."""
    return [str(parameter.name) for parameter in click.command("any")(group(lambda: None)).params]


def at_most_one(**values: object) -> None:
    """Refuse options that exclude each other. One that was not given is None, or () if it may repeat."""
    given = [option(name) for name, value in values.items() if value not in (None, ())]
    if len(given) > 1:
        raise click.UsageError(f"{' and '.join(given)} exclude each other")
