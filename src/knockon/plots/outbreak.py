"""The epidemic curve of many random outbreaks."""

import numpy as np
from matplotlib.axes import Axes

from knockon._data.arrays import Array, Int64s
from knockon._data.times.units import DAY, HOUR, MINUTE, SECOND
from knockon.networks.graph import Graph
from knockon.networks.simulation.experiment import BAND, SimulationRecord
from knockon.networks.simulation.histories import spreader_curves
from knockon.plots.style import GREY, RED, Title, name_axis

_MOST_POINTS = 600  # of a curve; more would not show
_HEADROOM = 0.3  # above the data, as a share of their height, for the legend
_BAND_OPACITY = 0.2
_UNITS = {"days": DAY, "hours": HOUR, "minutes": MINUTE, "seconds": SECOND}
_FEWEST_UNITS = 2  # on the axis of time; a shorter span gets a smaller unit


def draw_outbreak(record: SimulationRecord, ax: Axes) -> None:
    """Chart how many are infectious over time, with a band for the runs that took off.

    Runs that die out at once would flatten the mean and hold the band's lower edge at 0, so they are set apart.
    """
    graph, peaks = record.model.graph, record.tally.peaks(least_explained=0)
    last_round = int(record.adoption_curve()[0][-1])
    rounds = np.unique(np.linspace(0, last_round, _MOST_POINTS).round().astype(np.int64))
    sizes, curves = spreader_curves(record, rounds)
    places, unit = _time_since_start(graph, rounds)

    heading, which = f"{record.runs:,} random outbreaks", "runs"
    shown = curves
    if peaks is not None and sizes.max() >= peaks.least_large:
        heading += f", of which {100 * peaks.chance_of_large:.3g}% take off and infect {peaks.least_large:,} or more"
        shown, which = curves[sizes >= peaks.least_large], "those that take off"
    lows, highs = np.quantile(shown, BAND, axis=0, method="inverted_cdf")
    ax.plot(places, shown.mean(axis=0), color=RED, label=f"mean of {which}")
    band = f"{BAND[0]:.0%} to {BAND[1]:.0%} of {which}"
    ax.fill_between(places, lows, highs, color=RED, alpha=_BAND_OPACITY, lw=0, label=band)
    if shown is not curves:
        ax.plot(places, curves.mean(axis=0), color=GREY, linestyle="--", label="mean of all runs")

    # The longest run of all would leave most of the axis empty.
    end = min(np.flatnonzero(highs).max(initial=0) + 1, len(places) - 1)
    ax.set_xlim(0, places[end] or 1)
    ax.set_ylim(0, ax.get_ylim()[1] * (1 + _HEADROOM))
    name_axis(ax.xaxis, unit, whole=graph.contacts is None)
    name_axis(ax.yaxis, f"infectious, of {len(graph):,}")
    ax.legend(loc="upper right", borderaxespad=0.2)
    Title(heading, record.model.title).add_to(ax)


def _time_since_start(graph: Graph, rounds: Int64s) -> tuple[Array, str]:
    """Return when each round ends, and a name for the axis. It counts days if it can, and rounds without times."""
    if graph.contacts is None:
        return rounds, "round"
    timeline = graph.contacts.timeline
    if timeline.unit is None:
        return rounds * float(timeline.step), "time since the start"
    seconds = rounds * float(timeline.step * timeline.unit)
    unit = next((unit for unit, length in _UNITS.items() if float(seconds[-1]) >= _FEWEST_UNITS * length), "seconds")
    return seconds / float(_UNITS[unit]), f"{unit} since the start"
