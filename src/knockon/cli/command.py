"""The base of every command, and of every group of commands."""

import inspect
from collections import Counter
from typing import Any

import click

from knockon._language import tr
from knockon.cli.short_help import AS_IN_FULL, SCREEN_WIDTH, SCREENS
from knockon.errors import notify


class Command(click.Command):
    """A command whose `-h` is one screen, and whose `--help` is everything.

    The screen is what click knows as the help, so a usage error points to it, and a group without arguments prints it.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        add_full_help = click.help_option("--help", callback=_show_full_help, help="Show every option.")
        add_full_help(self)

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        option = super().get_help_option(ctx)
        if option is not None:
            option.help = tr("Show only the common options.")
        return option

    def get_help(self, ctx: click.Context) -> str:
        """Return the screen that `-h` prints."""
        screen = SCREENS[str(self.name)]
        sentence, _, _ = inspect.cleandoc(self.help or "").partition("\n\n")
        formatter = click.HelpFormatter(max_width=SCREEN_WIDTH)
        self.format_usage(ctx, formatter)
        formatter.write_paragraph()
        with formatter.indentation():
            for line in filter(None, [sentence, screen.argument]):
                formatter.write_text(line)
        if isinstance(self, click.Group):
            self.format_commands(ctx, formatter)
        if screen.options:
            with formatter.section(tr("Common options")):
                formatter.write_dl([self._row(ctx, typed, words) for typed, words in screen.options.items()])
        with formatter.section(tr("Example")):
            formatter.write_text(f"\b\n{screen.example}")  # the mark keeps click from wrapping it
        formatter.write_paragraph()
        formatter.write_text(tr("'{} --help' lists everything.", ctx.command_path))
        return formatter.getvalue().rstrip("\n")

    def _row(self, ctx: click.Context, typed: str, words: str) -> tuple[str, str]:
        """Return an option's two columns on the screen."""
        if words != AS_IN_FULL:
            return typed, words
        (row,) = (parameter.get_help_record(ctx) for parameter in self.params if typed in parameter.opts)
        assert row is not None
        return row

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Give a notice when an option for one value is repeated. Click alone keeps the last in silence.

        That is no error, since a script may put its own options after those of an alias.
        """
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for parameter, times in Counter(given).items():
            if times > 1 and _has_one_choice(parameter):
                names = " or ".join([parameter.opts[-1], *parameter.secondary_opts])
                notify(tr("{} was given {} times, and only the last counts", names, times))
        return super().parse_args(ctx, args)


class Group(click.Group, Command):
    """A group of commands, which it lists in the order in which they were added."""

    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _show_full_help(ctx: click.Context, parameter: click.Parameter, is_given: bool) -> None:
    if is_given and not ctx.resilient_parsing:
        click.echo(click.Command.get_help(ctx.command, ctx), color=ctx.color)
        ctx.exit()


def _has_one_choice(parameter: click.Parameter) -> bool:
    """Tell whether repeating this option would drop an earlier value. Repeating a plain flag drops nothing."""
    is_plain_flag = isinstance(parameter, click.Option) and parameter.is_flag and not parameter.secondary_opts
    return not parameter.multiple and not is_plain_flag
