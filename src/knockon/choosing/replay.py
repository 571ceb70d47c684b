"""Running a choice again, with fresh random numbers and with code that no search shares."""

import math
import time
from dataclasses import dataclass
from typing import TypeAlias

from knockon.choosing.effort import Effort
from knockon.choosing.solvers.fresh_runs import MOST_RUNS
from knockon.networks.models.threshold import CascadeRecord, ThresholdModel
from knockon.networks.simulation.experiment import Experiment, SimulationRecord
from knockon.networks.simulation.intervals import Z_95

_FIRST_RUNS = 50
_USUAL_RUNS = 1000
_MOST_RUNS = 200_000
_LARGE_CASCADE = 1000  # believers on average
_AMPLE_WORK = 2e8  # the most that is spent on more runs than the precision needs
_RUN_OVERHEAD = 50  # to start a run takes as long as this many edges
_GRACE_SECONDS = 0.1  # that a replay gets even when time is up

Replay: TypeAlias = CascadeRecord | SimulationRecord


@dataclass(frozen=True)
class Precision:
    """How well a replay should know its mean.

    `margin` is half the width of the 95% interval, as a share of the mean. To meet it, a replay makes up to `sure_runs`
    runs whatever they cost, and more while they stay within `most_work`. Even large cascades that are all alike get
    `ample_runs`, if those are cheap.
    """

    margin: float
    sure_runs: int
    ample_runs: int
    most_work: float = 0


USUAL = Precision(0.015, sure_runs=_USUAL_RUNS, ample_runs=100)
# A mean should be seen to meet its target, and a small group's share needs as many runs.
FOR_TARGET = Precision(0.005, sure_runs=MOST_RUNS, ample_runs=_USUAL_RUNS)
# An outbreak from a few cases often dies out at once, so its size varies far more than a campaign's does.
FOR_OUTBREAK = Precision(0.015, sure_runs=_USUAL_RUNS, ample_runs=100, most_work=2e8)


def replayed(experiment: Experiment, effort: Effort, precision: Precision = USUAL, runs: int | None = None) -> Replay:
    """Run a choice again. A random model gets that many `runs` or else enough for the precision, unless time is up."""
    if isinstance(experiment.model, ThresholdModel) and not experiment.setting.random_seeds:
        return experiment.model.spread(experiment.setting.seeds, experiment.setting.blocked)
    grace_ends = time.monotonic() + _GRACE_SECONDS

    def is_over() -> bool:
        return effort.is_out_of_time and time.monotonic() > grace_ends

    experiment = experiment.piloted(runs or precision.ample_runs, is_urgent=effort.seconds is not None)
    record = experiment.run(runs or _FIRST_RUNS, effort.jobs, is_over=is_over)
    while runs is None and not is_over() and (more := _runs_for(record, precision) - record.runs) > 0:
        record.tally.add(experiment.run(more, effort.jobs, is_over=is_over, first_run=record.runs).tally)
    return record


def _runs_for(record: SimulationRecord, precision: Precision) -> int:
    """Return how many runs the precision needs, by those so far. Large cascades are slow, and often much alike."""
    mean = max(record.reached, 1)
    run_work = record.model.run_work(mean) + _RUN_OVERHEAD
    relative_margin = Z_95 * record.tally.moments.errors.item() / mean
    needed = record.runs * (relative_margin / precision.margin) ** 2
    affordable = max(precision.sure_runs, min(precision.most_work / run_work, _MOST_RUNS))
    fewest = _USUAL_RUNS if mean < _LARGE_CASCADE else min(precision.ample_runs, _AMPLE_WORK / run_work)
    return _FIRST_RUNS * math.ceil(max(min(needed, affordable), fewest) / _FIRST_RUNS)
