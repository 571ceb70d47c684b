"""The adoption curve of a large cascade, and the curve and the sizes of many."""

import math
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from knockon._data.arrays import Array
from knockon._data.results import Result
from knockon._language import tr
from knockon.networks.models.threshold import CascadeRecord
from knockon.networks.simulation.experiment import BAND, SimulationRecord
from knockon.plots.style import BLUE, GREY, PALE_BLUE, RED, Title, name_axes_over_time, name_axis, places_in_time

_MOST_BARS = 60
_FEWEST_BARS = 10
_MOST_MARKERS = 30  # on a curve; more would run together
_BAR_WIDTH = 0.85  # of the room that a bar has
_HEADROOM = 0.16  # above the data, as a share of their height, for the legend


def draw_adoption(record: CascadeRecord, title: Title, ax: Axes) -> None:
    """Chart one cascade over time: a curve of the believers so far, above bars of the new ones."""
    graph, nodes = record.graph, len(record.graph)
    rounds, totals = record.adoption_curve() if record.reached else (np.zeros(1, np.int64), np.zeros(1))
    ax.set_axis_off()
    curve = ax.inset_axes((0, 0.44, 1, 0.56))
    bars = ax.inset_axes((0, 0, 1, 0.37), sharex=curve)
    curve.axhline(nodes, color=GREY, linestyle="--", linewidth=0.8)
    _curve(curve, places_in_time(graph, rounds), totals)
    curve.set_ylim(0, 1.05 * max(nodes, 1))
    name_axis(curve.yaxis, tr("believers"))
    curve.tick_params(labelbottom=False)

    # Seeds are no news, and would dwarf the rest. Very many rounds share steps, which show their mean.
    if (end := rounds[-1] + 1) > 1:
        edges = np.unique(np.linspace(1, end, min(end, 2 * _MOST_BARS)).round().astype(int))
        new = np.diff(totals[np.searchsorted(rounds, edges - 1, "right") - 1])
        if graph.contacts:
            bins, heights = places_in_time(graph, edges), new
        else:
            bins, heights = edges - 0.5, new / np.diff(edges)
        bars.hist(bins[:-1], list(bins), weights=heights, rwidth=_BAR_WIDTH, color=BLUE)
    name_axes_over_time(bars, graph, tr("new believers"))
    title.add_to(ax)


def draw_mean_adoption(record: SimulationRecord, by_round: Result, ax: Axes) -> None:
    """Chart the mean believers in each round of many random cascades, with a band for the spread of the runs."""
    curve, graph = by_round.to_dict(), record.model.graph
    places = places_in_time(graph, np.array(curve["round"]))
    _curve(ax, places, np.array(curve["mean"]), "mean")
    draw_band(ax, places, curve["low"], curve["high"])
    ax.set_ylim(0, ax.get_ylim()[1] * (1 + _HEADROOM))
    peaks = record.tally.peaks()
    chance = "" if peaks is None else f", of which {100 * peaks.chance_of_large:.4g}% become large"
    Title(f"Adoption in {record.runs:,} random cascades{chance}", record.model.title).add_to(ax)
    ax.legend(loc="upper left", ncols=3, borderaxespad=0.2)
    name_axes_over_time(ax, graph, f"believers so far, of {len(graph):,}")


def draw_band(ax: Axes, places: ArrayLike, lows: ArrayLike, highs: ArrayLike) -> None:
    """Shade the band between the low and the high quantile of the runs."""
    name = f"{BAND[0]:.0%} to {BAND[1]:.0%} of runs"
    ax.fill_between(places, lows, highs, color=PALE_BLUE, alpha=0.6, lw=0, label=name)


def draw_sizes(record: SimulationRecord, ax: Axes) -> None:
    """Draw a histogram of the final sizes of many random cascades.

    If they fall into small and large ones, the large ones are picked out. Otherwise the mean is marked.
    """
    tally = record.tally
    sizes = np.flatnonzero(tally.sizes)
    # Each bar holds a whole number of sizes, or they would be uneven.
    bars = min(_MOST_BARS, max(_FEWEST_BARS, math.isqrt(tally.runs)))
    step = math.ceil((sizes[-1] - sizes[0] + 1) / bars)
    edges = np.minimum(np.arange(sizes[0], sizes[-1] + step + 1, step), len(tally.sizes)) - 0.5
    histogram = partial(ax.hist, sizes, list(edges), rwidth=_BAR_WIDTH)
    histogram(weights=tally.sizes[sizes], color=PALE_BLUE)
    who = "infected" if record.model.is_outbreak else "believers"
    name_axis(ax.xaxis, f"{who} in the end, of {len(tally.reached):,}")
    if (peaks := tally.peaks()) is None:
        mean = record.with_interval(f"mean {tally.mean:,.1f}", places=1)
        ax.axvline(tally.mean, ymax=1 / (1 + _HEADROOM), color=RED, label=mean)
        name_axis(ax.yaxis, "runs")
    else:
        share = f"{100 * peaks.chance_of_large:.4g}% of runs"
        large = f"large {record.kind_of_runs}: {share}, with a mean of {peaks.large_mean:,.0f}"
        histogram(weights=tally.sizes[sizes] * (sizes >= peaks.least_large), color=BLUE, label=large)
        ax.set_yscale("log")  # or those that die out would dwarf the large ones
        ax.yaxis.set(label_text="runs, on a log scale", major_formatter="{x:,.12g}")
    ax.margins(y=_HEADROOM)
    ax.legend(loc="upper right", borderaxespad=0)
    Title(f"Sizes of {tally.runs:,} random {record.kind_of_runs}", record.model.title).add_to(ax)


def _curve(ax: Axes, places: Array, totals: Array, name: str = "") -> None:
    ax.plot(places, totals, color=BLUE, marker="o" if len(totals) <= _MOST_MARKERS else "", markersize=4, label=name)
