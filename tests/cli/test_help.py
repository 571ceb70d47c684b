"""`-h` is one screen, `--help` is everything, and both offer only what works."""

import os
import re
import shlex

import pytest

from knockon import InputError
from knockon.cli.app import app


def commands_in(command, path=()):
    yield path, command
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from commands_in(subcommand, (*path, name))


COMMANDS = dict(commands_in(app))
DRAWINGS = {".png", ".svg", ".pdf", ".gif", ".html"}
TABLES = {".csv", ".tsv", ".xlsx", ".json", ".parquet", ".gexf", ".graphml"}


def for_each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: " ".join(path) or "knockon")


def flags_of(command):
    return {flag: option for option in command.params for flag in option.opts if flag.startswith("-")}


def listed_flags(text):
    """The flags in the first column of a help's options."""
    columns = re.findall(r"^  (-.*?)(?:  |$)", text, re.M)
    return {flag for column in columns for flag in re.findall(r"(?<![\w-])--?[a-z][\w-]*", column)}


def assert_is_one_screen(text):
    lines = text.splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert "--help" in lines[-1]
    assert not re.search(r"[a-z]\.\.\.$", text, re.M), "a sentence was cut"


@for_each(COMMANDS)
@pytest.mark.parametrize("columns", ["80", "200"])
def test_short_help_is_one_screen(command, monkeypatch, path, columns):
    monkeypatch.setenv("COLUMNS", columns)
    done = command(*path, "-h")
    assert done.status == 0
    assert_is_one_screen(done.out)
    assert done.out.startswith(" ".join(["Usage: knockon", *path]))
    assert listed_flags(done.out) <= set(flags_of(COMMANDS[path]))


@for_each([path for path in COMMANDS if path[:1] in [("solve",), ("practice",)]])
def test_short_help_is_one_screen_in_spanish(process, path):
    environment = os.environ | {"COLUMNS": "80", "PYTHONIOENCODING": "utf-8"}
    shown = process(*path, "-h", "--lang", "es", env=environment).stdout.decode()
    assert_is_one_screen(shown)
    assert shown.startswith("Uso: ")
    assert "El idioma." in shown


@for_each(COMMANDS)
def test_full_help_has_every_option(command, path):
    assert listed_flags(command(*path, "--help").out) >= {"-h", "--help", *flags_of(COMMANDS[path])}


def test_full_help_comes_in_sections(command):
    titles = re.findall(r"^(\w+):$", command("choose-seeds", "--help").out, re.M)
    assert titles == ["Options", "Model", "Plan", "Effort", "Output", "Network"]


@pytest.mark.parametrize("name", ["spread", "simulate", "choose-seeds", "choose-blockers"])
def test_short_help_has_the_options_that_most_jobs_need(command, name):
    shown = command(name, "-h").out
    assert {"--plot", "--by-group", "-o"} <= listed_flags(shown)
    assert "--plot FILE.html" in shown
    assert "--encoding" not in shown


@for_each(COMMANDS)
def test_the_example_is_a_valid_use_of_the_command(command, clone, path):
    (example,) = re.findall(r"^Example:\n(.*?)\n\n", command(*path, "-h").out, re.M | re.S)
    _, *words = shlex.split(example.replace("\\\n", ""))
    assert tuple(words[: len(path)]) == path
    used = max((other for other in COMMANDS if tuple(words[: len(other)]) == other), key=len)
    COMMANDS[used].make_context("example", words[len(used) :])  # raises at a wrong or missing argument
    assert all(os.path.exists(word) for word in words if word.startswith("examples/"))


def is_accepted(option, extension):
    try:
        option.callback(None, option, f"file{extension}")
    except InputError:
        return False
    return True


@for_each([path for path, command in COMMANDS.items() if "--plot" in flags_of(command)])
def test_help_offers_just_the_extensions_that_are_accepted(command, path):
    options = flags_of(COMMANDS[path])
    short, full = (set(re.findall(r"\.[a-z]+\b", command(*path, flag).out)) for flag in ("-h", "--help"))
    accepted = {extension for extension in DRAWINGS if is_accepted(options["--plot"], extension)}
    assert full & DRAWINGS == accepted
    assert short & DRAWINGS <= accepted
    if "-o" in options:
        accepted = {extension for extension in TABLES if is_accepted(options["-o"], extension)}
        assert full & TABLES == accepted >= {".xlsx"}
        assert short & TABLES <= accepted


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [("spread", "knockon spread -h"), ("sprd", "knockon -h"), ("practice check", "knockon practice check -h")],
)
def test_a_usage_error_points_to_the_short_help(command, arguments, hint):
    done = command(*arguments.split())
    assert done.status == 2
    assert f"Try '{hint}' for help." in done.err


def test_a_range_is_kept_out_of_the_help_and_still_holds(command):
    assert "x>=" not in command("fit", "--help").out + command("spread", "--help").out
    assert "Invalid value for '--jobs'" in command("simulate", "any.csv", "--jobs", 0).err


def test_no_arguments_show_the_short_help(command):
    assert command().err == command("-h").out
