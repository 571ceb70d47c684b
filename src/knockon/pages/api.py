"""The public `write_page`. It imports the code for pages when it is called, so that its libraries load only then."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from knockon._support.messages import missing_extra

if TYPE_CHECKING:
    from knockon._data.results import Result


def write_page(result: "Result", path: str | PathLike[str], *, hide_names: bool = False) -> None:
    """Write a page to hand over: one HTML file that opens offline. It needs the extra `plot`.

    Parameters
    ----------
    result
        What `spread`, `simulate`, `choose_seeds` or `choose_blockers` gave. Pass its `by_group` to show groups too.
    path
        The file, which is replaced only once it is complete.
    hide_names
        Leave every node's label out of the file. The nodes are then numbered by their places in the drawing.

    Notes
    -----
    A network of up to 5,000 nodes is drawn whole, in a few seconds. Of a larger one, the page draws the part around the
    chosen nodes, while its figures and lists are those of the whole.

    Examples
    --------
    >>> import knockon
    >>> write_page(knockon.choose_seeds([("Ana", "Bea")]).by_group(["8A", "8B"]), "plan.html")
    """
    try:
        from knockon.pages.rendering import save_page
        from knockon.pages.subject import subject_of
    except ImportError as error:
        raise missing_extra("plot", "a page") from error

    save_page(subject_of(result), Path(path), hide_names)
