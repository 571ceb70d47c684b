"""Charts for a study: blockers before and after, and observed thresholds."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from knockon._data.facade import record_of
from knockon.choosing.replay import Replay
from knockon.networks.observed.exposure import Exposure
from knockon.plots.style import BLUE, GREY, RED, Title, name_axes_over_time, name_axis, places_in_time

_BEFORE_AND_AFTER = (("before", GREY, "--"), ("after", BLUE, "-"))
_ADOPTERS_AREA = 22  # for each adopter at one time and threshold, in square points,
_LARGEST_AREA = 500  # unless the largest disc would be larger than this


def draw_before_and_after(before: Replay, after: Replay, title: Title, ax: Axes) -> None:
    """Chart the believers over time, before and after blocking.

    It serves a network that is too large to draw, or whose contacts have times.
    """
    curves, graph = [before.adoption_curve(), after.adoption_curve()], before.model.graph
    end = max(rounds.max(initial=0) for rounds, _ in curves)
    for (rounds, totals), (name, colour, style) in zip(curves, _BEFORE_AND_AFTER, strict=True):
        places = places_in_time(graph, np.append(rounds, end))
        ax.plot(places, np.append(totals, totals.max(initial=0)), style, color=colour, label=f"{name} blocking")
    ax.set_ylim(bottom=0)
    ax.legend(loc="lower right")
    title.add_to(ax)
    name_axes_over_time(ax, graph, "infected so far" if before.model.is_outbreak else "believers so far")


def draw_exposure(exposure: Exposure, ax: Axes) -> None:
    """Chart each adopter's threshold against its time of adoption, with a line at the mean threshold."""
    record = record_of(exposure)
    times, at_time = np.unique(record.times.drop_null().to_numpy(zero_copy_only=False), return_inverse=True)
    thresholds = exposure.thresholds[record.has_adopted]
    points, counts = np.unique(np.column_stack([at_time, thresholds]), axis=0, return_counts=True)
    areas = counts * min(_ADOPTERS_AREA, _LARGEST_AREA / counts.max())
    ax.scatter(times[points[:, 0].astype(int)], points[:, 1], s=areas, color=BLUE, alpha=0.55, linewidths=0)
    ax.axhline(exposure.mean, color=RED, linewidth=1)
    ax.set(ylabel="neighbours who had adopted", ylim=(-0.08, 1.08))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    name_axis(ax.xaxis, "time of adoption", whole=times.dtype.kind == "i")
    note = f"a disc's area counts adopters; the line is their mean, {exposure.mean:.1%}"
    Title(f"Thresholds of {exposure.adopters:,} adopters", note).add_to(ax)
