"""Pictures of results. Matplotlib loads only when one is drawn."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from knockon.networks.cascade import Cascade
    from knockon.networks.choosing.results import Blockers, SeedSet
    from knockon.networks.simulation import Simulation
    from knockon.rankings.ranking import Ranking
    from knockon.trees.walking import Walk


def plot(result: "Cascade | Simulation | SeedSet | Blockers | Walk | Ranking", ax: "Axes | None" = None) -> "Axes":
    """Draw a result, and return the axes. It needs the extra `plot`.

    Parameters
    ----------
    result
        What `spread`, `simulate`, `choose_seeds`, `choose_blockers`, `walk` or `rank` gave.
    ax
        Where to draw; by default, on a new pyplot figure of a fitting size.

    Notes
    -----
    A network is drawn node by node only up to 80 nodes. A larger result gets a chart, in time linear in its size.

    Examples
    --------
    >>> import knockon
    >>> plot(knockon.spread([("Ana", "Bea")], ["Ana"])).figure.savefig("spread.png")
    """
    from knockon.plots.drawing import draw

    return draw(result, ax)
