import os
import sys
from pathlib import Path

import pytest

from knockon import InputError, practice, solve
from knockon._data.facade import record_of
from knockon.contest import PROBLEMS
from knockon.practice import checking, suite

pytestmark = pytest.mark.skipif(os.name != "posix", reason="checking needs POSIX")
PYTHON = [sys.executable, "-I", "-S"]
WRONG = [*PYTHON, Path(__file__).with_name("wrong_solutions.py")]


def script(source):
    return [*PYTHON, "-c", source]


@pytest.fixture
def largest_only(monkeypatch):
    """Skip to the largest inputs of some shapes, to keep the tests quick."""

    def choose(*shapes):
        def largest(problem, *arguments, **options):
            recipes = suite.recipes(problem, *arguments, **options)
            return [recipe for recipe in recipes if recipe.size > 200 and recipe.shape in shapes]

        monkeypatch.setattr(practice, "recipes", largest)
        monkeypatch.setattr(checking, "SHRINK_RUNS", 20)

    return choose


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_stand_alone_solutions_are_accepted_to_the_byte(problem):
    result = practice.check(problem, script(practice.solution(problem)), exact=True, framing="all", time_limit=60)
    assert (result.verdict, result.input) == ("accepted", None)


@pytest.mark.parametrize(
    ("problem", "mistake", "size"),
    [
        ("rumor", "rounds-down", 4),
        ("rumor", "counts-at-once", 3),
        ("rumor", "isolated-believe", 2),
        ("slowdown", "one-way", 3),
        ("slowdown", "updates-first", 1),
        ("slowdown", "never-undoes", 3),
        ("knockout", "direct-wins", 4),
        ("knockout", "stale-state", 2),
        ("knockout", "one-framing", 2),
    ],
)
def test_small_mistakes_shrink_to_the_same_small_valid_input(problem, mistake, size):
    first, second = (practice.check(problem, [*WRONG, problem, mistake], framing="all", time_limit=60) for _ in "12")
    assert first.verdict == ("runtime error" if mistake == "one-framing" else "wrong answer")
    assert first.input == second.input
    assert record_of(first).failed.given.size <= size
    assert first.expected == solve(problem, first.input)
    practice.validate(problem, first.input)


@pytest.mark.parametrize(
    ("problem", "mistake", "shape", "verdict"),
    [
        ("rumor", "queues-twice", "layers", "time limit"),
        ("rumor", "recounts", "star", "time limit"),
        ("rumor", "rescans", "path", "time limit"),
        ("slowdown", "walks-up", "path", "time limit"),
        ("slowdown", "recursive", "path", "runtime error"),
        ("slowdown", "short-tour", "star", "runtime error"),
        ("knockout", "128-players", "random", "runtime error"),
    ],
)
def test_mistakes_of_size_are_caught_by_their_shape(largest_only, monkeypatch, problem, mistake, shape, verdict):
    largest_only(shape)
    monkeypatch.setattr(checking, "SHRINK_SECONDS", 2)
    result = practice.check(problem, [*WRONG, problem, mistake], time_limit=2 if verdict == "time limit" else 60)
    assert result.verdict == verdict
    practice.validate(problem, result.input)


def test_the_report_explains_the_first_difference(command, tmp_path):
    result = command("practice", "check", "rumor", "--save", "failing.in", "--", *WRONG, "rumor", "isolated-believe")
    assert result.status == 1
    assert result.out.endswith("word 1: expected '-1', got '1'.\nPerson 1 never believes, having no acquaintances.\n")
    assert (tmp_path / "failing.in").read_text() == "2\n0\n0\n1\n2\n"


def test_only_exact_minds_spacing(largest_only):
    largest_only("ordered")
    unspaced = script(practice.solution("knockout").replace("print()", "pass"))
    assert practice.check("knockout", unspaced, time_limit=60).verdict == "accepted"
    assert "Only the spacing differs" in str(practice.check("knockout", unspaced, exact=True, time_limit=60))


@pytest.mark.parametrize(
    ("source", "verdict", "words"),
    [
        ("import time; time.sleep(600)", "time limit", "mostly waiting"),
        ("while True: print('y' * 99999)", "runtime error", "printed more than 32 MiB"),
        ("pass", "wrong answer", "got nothing"),
        ("import os; os.abort()", "runtime error", "signal 6"),
        ("import os; os.write(1, b'\\xff\\x1b[2J')", "wrong answer", "\\x1b[2J"),
    ],
)
def test_unruly_programs(source, verdict, words):
    result = practice.check("slowdown", script(source), time_limit=0.2 if verdict == "time limit" else 60)
    assert result.verdict == verdict
    assert words in str(result)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt orphans")
def test_children_are_ended_even_outside_the_process_group(tmp_path):
    source = f"""
import os, time
for leaves in (False, True):
    reader, writer = os.pipe()
    if not (child := os.fork()):
        leaves and os.setsid()
        os.write(writer, b"ready")
        time.sleep(60)
        os._exit(0)
    os.read(reader, 5)
    print(child, file=open({str(tmp_path / "children")!r}, "a"))
"""
    assert practice.check("slowdown", script(source), time_limit=60).verdict == "wrong answer"
    children = (tmp_path / "children").read_text().split()
    assert children
    assert not any(Path("/proc", child).exists() for child in children)


def test_peak_memory_is_the_programs_own():
    small, large = (practice.check("slowdown", script(f"b'x' * {size}"), time_limit=60) for size in (1, 10**8))
    assert small.megabytes < 40 < 100 < large.megabytes


def test_a_command_that_cannot_start(process, tmp_path):
    assert process("practice", "check", "rumor", "--", tmp_path / "absent").returncode == 2
    with pytest.raises(InputError, match="cannot start 'echo 1'"):
        practice.check("rumor", ["echo 1"])


def test_a_program_in_this_folder_may_be_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("solution").write_text("#!/bin/sh\necho 99\n")
    Path("solution").chmod(0o755)
    result = practice.check("rumor", [Path("./solution")])
    assert result.verdict == "wrong answer"
    assert "A smaller input that fails in the same way, people: 1" in str(result)
    with pytest.raises(InputError, match="list of words"):
        practice.check("rumor", Path("solution"))
