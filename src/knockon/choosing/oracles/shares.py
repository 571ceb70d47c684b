"""The share of each group's value that seeds reach: exactly, or on a sample of a random model's runs."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._parallel.batches import tally_in_threads
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.rr_sets import MaxCoverage, RRSampler
from knockon.choosing.oracles.trials import Replayer
from knockon.choosing.problem import Problem
from knockon.networks.graph import NOBODY

# A row for some seeds, then one for each option beside them; a column for each group, then one for the whole network.
Shares = Callable[[Ids, Ids], Array]

MOST_CELLS = 12_000_000  # members of all pools together, and their nodes too, which bounds memory
_AMPLE_SETS = 200_000  # for one group, which puts its share within a tenth of a point
_PILOT_SETS = 32  # to learn how large one is


def covered_shares(problem: Problem, groups: Ids, candidates: Ids, effort: Effort) -> Shares:
    """By a pool of reverse-reachable sets for each group, so that a small group is known as well as a large one."""
    parts = [*(problem.values * (groups == group) for group in range(groups.max() + 1)), problem.values]
    steps = min(effort.work / problem.model.run_work(1), MOST_CELLS) / len(parts)
    scorers, drawn, chosen = [], [], NOBODY
    for values in parts:
        sampler = RRSampler(replace(problem, values=values), effort.next_key(), 1, candidates)
        sets = math.ceil(min(steps * _PILOT_SETS / sampler.pilot(_PILOT_SETS).steps, _AMPLE_SETS * effort.multiple))
        job = replace(sampler, strata=min(int(np.count_nonzero(values)), sets))
        pool = tally_in_threads(job, sets // job.strata, effort.jobs, lambda _: None, lambda: effort.is_out_of_time)
        scorers.append(MaxCoverage(pool, 1).scorer(NOBODY))
        drawn.append(pool.drawn)

    def shares(seeds: Ids, options: Ids) -> Array:
        nonlocal chosen
        changed, chosen = np.setxor1d(chosen, seeds).tolist(), seeds
        scores = np.zeros((len(scorers), 1 + len(options)), np.int64)
        for scorer, row in zip(scorers, scores, strict=True):
            for node in changed:
                scorer.toggle(node)
            scorer.take_work()
            scorer.changes(options, row[1:], len(options), effort.stop.flag)
            row += scorer.score
        return np.asarray(scores.T / drawn)

    return shares


def replayed_shares(problem: Problem, groups: Ids, runs: int, effort: Effort) -> Shares:
    """Under any model, by the same runs for every choice. Once time is up, an option reaches nobody."""
    replayer, rows = Replayer(problem, effort.next_key()), groups + 1  # those in no group come first
    totals = runs * np.append(np.bincount(rows, problem.values)[1:], problem.total_value)

    def shares(seeds: Ids, options: Ids) -> Array:
        reaches = np.zeros((1 + len(options), len(totals)), np.int64)
        for row, option in zip(reaches, np.insert(options, 0, -1), strict=True):
            if option < 0 or not effort.is_out_of_time:
                row += replayer.values(np.append(seeds, option), range(runs), rows, len(totals)).sum(axis=1)
        return np.asarray(np.column_stack([reaches[:, 1:], reaches.sum(axis=1)]) / totals)

    return shares
