"""The chart of a comparison shows each strategy's mean reach against the budget."""

import math
from functools import partial
from itertools import cycle
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter

from knockon._data.facade import record_of
from knockon._support.messages import counted
from knockon.choosing.action import BLOCKING
from knockon.choosing.compare.comparison import Comparison, ComparisonRecord
from knockon.networks.simulation.intervals import interval_name
from knockon.plots.style import BLUE, GREY, INK, RED, Picture, Title, label, name_axis


class _Look(NamedTuple):
    """Each strategy has a marker beside its colour, so that the curves can be told apart in grey."""

    colour: str
    marker: str
    line: str = "-"


# These are Okabe and Ito's colours.
_LOOKS = {
    "chosen": _Look(BLUE, "o"),
    "degree": _Look(RED, "s"),
    "adaptive": _Look("#E69F00", "v"),
    "random": _Look("#777777", "x"),
    "friend": _Look("#009E73", "^"),
    "cluster": _Look("#CC79A7", "D"),
    "own": _Look(INK, "*"),
}
# The user's rankings have broken lines. The lengths of these lists share no factor, so 105 rankings look different.
_RANKING_COLOURS = (INK, "#56B4E9", "#882255", "#999933", "#332288")
_RANKING_MARKERS = ("P", "X", "<", ">", "p", "h", "d")
_RANKING_LINES = ("--", ":", "-.")
_MOST_MARKERS = 15  # on one curve
_WIDE_RANGE = 30  # where the highest mean is this many times the lowest, an even axis would hide the best blockers
_MOST_FINE_DECADES = 3  # a logarithmic axis that spans more is labelled only at the powers of ten
_LEGEND_ROW = 0.2  # inches
_TITLE_AND_AXIS = 1.2  # inches of the height, which the legend cannot use


def picture(comparison: Comparison) -> Picture:
    """Make the chart, on a figure that is tall enough for its legend."""
    record = record_of(comparison)
    usual = Picture(partial(_draw, record))
    width, height = usual.inches
    needed = _TITLE_AND_AXIS + _LEGEND_ROW * len(record.strategies)
    return usual._replace(inches=(width, max(height, needed)))


def _draw(record: ComparisonRecord, ax: Axes) -> None:
    """Draw a curve for each strategy, with a band for its interval."""
    plan, total = record.plan, record.total
    budgets = plan.costs.all_as_typed(total.budgets)
    means, lows, highs = map(plan.values.all_as_typed, (total.means, total.lows, total.highs))
    marked = list(range(len(budgets) - 1, -1, -math.ceil(len(budgets) / _MOST_MARKERS)))
    looks = _looks(record.strategies)
    lines, names = [], []
    for at in np.argsort(-means[:, -1], kind="stable"):  # so that the legend has the order of the curves
        name, (colour, marker, line) = label(record.strategies[at]), looks[at]
        lines += ax.plot(
            budgets, means[at], color=colour, ls=line, lw=1.4, marker=marker, markersize=4, markevery=marked, label=name
        )
        names.append(name)
        ax.fill_between(budgets, lows[at], highs[at], color=colour, alpha=0.2, linewidth=0)
    _name_axes(record, ax)
    if plan.action is BLOCKING and lows.min() > 0 and _WIDE_RANGE * means.min() <= means.max():
        _make_logarithmic(ax, decades=math.log10(means.max() / means.min()))
    else:
        ax.set_ylim(bottom=0)
    ax.set_xlim(left=0)
    ax.grid(axis="y", color=GREY, alpha=0.35, linewidth=0.5)
    ax.legend(lines, names, loc="upper left", bbox_to_anchor=(1, 1))
    _title(record).add_to(ax)


def _looks(strategies: list[str]) -> list[_Look]:
    """Give each strategy its usual look, and each of the user's rankings the next one that is free."""
    spare = map(_Look, cycle(_RANKING_COLOURS), cycle(_RANKING_MARKERS), cycle(_RANKING_LINES))
    return [_LOOKS.get(name) or next(spare) for name in strategies]


def _name_axes(record: ComparisonRecord, ax: Axes) -> None:
    plan = record.plan
    budget = "blockers" if plan.action is BLOCKING else "seeds"
    if plan.costs.was_given:
        budget = "budget"
    if plan.groups.were_given:
        budget += f" in each of {len(plan.groups):,} groups"
    name_axis(ax.xaxis, budget, whole=plan.costs.unit >= 1)
    name_axis(ax.yaxis, "mean value reached" if plan.values.was_given else "mean reach", whole=plan.values.unit >= 1)


def _make_logarithmic(ax: Axes, decades: float) -> None:
    """Put the reach on a logarithmic axis with plain numbers, and say so in its name."""
    ax.set_yscale("log")
    ax.set_ylabel(f"{ax.get_ylabel()} (log scale)")
    ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if decades <= _MOST_FINE_DECADES else (1,)))
    ax.yaxis.set_major_formatter("{x:,.12g}")
    ax.yaxis.set_minor_formatter(NullFormatter())


def _title(record: ComparisonRecord) -> Title:
    plan, runs = record.plan, record.curves.runs
    heading = "How far each seeding strategy reaches"
    if plan.action is BLOCKING:
        heading = "The reach that each blocking strategy leaves"
    title = Title(heading, plan.model.title)
    if plan.random_seeds:
        title = title.noting(f"from {counted(plan.random_seeds, 'random seed')}")
    return title.noting(f"{interval_name(runs)}s over {runs:,} runs")
