"""`solve` and `practice` in Spanish."""

import ast
import os
import re
import string
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import knockon
from knockon import InputError, practice
from knockon.contest.problems import PROBLEMS
from tests import messages
from tests.conftest import ROOT
from tests.inputs import rumor_text

SPANISH_NAMES = dict(zip(PROBLEMS, ["rumores", "vacas", "judo"], strict=True))
ENGLISH = re.compile(r"\b(the|of|and|is|not|for|line|usage|options|file|folder|seed|round|rank|passed|cow)\b", re.I)


def in_locale(**variables):
    others = {name: value for name, value in os.environ.items() if not name.startswith(("LANG", "LC_"))}
    return {**others, **variables}


def test_every_message_has_a_translation():
    assert messages.untranslated() == [], "`python tests/messages.py` prints what to add to po/es.po"


def test_every_translation_is_used():
    own = {entry.id for entry in messages.spanish() if entry.id and not entry.auto_comments}
    assert own - set(messages.messages()) == set()


def test_no_message_for_students_is_left_outside_tr():
    said = messages.calls(messages.FOR_STUDENTS, "InputError", "UsageError", "error", "cut_short", "notify", "say")
    told = [node.value for node in messages.nodes(messages.FOR_STUDENTS) if isinstance(node, ast.Yield)]
    texts = [*told, *(argument for call in said for argument in call.args)]
    parts = [part for text in texts for part in getattr(text, "values", [text])]  # of an f-string
    assert [part for part in messages.literals(parts) if re.search("[a-z]", part)] == []


def test_a_translation_has_the_braces_of_its_message():
    def fields(text):
        return sorted(field for _, field, _, _ in string.Formatter().parse(text) if field is not None)

    catalogue = messages.spanish()
    assert [text for text in messages.messages() if fields(text) != fields(catalogue[text].string)] == []


@pytest.mark.parametrize(
    ("variables", "flags", "words"),
    [
        ({"LANG": "es_MX.UTF-8"}, [], "línea 1: el pastizal 2"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "es_CU"}, [], "línea 1: el pastizal 2"),
        ({"LANG": "es_ES.UTF-8", "LC_ALL": "C"}, [], "line 1: pasture 2"),
        ({"LANGUAGE": "ca:es"}, [], "línea 1: el pastizal 2"),
        ({"LANGUAGE": "en_GB:en:es"}, [], "line 1: pasture 2"),
        ({"LANG": "de_DE.UTF-8"}, ["--lang=es"], "línea 1: el pastizal 2"),
        ({"LC_ALL": "es_AR.UTF-8"}, ["--lang", "en"], "line 1: pasture 2"),
    ],
)
def test_the_flag_or_else_the_locale_chooses(process, variables, flags, words):
    done = process("solve", "vacas", *flags, stdin=b"1 2", env=in_locale(PYTHONIOENCODING="utf-8", **variables))
    assert words in done.stderr.decode()


ON_MOCK_WINDOWS = """
import ctypes, sys
from unittest.mock import Mock
from knockon import _language
from knockon.cli.main import main

_language.sys = Mock(platform="win32")
ctypes.windll = Mock()
ctypes.windll.kernel32.GetUserDefaultUILanguage.return_value = {}
sys.exit(main())
"""
# These are Windows' numbers for its display languages.
SPAIN, MEXICO, GERMANY, UNKNOWN = 0x0C0A, 0x080A, 0x0407, 0x1400


@pytest.mark.parametrize(
    ("display_language", "variables", "flags", "words"),
    [
        (SPAIN, {}, [], "el pastizal 2"),
        (MEXICO, {}, ["--explain"], "el pastizal 2"),
        (MEXICO, {}, ["--rapido"], "No existe la opci"),
        (GERMANY, {}, [], "pasture 2"),
        (UNKNOWN, {}, [], "pasture 2"),
        (SPAIN, {}, ["--lang", "en"], "pasture 2"),
        (SPAIN, {"LANG": "en_US"}, [], "pasture 2"),
    ],
)
def test_the_language_of_windows_counts_last(display_language, variables, flags, words):
    command = [sys.executable, "-c", ON_MOCK_WINDOWS.format(display_language), "solve", "vacas", *flags]
    done = subprocess.run(command, input=b"1 2", capture_output=True, env=in_locale(**variables))
    assert words.encode() in done.stderr


