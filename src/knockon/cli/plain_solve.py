"""`knockon solve` without options, kept free of slow imports."""

import os
import sys

from knockon._language import tr
from knockon._support.streams import input_name, open_input, unreadable
from knockon.cli.streams import say
from knockon.contest.problems import solve_stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO, TypeVar

    T = TypeVar("T")


def print_answer(problem: str, path: str) -> None:
    """Solve the contest input in a file, or on stdin for "-", and write the answer to stdout."""
    # Cython's runtime swallows a Ctrl-C that falls within its own import of this, so that is done first.
    import collections.abc  # noqa: F401

    answer = _with_input(path, lambda stream: solve_stream(problem, stream, input_name(path)))
    write_answer(answer)


def read_input(path: str) -> bytes:
    return _with_input(path, lambda stream: stream.read())


def _with_input(path: str, read: "Callable[[BinaryIO], T]") -> "T":
    """Call `read` with the stream of `path`, where "-" is stdin. A context manager would cost an import."""
    try:
        with open_input(path) as stream:
            if stream.isatty():
                finish = tr("Ctrl-Z and Enter") if os.name == "nt" else "Ctrl-D"
                say(tr("Waiting for input: type or paste it, then press {}.", finish))
            return read(stream)
    except OSError as error:
        raise unreadable(input_name(path), error) from None


def write_answer(answer: memoryview) -> None:
    while answer:  # an unbuffered stdout may take only a part
        written = sys.stdout.buffer.write(answer)
        answer = answer[written:]
