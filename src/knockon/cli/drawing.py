"""`--plot`, which loads the libraries for drawing only when it is given."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from knockon._data.results import Result


def draw(result: "Result", path: Path, hide_names: bool) -> None:
    """Write the picture that the file's extension asks for."""
    from knockon.plots.drawing import save_plot

    save_plot(result, path)
