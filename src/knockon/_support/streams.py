"""Files and standard streams as buffered bytes. Contest input comes through here, so it imports nothing slow."""

import io
import os
import stat

from knockon._language import tr
from knockon.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO

    from _typeshed import ReadableBuffer, WriteableBuffer

STDIN = 0


class WaitingFile(io.FileIO):
    """A file that waits until it is ready, even if the program that handed it over made it non-blocking."""

    def seekable(self) -> bool:
        """Tell whether this is a regular file. On Windows a pipe may claim to be seekable, though it cannot go back."""
        return stat.S_ISREG(os.fstat(self.fileno()).st_mode)

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        while (count := super().readinto(buffer)) is None:
            import select

            select.select([self], [], [])
        return count

    def readall(self) -> bytes:
        return io.RawIOBase.readall(self)

    def read(self, size: int | None = -1, /) -> bytes:
        return io.RawIOBase.read(self, -1 if size is None else size) or b""

    def write(self, buffer: "ReadableBuffer", /) -> int:
        while (count := super().write(buffer)) is None:
            import select

            select.select([], [self], [])
        return count


def input_name(path: str | os.PathLike[str]) -> str:
    """Return the name by which messages call an input: its path, or "stdin" for "-"."""
    return "stdin" if path == "-" else os.fspath(path)


def open_input(path: str | os.PathLike[str]) -> io.BufferedReader:
    """Open a file, or stdin for "-", as bytes. A read gives fewer bytes than were asked for only at the end."""
    file = WaitingFile(STDIN, closefd=False) if path == "-" else WaitingFile(path)
    file.name = file.fileno()  # so that no library judges the file by its extension
    return io.BufferedReader(file)


def read_chunks(stream: "IO[bytes]", size: int) -> "Iterator[bytes]":
    while chunk := stream.read(size):
        yield chunk
        if len(chunk) < size:
            return  # reading again would make a terminal wait for a second Ctrl-D


def unwritable(target: str, error: OSError) -> InputError:
    """Restate the operating system's refusal to write `target`."""
    return InputError(tr("cannot be written: {}", tr(error.strerror or str(error))), target)


def unreadable(source: str, error: OSError) -> InputError:
    """Restate the operating system's refusal to read `source`."""
    if isinstance(error, FileNotFoundError):
        return InputError(tr("no such file; check the name and the folder you are in"), source)
    if isinstance(error, IsADirectoryError):
        return InputError(tr("this is a folder; name a file in it"), source)
    return InputError(tr("cannot be read: {}", tr(error.strerror or str(error))), source)
