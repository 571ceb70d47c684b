"""What the caller sees: exit statuses, and a stdout and stderr that survive being closed, full or non-blocking."""

import io
import os
import sys

from knockon._language import tr
from knockon._support.messages import folded, printable
from knockon._support.streams import WaitingFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

    from _typeshed import ReadableBuffer

# Exit statuses, beside 0 for success.
CHECK_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130  # as shells report Ctrl-C: 128 and the number of SIGINT


class _ClosedStdout(io.FileIO):
    """A stand-in for a closed stdout. It fails only when written to, since a command with an output file needs none."""

    def write(self, buffer: "ReadableBuffer", /) -> int:
        raise OSError(tr("stdout is closed, so the result has nowhere to go; open it, or pass -o FILE"))


def steady_outputs() -> None:
    """Replace Python's own stdout and stderr where they are absent, or would drop what they cannot write at once."""
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(_ClosedStdout(os.devnull, "w"), "utf-8", write_through=True)
    if sys.stderr is None:
        sys.stderr = io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "backslashreplace")
    sys.stdout = _waiting(sys.stdout)
    sys.stderr = _waiting(sys.stderr)


def say(message: str) -> None:
    """Print one line on stderr. On a terminal that is too narrow for it, it wraps between words."""
    line, width = printable(message), _terminal_width()
    # An argument with spaces, such as a path, stays in one piece.
    _print(folded(line, width, whole=sys.argv[1:]) if 0 < width < len(line) else line)


def say_notes(error: Exception) -> None:
    """Print what was added to an error, such as the first rows of a table that it asks about. They keep their lines."""
    for note in getattr(error, "__notes__", ()):
        for line in note.splitlines():
            _print(printable(line))


def _terminal_width() -> int:
    """Return the number of columns of stderr, or 0 if it is no terminal."""
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns
    except OSError:
        return 0


def _print(text: str) -> None:
    """Print on stderr. A broken stderr is ignored, since that is no reason to lose the result."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def discard(stream: "TextIO") -> None:
    """Send a broken stream nowhere, so that Python does not fail once more when it flushes it on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _waiting(stream: "TextIO") -> "TextIO":
    """Return the stream, or for a non-blocking stdout or stderr, a replacement that waits until it can write."""
    is_standard = stream in (sys.__stdout__, sys.__stderr__)
    if os.name != "posix" or not is_standard or os.get_blocking(stream.fileno()):
        return stream
    file = WaitingFile(stream.fileno(), "w", closefd=False)
    return io.TextIOWrapper(io.BufferedWriter(file), stream.encoding, stream.errors, line_buffering=True)
