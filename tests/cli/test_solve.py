import os
import re
import signal
import subprocess
import sys

import pytest

import knockon
from knockon.contest.problems import PROBLEMS
from tests.conftest import ROOT
from tests.inputs import rumor_text

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and limits")
SOLVE = [sys.executable, "-m", "knockon", "solve"]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_file_and_stdin(process, problem):
    path = ROOT / f"examples/{problem}.in"
    for arguments in ([path], [], ["-"], ["--", path]):
        done = process("solve", problem, *arguments, stdin=path.read_bytes())
        assert (done.returncode, done.stdout, done.stderr) == (0, path.with_suffix(".out").read_bytes(), b"")


def test_bad_input_names_the_file_the_line_and_the_cause(process, tmp_path):
    (tmp_path / "bad.in").write_text("2\n1 3 1\n1 1\n2\n1 2 1\n1 1\n")
    done = process("solve", "knockout", "bad.in", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.startswith(b"knockon: bad.in, line 5: winner 2 was not in bout 2")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rumor", "absent.in"], b"absent.in: no such file"),
        (["rumor", "."], b"folder"),
        (["rumor"], b"stdin: the input is empty"),
        (["rumour"], b"'rumor'"),
        (["rumor", "--fast"], b"No such option"),
    ],
)
def test_refusals(process, arguments, cause):
    done = process("solve", *arguments)
    assert (done.returncode, done.stdout) == (2, b"")
    assert cause in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs an enforced address-space limit")
@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_huge_header_takes_no_memory(process, problem):
    import resource

    header = b"30\n1 3\n" if problem == "knockout" else b"2000000000\n2 0\n"
    cap = (500 * 10**6,) * 2
    done = process("solve", problem, stdin=header, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, cap))
    assert done.returncode == 2
    assert b"cut short" in done.stderr


def test_version(process):
    assert process("--version").stdout.decode().strip() == f"knockon {knockon.__version__}"


@pytest.mark.parametrize(("lang", "names"), [("en", PROBLEMS), ("es", ("rumores", "vacas", "judo"))])
def test_the_examples_in_the_help_are_right(process, lang, names):
    shown = process("solve", "--help", "--lang", lang).stdout.decode()
    examples = re.findall(r"printf '(.*)' \| knockon solve (\w+)\n((?: +\S.*\n)+)", shown)
    assert [problem for _, problem, _ in examples] == list(names)
    for text, problem, answer in examples:
        assert knockon.solve(problem, text.replace("\\n", "\n")).split() == answer.split()


@pytest.mark.parametrize("problem", PROBLEMS)
def test_plain_solve_imports_nothing_slow(problem):
    script = "import sys; from knockon.cli.main import main; main(); print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", script, "solve", problem, ROOT / f"examples/{problem}.in"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert f"knockon.contest.{problem}" in loaded
    assert not loaded & {"numpy", "click", "pyarrow", "rich", "gettext", "ctypes"}


@posix_only
@pytest.mark.parametrize("interrupted", [False, True])
def test_a_terminal_is_told_of_the_wait(interrupted):
    keyboard, terminal = os.openpty()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    heed_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen([*SOLVE, "slowdown"], stdin=terminal, preexec_fn=heed_ctrl_c, **pipes) as running:
        assert b"Waiting for input" in running.stderr.readline()
        if interrupted:
            running.send_signal(signal.SIGINT)
        os.write(keyboard, b"1\n1\n\x04")
        assert running.communicate(timeout=60) == (b"" if interrupted else b"0\n", b"")
    os.close(keyboard)
    os.close(terminal)
    assert running.returncode == (130 if interrupted else 0)


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "large.in").write_text(rumor_text(200_000, [], [1]))
    command = [*SOLVE, "rumor", tmp_path / "large.in"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        running.stdout.close()
        assert running.stderr.read() == b""
    assert running.returncode == 0
