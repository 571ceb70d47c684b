"""Running someone's program on one input after another. This is no sandbox."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from knockon._language import tr
from knockon.errors import InputError
from knockon.practice.sources import Launch

MAX_OUTPUT = 1 << 25
MAX_MEMORY = 1 << 31


@dataclass(frozen=True)
class ProgramRun:
    """What a program printed and used on one input. `seconds` is CPU time. `crash` says how it failed, or is empty."""

    output: bytes
    errors: bytes
    seconds: float
    megabytes: float
    is_late: bool
    was_waiting: bool
    crash: str


@contextmanager
def program(launch: Launch, time_limit: float) -> Iterator[Callable[[bytes], ProgramRun]]:
    """Start a supervisor process, and yield a function that runs the command on one input, without a shell.

    No process is left behind when the `with` block ends.
    """
    if os.name != "posix":
        raise InputError(tr("checking a program needs Linux, macOS or WSL"))
    command = launch.command
    environment = None if launch.folder is None else {**os.environ, "ONLINE_JUDGE": "1"}
    limits = map(str, (time_limit, MAX_OUTPUT, MAX_MEMORY, launch.stack))
    with tempfile.TemporaryDirectory(prefix="knockon-") as folder:
        start = [sys.executable, "-I", "-S", str(Path(__file__).with_name("supervisor.py")), folder, *limits, *command]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            start, bufsize=0, stdin=pipe, stdout=pipe, cwd=launch.folder, env=environment, start_new_session=True
        ) as supervisor:

            def run(data: bytes) -> ProgramRun:
                assert supervisor.stdin
                assert supervisor.stdout
                Path(folder, "in").write_bytes(data)
                supervisor.stdin.write(b"\n")
                return _outcome(supervisor.stdout.readline().decode(), Path(folder), command, time_limit)

            try:
                yield run
            finally:
                supervisor.terminate()


def run_once(launch: Launch, data: bytes, time_limit: float) -> ProgramRun:
    with program(launch, time_limit) as run:
        return run(data)


def _outcome(report: str, folder: Path, command: Sequence[str], time_limit: float) -> ProgramRun:
    """Build the record of a run from the supervisor's line of report and the output files in `folder`.

    It is an error if the program could not start, or if the machine was too busy to run it.
    """
    if report.startswith("!") and os.path.isfile(command[0]):
        advice = tr("give the command that runs it after --, with ./ before a program in this folder")
        raise InputError(tr("knockon builds only C, C++, Java and Python; {}", advice), command[0])
    if not report or report.startswith("!"):
        cause = tr(report[1:].strip()) if report else tr("it ended the checker")
        advice = tr("give its interpreter first, and each word as an argument of its own")
        raise InputError(tr("cannot start {!r}: {}; {}", command[0], cause, advice))
    status, seconds, peak, ended_for = report.split()
    if ended_for == "starving":
        raise InputError(tr("the machine is too busy to judge this program, which hardly got to run; try again later"))
    output = (folder / "out").read_bytes()
    errors = (folder / "err").read_bytes()
    excess = _excess(max(len(output), len(errors)), ended_for)
    is_late = not excess and (ended_for in ("time", "waiting") or float(seconds) > time_limit)
    crash = excess or _bad_ending(int(status))
    return ProgramRun(output, errors, float(seconds), int(peak) / 1e6, is_late, ended_for == "waiting", crash)


def _excess(printed: int, ended_for: str) -> str:
    """Say in words that a program printed too much or took too much memory, or return "" if it did neither."""
    if printed >= MAX_OUTPUT:
        return tr("printed more than {} MiB", MAX_OUTPUT >> 20)
    return tr("took more than {} GiB of memory", MAX_MEMORY >> 30) if ended_for == "memory" else ""


def _bad_ending(status: int) -> str:
    """Say in words which signal or exit status ended a program, or return "" for the status 0."""
    if status < 0:
        return tr("was ended by signal {} ({})", -status, tr(str(signal.strsignal(-status))))
    return tr("exited with status {}", status) if status > 0 else ""
