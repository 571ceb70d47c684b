"""`knockon solve` without options, kept free of slow imports."""

import os
import sys

from knockon.contest import solve_stream
from knockon.errors import unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO, TypeVar

    T = TypeVar("T")


def print_answer(problem: str, path: str) -> None:
    _load_kernel_runtime()
    write_answer(with_input(path, lambda stream, source: solve_stream(problem, stream, source)))


def with_input(path: str, read: "Callable[[BinaryIO, str], T]") -> "T":
    """Call `read` with the stream and the name of `path`, where "-" is stdin."""
    source = "stdin" if path == "-" else path
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as stream:
            if stream.isatty():
                finish = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
                print(f"Waiting for input: type or paste it, then press {finish}.", file=sys.stderr)
            return read(stream, source)
    except OSError as error:
        raise unreadable(source, error) from None


def write_answer(answer: memoryview) -> None:
    while answer:  # an unbuffered stdout may take only a part
        answer = answer[sys.stdout.buffer.write(answer) :]


def _load_kernel_runtime() -> None:
    """Cython's runtime imports `collections`, a tenth of a contest-sized run, for a feature that no kernel uses.

    It does without when that import fails, and would swallow a Ctrl-C that fell within it.
    """
    if "collections.abc" not in sys.modules:
        sys.modules["collections.abc"] = None  # type: ignore[assignment]
        try:
            __import__("knockon._kernels._runtime")
        finally:
            del sys.modules["collections.abc"]
