"""`--help` in sections, with a command's own options first."""

import click

from knockon.cli import options
from knockon.cli.command import Command
from knockon.cli.groups import option_names

_OWN = "Options"
# In the order in which they are shown. Most files are read without any option, so those come last.
_SECTIONS = {
    "Model": option_names(options.model),
    "Plan": [*option_names(options.plan), "fair", "already"],
    "Effort": [*option_names(options.effort), *option_names(options.randomness), "prove", "runs", "cluster"],
    "Output": [
        *option_names(options.page_output),
        "by_round",
        "by_group",
        "by_run",
        "events",
        "sizes",
        "ranked",
        "why",
    ],
    "Network": option_names(options.reading),
}


class NetworkCommand(Command):
    """A command whose `--help` lists its options in titled sections."""

    sections = _SECTIONS

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {title: [] for title in (_OWN, *self.sections)}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                rows[self._title_of(parameter)].append(row)
        for title, own_rows in rows.items():
            if own_rows:
                with formatter.section(title):
                    formatter.write_dl(own_rows)

    def _title_of(self, option: click.Option) -> str:
        return next((title for title, names in self.sections.items() if option.name in names), _OWN)


class TableCommand(NetworkCommand):
    """A command that reads a table other than a network, and so has fewer sections in its help."""

    sections = {"Output": _SECTIONS["Output"], "Reading": [*option_names(options.layout), "date_format"]}  # noqa: RUF012
