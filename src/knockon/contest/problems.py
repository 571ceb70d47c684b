"""The names of the contest problems, and `solve`, which answers an input to any of them."""

import io
from _contextvars import Context

from knockon._language import tr
from knockon.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import AnyStr, BinaryIO

PROBLEMS = ("rumor", "slowdown", "knockout")
_SPANISH_NAMES = {"rumores": "rumor", "vacas": "slowdown", "judo": "knockout"}
PROBLEM_NAMES = (*PROBLEMS, *_SPANISH_NAMES)
_LONGEST_NUMBER = 19  # characters; no count is longer, and int() refuses very long text


def solve(problem: str, data: "AnyStr") -> "AnyStr":
    r"""Answer one contest input.

    Parameters
    ----------
    problem
        "rumor", "slowdown" or "knockout". Everywhere, "rumores", "vacas" and "judo" are other names for them.
    data
        The input itself, as text or bytes, and not the name of a file.

    Returns
    -------
    str or bytes
        The output that a judge expects: text for text, and bytes for bytes.

    Raises
    ------
    InputError
        If the input breaks the format. It gives the line and the cause.

    Notes
    -----
    It takes time linear in the input, except that "slowdown" takes O(N log N). docs/problems.md gives each format.

    Examples
    --------
    >>> solve("slowdown", "3\n1 2\n2 3\n2\n2\n3\n")
    '0\n1\n2\n'
    """
    answer = bytes(solve_stream(problem, io.BytesIO(input_bytes(data)), None))
    return answer.decode() if isinstance(data, str) else answer


def input_bytes(data: object) -> bytes:
    """Return a contest input as bytes. Anything but text or bytes, such as a path, is an error."""
    if isinstance(data, str):
        return data.encode(errors="replace")
    if isinstance(data, bytes | bytearray | memoryview):
        return bytes(data)
    raise InputError(tr("expected the input itself as text or bytes, such as path.read_bytes(), not {!r:.80}", data))


def solve_stream(problem: str, stream: "BinaryIO", source: str | None) -> memoryview:
    """Answer the input in `stream`, which errors call `source`."""
    from knockon.contest.numbers import ContestNumbers

    problem = problem_named(problem)
    if problem == "rumor":
        from knockon.contest.rumor import answer
    elif problem == "slowdown":
        from knockon.contest.slowdown import answer
    else:
        from knockon.contest.knockout import answer
    numbers = ContestNumbers(stream, source)
    try:
        # An empty context speaks English, which spares a valid input the wait for a catalogue.
        return Context().run(answer, numbers)
    except InputError:
        return answer(numbers)  # fails again, in the user's language


def problem_named(name: str) -> str:
    """Return the English name of a problem that is given in English or Spanish. An unknown name is an error."""
    if name not in PROBLEM_NAMES:
        raise InputError(tr("there is no problem {!r}; choose from {}", name, ", ".join(PROBLEMS)))
    return _SPANISH_NAMES.get(name, name)


def asked_index(text: str, what: str, count: int) -> int:
    """Turn a number from 1 to `count` that the user typed into an index from 0. An error calls the item a `what`."""
    is_number = text.strip().isdecimal() and len(text) <= _LONGEST_NUMBER
    if not is_number or not 1 <= int(text) <= count:
        raise InputError(tr("there is no {} {!r}; they are numbered from 1 to {}", what, text, count))
    return int(text) - 1
