"""The public `plot`. It imports the drawing code when it is called, so that Matplotlib loads only then."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from knockon._data.results import Result


def plot(result: "Result", ax: "Axes | None" = None) -> "Axes":
    """Draw a result, and return the axes. It needs the extra `plot`.

    Parameters
    ----------
    result
        What `spread`, `simulate`, `choose_seeds`, `choose_blockers`, `compare`, `compare_blockers`, `exposure`, `fit`,
        `walk` or `rank` gave; or the `by_round` or `by_group` of one.
    ax
        Where to draw; by default, on a new pyplot figure of a fitting size.

    Notes
    -----
    A network is drawn node by node up to 2,000 nodes, in time about quadratic in them, and at their attributes `x` and
    `y` if they have them. A larger one gets a chart, or the part around its chosen seeds.

    Examples
    --------
    >>> import knockon
    >>> plot(knockon.spread([("Ana", "Bea")], ["Ana"])).figure.savefig("spread.png")
    """
    from knockon.plots.drawing import draw

    return draw(result, ax)
