"""Nothing is lost, whatever state the standard streams are in."""

import gzip
import os
import subprocess
import sys
import time

import pytest

from tests.conftest import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file descriptors")
KNOCKON = [sys.executable, "-m", "knockon"]
EDGES = "source,target\na,b\na,a\n"  # the self-loop gets a notice
RESULT = "node,round,support,needed\na,0,0,1\nb,1,1,1\n"


@pytest.fixture
def shell(saved, tmp_path):
    saved(EDGES, "edges.csv")

    def run(arguments):
        command = f"'{sys.executable}' -m knockon {arguments}"
        return subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_the_output_may_not_be_the_file_on_stdin(shell, tmp_path):
    done = shell("spread - --seeds a -o edges.csv < edges.csv")
    assert (done.returncode, (tmp_path / "edges.csv").read_text()) == (2, EDGES)
    assert "would be lost" in done.stderr


def test_a_closed_stderr_leaves_the_result_whole(shell):
    done = shell("spread edges.csv --seeds a 2>&-")
    assert (done.returncode, done.stdout) == (0, RESULT)
    done = shell("spread edges.csv --seeds nobody 2>&-")
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.parametrize(("flag", "status", "printed"), [("--seeds", 0, RESULT), ("--no-such-flag", 2, "")])
def test_a_stderr_that_nobody_reads_leaves_the_result_whole(saved, flag, status, printed):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*KNOCKON, "spread", saved(EDGES), flag, "a"], stdout=subprocess.PIPE, stderr=writer)
    os.close(writer)
    assert (done.returncode, done.stdout.decode()) == (status, printed)


@pytest.mark.parametrize("arguments", ["spread edges.csv --seeds a", f"solve rumor '{ROOT}/examples/rumor.in'"])
def test_a_closed_stdout_is_an_error(shell, arguments):
    done = shell(f"{arguments} >&-")
    assert done.returncode == 2
    assert done.stderr.endswith("pass -o FILE\n")


def test_a_closed_stdout_does_not_matter_to_an_output_file(shell, tmp_path):
    assert shell("spread edges.csv --seeds a -o out.csv >&-").returncode == 0
    assert (tmp_path / "out.csv").read_text() == RESULT


@pytest.mark.parametrize(
    ("arguments", "content", "printed"),
    [
        (["spread", "-", "--seeds", "a"], gzip.compress(EDGES.encode()), RESULT),
        (["solve", "slowdown"], b"2\n1 2\n1\n2\n", "0\n1\n"),
    ],
    ids=["spread", "solve"],
)
def test_a_slow_non_blocking_stdin_is_read_to_its_end(arguments, content, printed):
    import select

    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    with subprocess.Popen([*KNOCKON, *arguments], stdin=reader, stdout=subprocess.PIPE, text=True) as running:
        for byte in content:
            os.write(writer, bytes([byte]))
            while running.poll() is None and select.select([reader], [], [], 0)[0]:
                time.sleep(0.005)  # until that byte has been taken, so that every read is short
        os.close(writer)
        assert running.stdout.read() == printed
    os.close(reader)


def test_a_non_blocking_stdout_gets_everything(saved):
    path = saved("".join(f"0,{leaf}\n" for leaf in range(1, 50_000)))
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with subprocess.Popen([*KNOCKON, "spread", path, "--top", "1"], stdout=writer) as running, open(reader) as printed:
        os.close(writer)
        assert len(printed.readlines()) == 1 + 50_000
    assert running.returncode == 0
