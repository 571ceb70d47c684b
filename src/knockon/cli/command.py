"""The base of every command."""

from collections import Counter

import click

from knockon._language import tr
from knockon.errors import notify


class Command(click.Command):
    """A command that gives a notice when an option for one value is repeated. Click alone keeps the last in silence.

    That is no error, since a script may put its own options after those of an alias.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for parameter, times in Counter(given).items():
            if times > 1 and _has_one_choice(parameter):
                names = " or ".join([parameter.opts[-1], *parameter.secondary_opts])
                notify(tr("{} was given {} times, and only the last counts", names, times))
        return super().parse_args(ctx, args)


def _has_one_choice(parameter: click.Parameter) -> bool:
    """Tell whether repeating this option would drop an earlier value. Repeating a plain flag drops nothing."""
    is_plain_flag = isinstance(parameter, click.Option) and parameter.is_flag and not parameter.secondary_opts
    return not parameter.multiple and not is_plain_flag
