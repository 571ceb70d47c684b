"""Pictures of results. Matplotlib loads only when one is drawn."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from knockon import Blockers, Cascade, Ranking, SeedSet, Simulation, Walk


def plot(result: "Cascade | Simulation | SeedSet | Blockers | Walk | Ranking", ax: "Axes | None" = None) -> "Axes":
    """Draw a result on `ax`, or on a new pyplot figure of a fitting size, and return the axes.

    It needs the extra `plot`. Save the picture with `plot(result).figure.savefig(...)`.
    """
    from knockon.plots.drawing import draw

    return draw(result, ax)
