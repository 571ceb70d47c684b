"""Pictures that check an answer: a fitted model against what happened, and the reach in each group."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from knockon._data.facade import record_of
from knockon.networks.observed.fitted import Fit, FitRecord
from knockon.plots.charts import draw_band
from knockon.plots.style import BLUE, FONT_SIZE, GREY, INK, PALE_BLUE, Picture, Title, label, name_axis

_LARGEST_AREA = 120  # of a disc, in square points
_LEAST_AREA = 6
_MOST_GROUPS = 50  # beyond these, only the worst off are drawn
_INCHES_PER_GROUP = 0.22


def draw_fit(fit: Fit, ax: Axes) -> None:
    """Draw a fitted model beside the data, in two charts: adopters over time, and the chance of adopting."""
    record = record_of(fit)
    ax.set_axis_off()
    test = "" if np.isnan(record.p_value) else f"; shuffle test p = {record.p_value:.2g}"
    Title("Observed adoption beside the fitted model", f"SIR with {record.rates_in_words}{test}").add_to(ax)
    _draw_fitted_curve(fit, ax.inset_axes((0, 0, 0.46, 1)))
    _draw_fitted_chances(record, ax.inset_axes((0.56, 0, 0.44, 1)))


def _draw_fitted_curve(fit: Fit, ax: Axes) -> None:
    """Chart the observed adopters over time, with the model's mean and its band."""
    record, curve = record_of(fit), fit.by_round().to_dict()
    times, periods = curve["time"], record.periods
    ax.plot(times, curve["observed"], "o", color=INK, markersize=3.5, label="observed", zorder=3)
    ax.plot(times, curve["mean"], color=BLUE, label="model")
    draw_band(ax, times, curve["low"], curve["high"])
    if periods.last_fitted < periods.last:
        ax.axvline(times[periods.last_fitted], color=GREY, linestyle="--", label="forecast from here")
    name_axis(ax.xaxis, "time", whole=isinstance(times[0], int))
    cascades = len(record.cascades)
    among = f"of {len(record.graph):,}" if cascades == 1 else f"in {cascades:,} cascades"
    ax.set(ylabel=f"adopters so far, {among}", ylim=0)
    ax.legend(loc="best")


def _draw_fitted_chances(record: FitRecord, ax: Axes) -> None:
    """Chart the observed and the fitted chance of adopting, by the number of neighbours who had adopted."""
    neighbours = record.table.neighbours
    at_risk, adopted = record.table.at_risk[neighbours], record.table.adopted[neighbours]
    areas = np.maximum(_LARGEST_AREA * at_risk / at_risk.max(), _LEAST_AREA)
    observed = "observed; the area counts periods at risk"
    ax.scatter(neighbours, adopted / at_risk, areas, INK, label=observed, lw=0, zorder=3)
    ax.plot(neighbours, record.fitted_chances, color=BLUE, label="model")
    name_axis(ax.xaxis, "neighbours who had adopted")
    ax.set_ylim(0, 1.2 * ax.get_ylim()[1])  # room for the legend
    ax.set_yticks([tick for tick in MaxNLocator(6).tick_values(*ax.get_ylim())[:-1] if tick <= 1])
    ax.yaxis.set(label_text="chance of adopting in a period", major_formatter=PercentFormatter(1))
    ax.legend(loc="upper left")


def groups_picture(
    heading: str, columns: Iterable[list[Any]], title: Title, remarks: Sequence[str] = (), is_reach_harm: bool = False
) -> Picture:
    """Make a bar chart of the share reached in each group, with the worst-off group first.

    `columns` are the groups' labels, sizes and reach, and perhaps the ends of an interval. Each group's remark, if
    there are any, stands at the end of its bar. If `is_reach_harm`, a larger share is worse.
    """
    labels, nodes, *reach = columns
    all_shares = np.array(reach, float) / nodes
    drawn = np.argsort(-all_shares[0] if is_reach_harm else all_shares[0], kind="stable")[:_MOST_GROUPS]

    def draw(ax: Axes) -> None:
        shares, *interval = all_shares[:, drawn]
        names = [f"{label(labels[at])} ({nodes[at]:,})" for at in drawn]
        errors = np.abs(interval - shares) if interval else None
        bars = ax.barh(range(len(names)), shares, color=PALE_BLUE, xerr=errors, ecolor=BLUE, tick_label=names)
        if remarks:
            ax.bar_label(bars, [remarks[at] for at in drawn], padding=4, size=FONT_SIZE)
        ax.set_ylim(len(drawn) - 0.4, -0.6)
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        cut = f", in the {len(names)} worst-off groups" if len(names) < len(nodes) else ""
        ax.set(xlabel=f"share reached{cut}", ylabel=f"{label(heading)} (nodes)")
        title.add_to(ax)

    return Picture(draw, (6.5, 1.8 + _INCHES_PER_GROUP * len(drawn)))
