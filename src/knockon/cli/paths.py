"""Checks of the files that a command is to write, made before the work rather than after it."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import click

from knockon._language import tr
from knockon._support.messages import listed, missing_extra
from knockon._support.streams import STDIN, input_name
from knockon.errors import InputError

_TABLE_EXTENSIONS = (".csv", ".tsv", ".xlsx", ".json", ".parquet")
GRAPH_EXTENSIONS = (".gexf", ".graphml")
_PICTURE_EXTENSIONS = (".png", ".svg", ".pdf")
ANIMATION = ".gif"
PAGE = ".html"


def table_path(
    context: click.Context, parameter: click.Parameter, name: str | None, others: Sequence[str] = ()
) -> Path | None:
    """Check the file name that a table is to be written to, as a click callback.

    Return None for stdout. `others` are further extensions to allow.
    """
    if name is None or name == "-":
        return None
    _check_extension(name, [*_TABLE_EXTENSIONS, *others])
    return _writable(name)


def picture_path(
    context: click.Context, parameter: click.Parameter, name: str | None, others: Sequence[str] = ()
) -> Path | None:
    """Check the file name of a picture, and that the libraries for drawing are installed, as a click callback.

    `others` says whether the command also makes a PAGE or an ANIMATION.
    """
    if name is None:
        return None
    if not all(map(find_spec, ("jinja2", "matplotlib", "scipy"))):
        raise missing_extra("plot", tr("drawing"))
    if Path(name).suffix.lower() not in others:
        require_still(Path(name))
    _check_extension(name, [*_PICTURE_EXTENSIONS, *others])
    return _writable(name)


def require_still(picture: Path | None) -> None:
    """Raise InputError if the picture is an animation or a page, where there is only a still picture to draw."""
    extension = None if picture is None else picture.suffix.lower()
    if extension == ANIMATION:
        cause = tr("a .gif plays one cascade, of spread or solve rumor; draw this as .png, .svg or .pdf")
        raise InputError(cause, str(picture))
    if extension == PAGE:
        cause = tr("a page is for spread, simulate, the two searches and solve rumor; draw this as .png, .svg or .pdf")
        raise InputError(cause, str(picture))


def is_page(picture: Path | None) -> bool:
    return picture is not None and picture.suffix.lower() == PAGE


def check_hiding(picture: Path | None, hide_names: bool) -> None:
    """Refuse `--hide-names` without a page, since any other output would still show the names."""
    if hide_names and not is_page(picture):
        raise click.UsageError(tr("--hide-names keeps names out of a page only; give --plot FILE.html too"))


def any_path(context: click.Context, parameter: click.Parameter, name: str | None) -> Path | None:
    """Check that the folder of an output file exists, as a click callback. Any extension will do."""
    return None if name is None else _writable(name)


def check_files(inputs: Sequence[str | None], outputs: Sequence[Path | None]) -> None:
    """Refuse to read stdin twice, or to write over an input. None stands for an option that was not given."""
    if inputs.count("-") > 1:
        raise click.UsageError("only one file can come from stdin")
    existing = [path for path in outputs if path is not None and path.exists()]
    for name in filter(None, inputs):
        if any(_is_same_file(name, path) for path in existing):
            cause = tr("this is an input, and would be lost; choose another name for the output")
            raise InputError(cause, input_name(name))


def _check_extension(name: str, extensions: Sequence[str]) -> None:
    if Path(name).suffix.lower() not in extensions:
        raise InputError(tr("the extension chooses the format, and must be one of {}", listed(extensions)), name)


def _writable(name: str) -> Path:
    """Return the name as a path, or raise InputError if its folder does not exist."""
    path = Path(name)
    if not path.parent.is_dir():
        raise InputError(tr("cannot be written: there is no such folder"), name)
    return path


def _is_same_file(name: str, path: Path) -> bool:
    try:
        return os.path.samestat(os.stat(STDIN if name == "-" else name), path.stat())
    except OSError:
        return False  # reading the input will say what is wrong with it
