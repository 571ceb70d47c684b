"""The adoption curve of a large cascade, and the sizes of many."""

import numpy as np
from matplotlib.axes import Axes

from knockon._data.arrays import Array
from knockon.networks.cascade import Cascade
from knockon.networks.simulation import Simulation
from knockon.plots.style import BLUE, GREY, PALE_BLUE, RED, tidy

_MOST_BARS = 60
_MOST_STEPS = 1000


class AdoptionPicture:
    def __init__(self, cascade: Cascade) -> None:
        self._cascade, self.inches = cascade, (6.5, 4.6)

    def draw(self, ax: Axes) -> None:
        table, nodes = self._cascade.by_round().to_arrow(), len(self._cascade.rounds)
        new, total = (np.append(table[name].to_numpy(), [0] * (not len(table))) for name in ("new", "total"))
        ax.set_axis_off()
        ax.set_title(self._cascade.summary())
        curve = ax.inset_axes((0, 0.44, 1, 0.56))
        bars = ax.inset_axes((0, 0, 1, 0.37), sharex=curve)
        curve.axhline(nodes, color=GREY, linestyle="--", linewidth=0.8)
        curve.plot(total, color=BLUE, marker="o" if len(total) <= 30 else "", markersize=4)
        curve.set_ylim(0, 1.05 * max(nodes, 1))
        tidy(curve, "", "believers")
        curve.tick_params(labelbottom=False)

        # Seeds are no news, and would dwarf the rest. Very many rounds share steps, which show their mean.
        edges = np.unique(np.linspace(1, len(new), min(len(new), _MOST_STEPS)).round().astype(int))
        _columns(bars, np.diff(total[edges - 1]) / np.diff(edges), edges - 0.5, BLUE)
        tidy(bars, "round", "new believers")


class SizesPicture:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self.inches = simulation, (6.5, 3.6)

    def draw(self, ax: Axes) -> None:
        result = self._simulation
        sizes, runs = (column.to_numpy() for column in result.sizes().to_arrow().columns)
        most = min(_MOST_BARS, max(10, int(result.runs**0.5)))
        step = -(-(sizes[-1] - sizes[0] + 1) // most)  # whole sizes to a bar, or the bars would be uneven
        edges = np.minimum(np.arange(sizes[0], sizes[-1] + step + 1, step), len(result.probabilities) + 1) - 0.5
        _columns(ax, np.histogram(sizes, edges, weights=runs)[0], edges, PALE_BLUE)
        ax.axvline(result.mean, ymax=0.88, color=RED, label=f"mean {result.mean:,.1f}{result._doubt(1)}")
        ax.set_ylim(0, ax.get_ylim()[1] * 1.14)
        ax.legend(loc="upper right", borderaxespad=0)
        ax.set_title(f"Sizes of {result.runs:,} random cascades")
        tidy(ax, f"believers in the end, of {len(result.probabilities):,}", "runs")


def _columns(ax: Axes, heights: Array, edges: Array, colour: str) -> None:
    if len(heights) > 2 * _MOST_BARS:
        ax.stairs(heights, edges, fill=True, color=colour)
    else:
        ax.bar((edges[1:] + edges[:-1]) / 2, heights, 0.85 * np.diff(edges), color=colour)
