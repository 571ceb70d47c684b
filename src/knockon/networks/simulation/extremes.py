"""The lowest and the highest outcome that are plausible for a run, though none of the runs that were made showed them.

An interval allows for one more run at each of these extremes. Both are found by probes: a few extra runs that are
rigged to make rare events common, and that do not count towards the mean.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.diffusion.runs import LANES
from knockon.networks.models.base import Model, Setting
from knockon.networks.simulation.intervals import Z_95, Moments

# This takes another model, its luck and a number of runs, and makes those runs. It gives None if there is no time.
Rerun = Callable[[Model, float, int], Moments | None]

_PROBING_WORK = 4_000_000  # edges: about a hundredth of a second
_AMPLE_PROBES = 1000  # on a small network, where they cost little
_RUNS_PER_PROBE = 10  # however large the cascades are, there is an upward probe for every so many of the first runs
_MOST_OVERRUN = 2  # times the planned work; probes take that long only once they have found large cascades
_FEWEST_STRANGERS = 8  # that one probe seeds together, so that it sets off separate large cascades at once
_RARE_STEPS = 4  # it is not plausible that one run gets past more suspects than this

_RAREST_FALL = 1e-4  # the chance of the rarest fall that the downward probes should show
_MILDEST_FIRST_LUCK = 0.5  # which raises that chance to 1%
_FEWEST_PROBES = 12  # at one level of luck
_MOST_LEVELS = 6  # the last is within a few percent of the true model
_KEPT_SHARE = 0.85  # a level of luck that leaves this much of the mean has hidden no large fall
_MOST_SCALING = 2  # bad luck also shrinks a fall, which is scaled back up by at most this
_SLIGHT_WIDENING = 1.1  # if allowing for a die-out moves a limit by no more than this factor, no probe is made
_BOUNDLESS_LUCK = 1e15  # under this, whatever can succeed does


def plausible_lows(model: Model, moments: Moments, sure: Array | float, rerun: Rerun) -> Array:
    """Return the lowest plausible outcome for each of the moments' means. No run can end below what is `sure`.

    The probes have bad luck, which makes a rare fall common. Bad luck also lowers every ordinary run, so a fall is
    measured from the probes' own mean. If that mean is far down, it may hide a fall that all the probes took. The luck
    is then made milder, level by level.
    """
    sure = np.broadcast_to(sure, moments.means.shape).astype(float)
    gains = moments.means - sure
    would_widen = moments.means - moments.lows(sure) > _SLIGHT_WIDENING * Z_95 * moments.errors
    is_in_doubt = would_widen.copy()
    lowest = moments.smallest.astype(float)
    luck, probes = _first_level(model, moments)
    for _ in range(_MOST_LEVELS):
        unlucky_model = model.with_luck(luck) if is_in_doubt.any() else None
        unlucky = None if unlucky_model is None else rerun(unlucky_model, luck, probes)
        if unlucky is None:
            break
        unlucky_gains = unlucky.means - sure
        scaling = np.divide(gains, unlucky_gains, out=np.ones(len(gains)), where=unlucky_gains > 0)
        falls = (unlucky.means - unlucky.smallest) * np.clip(scaling, 1, _MOST_SCALING)
        lowest = np.where(is_in_doubt, np.minimum(lowest, moments.means - falls), lowest)
        is_in_doubt &= unlucky_gains < _KEPT_SHARE * gains
        luck, probes = math.sqrt(luck), max(probes // 4, _FEWEST_PROBES)
    return np.where(would_widen & ~is_in_doubt, np.maximum(lowest, sure), sure)


def _first_level(model: Model, moments: Moments) -> tuple[float, int]:
    """Return the luck and the number of the first probes. The fewer they are, the worse their luck must be."""
    affordable = min(int(_PROBING_WORK / model.run_work()), _AMPLE_PROBES)
    probes = max(affordable, 2 * math.isqrt(moments.runs), _FEWEST_PROBES)
    rarest = min(_RAREST_FALL, 0.1 / moments.runs)
    return min(_MILDEST_FIRST_LUCK, math.log(1 / probes) / math.log(rarest)), probes


def ceilings(model: Model, moments: Moments, rerun: Rerun) -> Array:
    """Return what no run can exceed, for the means whose runs were all alike. The others get infinity.

    The seeds must not be random.
    """
    are_alike = moments.squares == 0
    limits = luckiest_outcomes(model, rerun) if are_alike.any() else math.inf
    return np.where(are_alike, limits, math.inf)


def luckiest_outcomes(model: Model, rerun: Rerun) -> Array | float:
    """Return the outcomes of a run in which every try succeeds that can, or infinity if another might exceed them."""
    luckiest_model = model.with_luck(_BOUNDLESS_LUCK)
    if luckiest_model is None or not (model.is_monotone or model.is_certain):
        return math.inf
    luckiest = rerun(luckiest_model, 1, 1)
    return math.inf if luckiest is None else luckiest.largest


def highs_from_anywhere(
    model: Model, setting: Setting, values: Int64s, groups: Ids, largest: Array, runs: int
) -> Array:
    """Return the highest plausible outcomes, where a rare step might lead to any node.

    `largest` holds the largest outcomes that the runs had, with a last axis for the groups. Each probe starts from some
    random nodes. What nearly all of them set off is a cascade that a run can gain only once, and so is not added.
    """
    is_in_play = groups >= 0
    is_in_play[setting.blocked] = False
    is_in_play[setting.seeds] = False
    strangers = np.flatnonzero(is_in_play).astype(np.int32)
    group_count = largest.shape[-1]
    least_value = largest.reshape(-1, group_count).min(axis=0).sum()
    probes = _Probes(model, setting, values, groups, group_count)
    probed, _ = probes.try_all(strangers, least_value * probes.believers_per_value, runs, _FEWEST_STRANGERS)
    highs: Array = np.maximum(largest + probed.largest - probed.means, probed.largest)
    return highs


def highs_beyond(
    model: Model, setting: Setting, suspects: Ids, believers: float, runs: int, values: Int64s, groups: Ids, count: int
) -> Array:
    """Return the most value that a run reaches in each of `count` groups, once a few of the `suspects` are seeds too.

    A cascade that is too rare to have been seen must get past some node that no run reached. To start from those nodes
    shows how large it would be, however small its chance. Without them, the runs had that many `believers` on average.
    """
    if not len(suspects):
        return np.zeros(count)
    probes = _Probes(model, setting, values, groups, count)
    probed, (number, row) = probes.try_all(suspects, believers, runs)
    if len(row) <= _RARE_STEPS:
        return probed.largest
    # A probe with many suspects also adds up many small gains, which would never all come in one run.
    narrowed = probes.narrowed(row, number)
    if count == 1:
        return narrowed
    highs: Array = np.minimum(probed.largest, narrowed + probed.largest - probed.means)
    return highs


class _Probes:
    """Numbered runs in which some suspects are seeds too. An outcome is the value reached in each of `count` groups."""

    def __init__(self, model: Model, setting: Setting, values: Int64s, groups: Ids, count: int) -> None:
        self.believers_per_value = len(model.graph) / max(int(values.sum()), 1)
        self._model = model
        self._setting = setting
        self._values = values
        self._groups = groups
        self._count = count
        self._runner = model.runner_of_many(replace(setting, key=setting.key ^ 1))

    def try_all(
        self, suspects: Ids, believers: float, runs: int, least_width: int = 1
    ) -> tuple[Moments, tuple[int, Ids]]:
        """Share the suspects out among the probes, and run those for as long as the work allows.

        Returns the moments of the outcomes, and the number and the suspects of the probe that reached most.
        """
        model = self._model
        rows = self._rows(suspects, believers, runs, least_width)
        work_left = _MOST_OVERRUN * max(len(rows) * model.run_work(believers), _PROBING_WORK)
        step = max(1, int(_PROBING_WORK / model.run_work()))
        if self._setting.by_words:
            step = LANES * math.ceil(step / LANES)
        batches, totals = [], []
        for first in range(0, len(rows), step):
            outcomes = self._outcomes(rows[first : first + step], first)
            batches.append(Moments.of(outcomes))
            totals.append(outcomes.sum(axis=0))
            work_left -= model.run_work(outcomes.sum(dtype=float) * self.believers_per_value)
            if work_left < 0:
                break
        widest = int(np.concatenate(totals).argmax())
        return reduce(add, batches), (widest, rows[widest])

    def narrowed(self, row: Ids, number: int) -> Array:
        """Halve a probe's suspects again and again, keep the half that reaches more, and return the last outcome."""
        while len(row) > _RARE_STEPS:
            row = max(np.array_split(row, 2), key=lambda half: self._outcomes(half[None], number).sum())
        return self._outcomes(row[None], number).ravel()

    def _rows(self, suspects: Ids, believers: float, runs: int, least_width: int) -> Ids:
        """Return each probe's suspects. If they are few, each is tried often, since it may need luck too."""
        setting = self._setting
        affordable = int(_PROBING_WORK / max(self._model.run_work(believers), 1))
        fewest = 1 + min(runs, _AMPLE_PROBES) // _RUNS_PER_PROBE
        count = max(min(affordable, max(len(suspects), _AMPLE_PROBES)), fewest)
        room = len(setting.eligible) - setting.random_seeds if setting.random_seeds else len(suspects)
        width = min(max(math.ceil(len(suspects) / count), least_width), room)
        return np.resize(np.random.default_rng(setting.key).permutation(suspects), (count, width))

    def _outcomes(self, rows: Ids, first: int) -> Int64s:
        """Run a probe for each row, from the number `first`, and return a column for each."""
        outcomes = np.zeros((self._count, len(rows)), np.int64)
        width = rows.shape[1]
        self._runner.score(rows.ravel(), width, False, self._values, self._groups, first, outcomes.ravel(), len(rows))
        return outcomes
