import os
import sys
from pathlib import Path

import pytest

from knockon import InputError, practice, solve
from knockon._data.facade import record_of
from knockon.contest.problems import PROBLEMS
from knockon.practice import checking, suite

pytestmark = pytest.mark.skipif(os.name != "posix", reason="checking needs POSIX")
PYTHON = [sys.executable, "-I", "-S"]
WRONG = [*PYTHON, Path(__file__).with_name("wrong_solutions.py")]


def script(source):
    return [*PYTHON, "-c", source]


def every_framing(problem):
    return "all" if problem == "knockout" else None


@pytest.fixture
def largest_only(monkeypatch):
    """Skip to the largest inputs of some shapes, to keep the tests quick."""

    def choose(*shapes):
        def largest(problem, *arguments, **options):
            recipes = suite.recipes(problem, *arguments, **options)
            return [recipe for recipe in recipes if recipe.size > 200 and recipe.shape in shapes]

        monkeypatch.setattr("knockon.practice.api.recipes", largest)
        monkeypatch.setattr(checking, "SHRINK_RUNS", 20)

    return choose


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_stand_alone_solutions_are_accepted_to_the_byte(problem):
    solution = script(practice.solution(problem))
    result = practice.check(problem, solution, exact=True, framing=every_framing(problem), time_limit=60)
    assert (result.verdict, result.input) == ("accepted", None)
    assert "stack" not in str(result)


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
    framing = every_framing(problem)
    first, second = (practice.check(problem, [*WRONG, problem, mistake], framing=framing, time_limit=60) for _ in "12")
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
        ("rumor", "recounts-each-minute", "hub", "time limit"),
        ("rumor", "16-bit-counts", "hub", "wrong answer"),
        ("rumor", "16-bit-minutes", "path", "wrong answer"),
        ("slowdown", "16-bit-answers", "descent", "wrong answer"),
        ("slowdown", "walks-up", "path", "time limit"),
        ("slowdown", "recursive", "path", "runtime error"),
        ("slowdown", "short-tour", "star", "runtime error"),
        ("knockout", "128-players", "random", "runtime error"),
    ],
)
def test_mistakes_of_size_are_caught_by_their_shape(largest_only, monkeypatch, problem, mistake, shape, verdict):
    largest_only(shape)
    monkeypatch.setattr(checking, "SHRINK_SECONDS", 0 if mistake.startswith("16-bit") else 2)
    result = practice.check(problem, [*WRONG, problem, mistake], time_limit=2 if verdict == "time limit" else 60)
    assert result.verdict == verdict
    practice.validate(problem, result.input)


def test_the_report_explains_the_first_difference(command, tmp_path):
    result = command("practice", "check", "rumor", "--save", "failing.in", "--", *WRONG, "rumor", "isolated-believe")
    assert result.status == 1
    assert result.out.endswith("word 1: expected '-1', got '1'.\nPerson 1 never believes, having no acquaintances.\n")
    assert (tmp_path / "failing.in").read_text() == "2\n0\n0\n1\n2\n"


def test_own_tests_come_first(tmp_path):
    (tmp_path / "a.in").write_text("1\n1\n")
    (tmp_path / "a.out").write_text("0\r\n")
    (tmp_path / "b.in").write_text("2  1 2  1 1")
    result = practice.check("slowdown", script("print(0)"), tests=tmp_path, time_limit=60)
    assert str(result).startswith(f"Wrong answer on input 2 ({tmp_path / 'b.in'}).")
    assert (result.input, result.expected) == (b"2  1 2  1 1", b"0\n1\n")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.txt": "1 1"}, "no .in files"),
        ({"a.in": "1\n2"}, "a.in, line 2: pasture 2 is out of range"),
        ({"a.in": "1 1", "a.ans": "1"}, "a.ans: this answer is wrong"),
    ],
)
def test_faulty_own_tests_are_refused(tmp_path, files, cause):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        practice.check("slowdown", script("pass"), tests=tmp_path)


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
