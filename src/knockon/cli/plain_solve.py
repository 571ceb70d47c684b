"""`knockon solve` without options, kept free of slow imports."""

import os
import sys

from knockon._streams import input_name, open_input, unreadable
from knockon.cli.streams import say
from knockon.contest import solve_stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO, TypeVar

    T = TypeVar("T")


def print_answer(problem: str, path: str) -> None:
    # Cython's runtime swallows a Ctrl-C that falls within its own import of this, so that is done first.
    import collections.abc  # noqa: F401

    write_answer(with_input(path, lambda stream, source: solve_stream(problem, stream, source)))


def with_input(path: str, read: "Callable[[BinaryIO, str], T]") -> "T":
    """Call `read` with the stream and the name of `path`, where "-" is stdin."""
    source = input_name(path)
    try:
        with open_input(path) as stream:
            if stream.isatty():
                finish = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
                say(f"Waiting for input: type or paste it, then press {finish}.")
            return read(stream, source)
    except OSError as error:
        raise unreadable(source, error) from None


def write_answer(answer: memoryview) -> None:
    while answer:  # an unbuffered stdout may take only a part
        answer = answer[sys.stdout.buffer.write(answer) :]
