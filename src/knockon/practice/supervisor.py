"""A small process of its own that runs the program being checked, once for each line on its stdin.

A child's peak memory starts at its parent's size, so the parent cannot be a process that has loaded NumPy.
Arguments: the folder that holds `in`, `out` and `err`; limits for CPU seconds, bytes written, bytes held and bytes of
stack; and the command.
"""

import os
import resource
import signal
import sys
import time
from contextlib import suppress

PR_SET_CHILD_SUBREAPER = 36  # from <linux/prctl.h>
TICK_SECONDS = 0.05
GRACE = 1.5  # a program may run this many times its limit, so that a report can say by how much it was late
SPARE_WAITING_SECONDS = 1  # a program may sleep for as long as it may run, and this much more
MOST_STARVING = 60  # a program that gets no processor is ended after this many times as long as it may sleep


def adopt_orphans() -> None:
    """On Linux, become the parent of descendants that leave their process group, so that they can be ended too."""
    with suppress(ImportError, OSError, AttributeError):
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def end_descendants(group: int) -> None:
    """Kill the program's process group, and then every child that this process has adopted."""
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    with suppress(OSError):
        while children := read(f"/proc/self/task/{os.getpid()}/children").split():
            for child in map(int, children):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def activity(process: int) -> tuple[float, bool]:
    """Return the CPU seconds of a process and its descendants, and whether any of them wants a processor.

    This reads /proc, and so finds nothing outside Linux.
    """
    seconds, is_runnable = 0.0, False
    with suppress(OSError):
        ticks = read(f"/proc/{process}/stat").rpartition(b")")[2].split()[11:15]  # its own, and its ended children's
        seconds = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
        for thread in os.listdir(f"/proc/{process}/task"):
            folder = f"/proc/{process}/task/{thread}"
            is_runnable |= read(f"{folder}/stat").rpartition(b")")[2].split()[0] in (b"R", b"D")
            for child in read(f"{folder}/children").split():
                child_seconds, is_child_runnable = activity(int(child))
                seconds += child_seconds
                is_runnable |= is_child_runnable
    return seconds, is_runnable


def become(command: list[str], folder: str, most_written: int, failures: int) -> None:
    """Replace this forked process with the command, with the files in `folder` as its stdin, stdout and stderr.

    This never returns. If the command cannot start, the reason is written to the descriptor `failures`.
    """
    try:
        os.setsid()
        for number, name in enumerate(("in", "out", "err")):
            flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC if number else os.O_RDONLY
            os.dup2(os.open(os.path.join(folder, name), flags), number)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # an inherited limit is lower already
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_written, most_written))
        for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored, signal.SIG_DFL)
        os.execvp(command[0], command)
    except OSError as error:
        os.write(failures, str(error.strerror).encode())
    finally:
        os._exit(127)


def run(command: list[str], folder: str, seconds: float, most_written: int, most_held: int) -> str:
    """Run the command once within the limits, and return a line of report.

    The line is "!" and the reason if it could not start. Otherwise it holds the exit status, the CPU seconds, the peak
    bytes, and why the program was killed, or "-".
    """
    start, asleep, ended_for = time.monotonic(), 0.0, "-"
    allowance = GRACE * seconds + SPARE_WAITING_SECONDS
    reader, writer = os.pipe()
    if not (child := os.fork()):
        become(command, folder, most_written, writer)

    def watch(number: int, frame: object) -> None:
        """Check on the program at each tick of the timer, and kill it if it is past a limit."""
        nonlocal asleep, ended_for
        with suppress(OSError):
            if int(read(f"/proc/{child}/statm").split()[1]) * resource.getpagesize() > most_held:
                ended_for = "memory"
        used, is_runnable = activity(child)
        asleep += 0 if is_runnable else TICK_SECONDS
        if used > GRACE * seconds:
            ended_for = "time"
        elif asleep > allowance:
            ended_for = "waiting"
        elif time.monotonic() - start > MOST_STARVING * allowance:
            ended_for = "starving"
        if ended_for != "-":
            with suppress(OSError):
                os.kill(child, signal.SIGKILL)

    try:
        os.close(writer)
        failure = os.read(reader, 1000).decode()
        signal.signal(signal.SIGALRM, watch)
        signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS, TICK_SECONDS)
        _, status, usage = os.wait4(child, 0)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        os.close(reader)
        end_descendants(child)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    outcome = f"{os.waitstatus_to_exitcode(status)} {usage.ru_utime + usage.ru_stime} {peak} {ended_for}"
    return f"!{failure}" if failure else outcome


def main() -> None:
    """Run the command once for each line on stdin, and print a line of report on each run."""
    folder, seconds, most_written, most_held, stack, *command = sys.argv[1:]
    with suppress(ValueError):  # the system allows less
        resource.setrlimit(resource.RLIMIT_STACK, (int(stack), resource.getrlimit(resource.RLIMIT_STACK)[1]))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    adopt_orphans()
    with suppress(BrokenPipeError):
        for _ in sys.stdin:
            os.write(1, (run(command, folder, float(seconds), int(most_written), int(most_held)) + "\n").encode())


if __name__ == "__main__":
    main()