def test_an_error_from_the_second_thread_is_in_spanish(process):
    one_sided = rumor_text(70_000, [], [1]).replace("\n0\n", "\n2 0\n", 1)
    done = process("solve", "rumores", stdin=one_sided.encode(), env=in_locale(LANG="es"))
    assert b"la persona 1 incluye a 2" in done.stderr


def test_other_commands_and_python_stay_in_english(process, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es")
    assert process("rank").stderr.startswith(b"Usage:")
    assert knockon.explain("vacas", "1 1", why=1).startswith("Cow 1")
    with pytest.raises(InputError) as caught:
        knockon.explain("vacas", "1 2", lang="es")
    assert str(caught.value).startswith("línea 1: el pastizal 2")
    with pytest.raises(InputError, match="no language 'fr'"):
        knockon.explain("vacas", "1 1", lang="fr")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_picture_is_in_spanish_and_the_answer_is_the_same(process, tmp_path, problem):
    example = ROOT / f"examples/{problem}.in"
    done = process("solve", SPANISH_NAMES[problem], example, "--lang", "es", "--plot", tmp_path / "a.svg")
    assert done.stdout == example.with_suffix(".out").read_bytes()
    texts = [text.text for text in ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")]
    assert {"difusor", "4 (vaca 1): demoras 0", "lugar"} & set(texts)
    assert not ENGLISH.search(" ".join(texts))


@pytest.mark.parametrize("problem", PROBLEMS)
def test_statements_and_explanations(problem):
    example = ROOT / f"examples/{problem}.in"
    statement = practice.statement(SPANISH_NAMES[problem], lang="es")
    assert example.read_text() in statement
    assert example.with_suffix(".out").read_text() in statement
    assert not re.search(r"[\\${}]|FRAMING", statement + practice.statement(problem))
    explanations = [knockon.explain(problem, practice.generate(problem, size=size), lang="es") for size in (8, 64)]
    assert not ENGLISH.search("".join([statement, *explanations]))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["practice", "--lang", "es", "--help"], "Comandos:"),
        (["practice", "check", "--help", "--lang", "es"], "--tests CARPETA"),
        (["practice", "check", "judo", "--lang", "es"], "Falta el argumento 'COMANDO...'"),
        (["solve", "judo", "--rapido", "--lang", "es"], "No existe la opci"),
    ],
)
def test_help_and_usage_errors(process, arguments, words):
    done = process(*arguments)
    shown = (done.stdout + done.stderr).decode(errors="replace")
    assert words in shown
    assert not ENGLISH.search(shown)


@pytest.mark.skipif(os.name != "posix", reason="checking needs POSIX")
@pytest.mark.parametrize(("source", "words"), [("print(7)", "La vaca 1"), ("import os; os.abort()", "señal 6")])
def test_verdicts(source, words):
    result = practice.check("vacas", [sys.executable, "-ISc", source], time_limit=60, lang="es")
    assert result.verdict in ("wrong answer", "runtime error")
    assert words in str(result)
    assert not ENGLISH.search(str(result))


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_solution_has_spanish_comments_and_the_same_code(problem):
    english, spanish = (practice.solution(problem, lang=lang) for lang in ("en", "es"))
    english_code, spanish_code = ([ast.dump(node) for node in ast.parse(text).body[1:]] for text in (english, spanish))
    assert spanish_code == english_code
    remarks = [ast.get_docstring(ast.parse(spanish)), *re.findall("#.*", spanish)]
    assert len(remarks) == 1 + english.count("#")
    assert not ENGLISH.search(" ".join(remarks))


def test_a_package_is_the_same_in_every_language(process, tmp_path):
    practice.package("judo", tmp_path / "judo")
    assert process("practice", "package", "judo", tmp_path / "judo", "--lang", "es").returncode == 0  # it loses no file


@pytest.mark.skipif(sys.platform != "linux", reason="each system words its errors in its own way")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["practice", "generate", "judo", "file/suite"], "no se puede escribir: No es una carpeta"),
        (["practice", "validate", "judo", "."], "loop.in: no se puede leer: Demasiados niveles"),
        (["practice", "check", "judo", "--tests", ".", "true"], "loop.in: no se puede leer: Demasiados niveles"),
        (["solve", "judo", "x" * 300], "El nombre del archivo es demasiado largo"),
    ],
)
def test_errors_of_the_operating_system(process, tmp_path, arguments, words):
    (tmp_path / "file").touch()
    (tmp_path / "loop.in").symlink_to("loop.in")
    assert words in process(*arguments, "--lang", "es", cwd=tmp_path).stderr.decode()
