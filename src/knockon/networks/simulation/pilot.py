"""The choice between making runs one by one and 64 at a time. It depends only on the job and its key."""

import math
from dataclasses import replace

import numpy as np

from knockon._data.arrays import Ids
from knockon._kernels.diffusion.runs import LANES
from knockon._kernels.diffusion.words import Words
from knockon.networks.graph import NOBODY
from knockon.networks.models.base import Model, Setting

_FEWEST_LANES = 8  # fewer runs say too little about the rest
_RUNS_PER_LANE = 128  # a pilot has a lane for every so many runs, which keeps it to a few percent of their time
_SAMPLED_WORDS = 4  # of seeds that each have a cascade of their own
_LEAST_SHARED_REACH = 6  # from which it pays to draw all the live edges of a run, for all the seeds together
_GRACE = 8  # passes over the network that a pilot gets before it must look hopeful, since cascades start slowly
_SWEEP_GROWTH = 0.7  # the power of the lanes by which a sweep's sharing grows; more lanes make it last a little longer
_MOST_WORD_WORK = 4e8  # edges: about a second, during which Ctrl-C is not heard
_MOST_URGENT_WORK = 2e7  # where a time limit must be kept


def piloted(model: Model, setting: Setting, runs: int, is_urgent: bool = False) -> Setting:
    """Return the setting with the kernel that makes so many runs sooner, unless one word would be too much work.

    A few runs show how many share each look at an edge. That number grows about as a power of
    the lanes, or nearly in step with them where a word sweeps the network whoever believes.
    """
    if runs < 2 * _FEWEST_LANES or math.isinf(model.least_sharing):
        return replace(setting, by_words=False)
    lanes = min(max(runs // _RUNS_PER_LANE, _FEWEST_LANES), LANES)
    full_lanes = runs / math.ceil(runs / LANES)
    most_work = _MOST_URGENT_WORK if is_urgent else _MOST_WORD_WORK
    hopeless_ratio = full_lanes / lanes / model.least_sharing
    words = _trial_words(model, setting)
    if not words.pilot(lanes, NOBODY, _GRACE * model.graph.size, hopeless_ratio, most_work) or not words.lane_work:
        return replace(setting, by_words=False)

    sharing = words.lane_work / words.work
    if words.is_sweeping:
        sharing *= (full_lanes / lanes) ** _SWEEP_GROWTH
    else:
        sharing **= math.log(full_lanes, lanes)
    word_work = words.lane_work / lanes * full_lanes / sharing
    return replace(setting, by_words=sharing >= model.least_sharing and word_work <= most_work)


def piloted_for_each(model: Model, setting: Setting, seeds: Ids) -> Setting:
    """Return the setting with the kernel that sooner gives each of the seeds a cascade of its own."""
    if model.offers_worlds:
        return replace(setting, by_words=_do_seeds_reach_far(model, setting, seeds))
    if math.isinf(model.least_sharing):
        return replace(setting, by_words=False)
    words = _trial_words(model, setting)
    limits = _GRACE * model.graph.size, 1 / model.least_sharing, _MOST_WORD_WORK
    firsts = range(0, len(seeds), max(LANES, math.ceil(len(seeds) / _SAMPLED_WORDS)))
    have_ended = all(words.pilot(0, seeds[first : first + LANES], *limits) for first in firsts)
    return replace(setting, by_words=have_ended and words.lane_work >= model.least_sharing * words.work)


def _do_seeds_reach_far(model: Model, setting: Setting, seeds: Ids) -> bool:
    """Give some of the seeds a run each, and stop as soon as their mean reach is sure to be enough for words."""
    sample = seeds[:: math.ceil(len(seeds) / (_SAMPLED_WORDS * LANES))].copy()
    runner, ones = model.runner(setting), np.ones(len(model.graph), np.int64)
    total = np.zeros(1, np.int64)
    for at in range(len(sample)):
        runner.score(sample[at : at + 1], 1, False, ones, NOBODY, at, total, 1)
        if total[0] >= _LEAST_SHARED_REACH * len(sample):
            return True
    return False


def _trial_words(model: Model, setting: Setting) -> Words:
    """Return words with a key of their own, so that the choice of a kernel cannot bias the runs that count."""
    return model.word_runner(replace(setting, key=setting.key ^ 2))
