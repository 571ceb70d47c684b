"""Folders of tests: finding and reading their files, and writing one without losing any."""

import io
import os
from pathlib import Path

from knockon._language import tr
from knockon._support.streams import unreadable, unwritable
from knockon.contest.problems import solve_stream
from knockon.errors import InputError
from knockon.files.writers.table import replacing

_ANSWER_SUFFIXES = (".out", ".ans")


def inputs_in(folder: Path) -> list[Path]:
    """List the .in files in or below a folder. It is an error if there are none."""
    paths = sorted(path for path in folder.rglob("*.in") if not path.is_dir())
    if not paths:
        raise InputError(tr("no .in files were found there"), str(folder))
    return paths


def content_of(path: Path) -> bytes:
    """Read a file, or raise InputError with the reason why it cannot be read."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise unreadable(str(path), error) from None


def check_answers(problem: str, path: Path) -> None:
    """Raise InputError if an input file cannot be solved, or if a .out or .ans file beside it is not its answer."""
    right = bytes(solve_stream(problem, io.BytesIO(content_of(path)), str(path)))
    for answer in map(path.with_suffix, _ANSWER_SUFFIXES):
        if answer.exists() and content_of(answer).split() != right.split():
            raise InputError(tr("this answer is wrong; `knockon solve` gives the right one"), str(answer))


def write_all(folder: str | os.PathLike[str], by_name: dict[str, bytes]) -> None:
    """Write each content under its name in the folder.

    Nothing is written if a file with other content would be lost.
    """
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise InputError(tr("this is a file; name a folder"), os.fspath(folder))
    contents = {Path(folder, name): content for name, content in by_name.items()}
    for path, content in contents.items():
        if os.path.exists(path) and content_of(path) != content:
            raise InputError(tr("this file would be lost; choose another folder, or remove it"), str(path))
    for path, content in contents.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise unwritable(str(path.parent), error) from None
        with replacing(path) as stream:
            stream.write(content)
