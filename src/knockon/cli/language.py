"""`--lang`, and help in that language."""

import gettext
import inspect
import os
import re

import click

from knockon._language import CATALOGUES, DOMAIN, LANGUAGES, OF_THE_LOCALE, export_windows_language, language, tr

_HELP = "The language.  [default: the locale's]"
lang = click.option("--lang", type=click.Choice(LANGUAGES), expose_value=False, help=_HELP)


def choose_language(command: click.Command, arguments: list[str]) -> None:
    """Set the language from `--lang` or the locale, and translate the command's help.

    This must come before click parses the arguments, since that may already end in help or an error.
    """
    finder = click.Command(None, params=[click.Option(["--lang"])], add_help_option=False)
    given = finder.make_context(None, list(arguments), resilient_parsing=True, ignore_unknown_options=True)
    # Click's own words come from gettext's default domain, in the language of the environment.
    export_windows_language()
    if given.params["lang"] in LANGUAGES:
        os.environ["LANGUAGE"] = given.params["lang"]
    gettext.bindtextdomain(DOMAIN, CATALOGUES)
    gettext.textdomain(DOMAIN)
    language.set(OF_THE_LOCALE)
    _translate_help(command)


def _translate_help(command: click.Command) -> None:
    """Translate the help of a command, its options and its subcommands, in place."""
    command.help = command.help and tr(inspect.cleandoc(command.help))
    command.short_help = command.short_help and tr(command.short_help)
    command.options_metavar = tr("[OPTIONS]")
    for parameter in command.params:
        placeholder = parameter.make_metavar(click.Context(command))
        parameter.metavar = re.sub("[A-Z]{2,}", lambda word: tr(word[0]), placeholder)
        if isinstance(parameter, click.Option) and parameter.help:
            parameter.help = tr(parameter.help)
    if isinstance(command, click.Group):
        command.subcommand_metavar = tr("COMMAND [ARGS]...")
        for subcommand in command.commands.values():
            _translate_help(subcommand)
