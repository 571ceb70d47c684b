"""What the report adds to a verdict."""

import os
import shutil
from pathlib import Path

import pytest

from knockon import practice
from knockon.practice.suite import Recipe

pytestmark = pytest.mark.skipif(os.name != "posix", reason="checking needs POSIX")
COMPILERS = {".c": "gcc", ".java": "javac"}
RECURSIVE = Path(__file__).with_name("recursive")


def c_program(*lines):
    """The first of the lines is line 5."""
    return "\n".join(["#include <assert.h>", "#include <stdio.h>", "int n, a[3];", "int main(void) {", *lines, "}"])


def report(path, **options):
    if path.suffix in COMPILERS and not shutil.which(COMPILERS[path.suffix]):
        pytest.skip(f"needs {COMPILERS[path.suffix]}")
    return str(practice.check("slowdown", path, **{"time_limit": 60, **options}))


@pytest.fixture(autouse=True)
def no_shrinking(monkeypatch):
    monkeypatch.setattr("knockon.practice.checking.SHRINK_RUNS", 1)


@pytest.mark.parametrize(
    ("fault", "hint"),
    [("return a[n * 99999999];", "line 6 of a.c.\nIt uses an index outside"), ("assert(!n);", "line 6 of a.c.\n\n")],
)
def test_a_crash_in_c_gets_its_line(saved, fault, hint):
    assert hint in report(saved(c_program('scanf("%d", &n);', fault), "a.c"))


def test_a_crash_in_python_gets_its_cause(saved):
    assert "It divides by zero." in report(saved("1 / 0", "a.py"))


@pytest.mark.parametrize(
    ("opening", "hint"),
    [
        ('freopen("slowdown.in", "r", stdin);', "It opens the file 'slowdown.in'"),
        ('#ifndef ONLINE_JUDGE\nfreopen("slowdown.in", "r", stdin);\n#endif', "an endless loop"),
    ],
)
def test_a_tiny_input_is_not_blamed_on_speed(saved, opening, hint):
    told = report(saved(c_program(opening, 'while (n != 99) scanf("%d", &n);'), "a.c"), time_limit=0.1)
    assert hint in told
    assert "too slow" not in told


@pytest.mark.parametrize("name", ["slowdown.c", "Slowdown.java"])
def test_a_solution_that_needs_a_large_stack_is_told_so(monkeypatch, name):
    deepest = Recipe("slowdown", "path", 100_000, 0, "eof")
    monkeypatch.setattr("knockon.practice.api.recipes", lambda *_, **__: [deepest])
    told = report(RECURSIVE / name)
    assert told.startswith("Accepted")
    assert f"It needs more than the default stack, which some judges refuse: it crashes on {deepest}." in told


def test_only_a_time_limit_names_the_way_to_change_it(saved, command):
    late = command("practice", "check", "slowdown", saved("while True: pass", "late.py"), "--time-limit", 0.2)
    assert "If your judge allows more than 0.2 s, give its limit with --time-limit." in late.out
    wrong = command("practice", "check", "slowdown", saved("print(7)", "wrong.py"), "--time-limit", 60)
    assert "--time-limit" not in wrong.out
