"""The three contest formats: bytes in, bytes out.

Start-up is most of the time of a contest-sized run, so this package imports nothing that Python has not
already loaded, apart from its kernels.
"""

import io

from knockon.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import AnyStr, BinaryIO

PROBLEMS = ("rumor", "slowdown", "knockout")


def solve(problem: str, data: "AnyStr") -> "AnyStr":
    r"""Answer one input of "rumor", "slowdown" or "knockout". Text gives text, and bytes give bytes.

    Raises `InputError`, with the line and the cause, for input that breaks the format.

    >>> solve("slowdown", "3\n1 2\n2 3\n2\n2\n3\n")
    '0\n1\n2\n'
    """
    if isinstance(data, str):
        return solve(problem, data.encode(errors="replace")).decode()
    return bytes(solve_stream(problem, io.BytesIO(data), None))


def solve_stream(problem: str, stream: "BinaryIO", source: str | None) -> memoryview:
    """Answer the input in `stream`, which errors call `source`."""
    from knockon.contest.numbers import Numbers

    if problem == "rumor":
        from knockon.contest.rumor import answer
    elif problem == "slowdown":
        from knockon.contest.slowdown import answer
    elif problem == "knockout":
        from knockon.contest.knockout import answer
    else:
        raise InputError(f"there is no problem {problem!r}; choose from {', '.join(PROBLEMS)}")
    return answer(Numbers(stream, source))
