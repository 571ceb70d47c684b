"""Whether adoptions follow the network more closely than the same times would, dealt out among the same adopters.

Anagnostopoulos, Kumar and Mahdian, "Influence and correlation in social networks", KDD 2008. The first period's
adopters keep their time, since the model takes them as given.
"""

import math
from functools import partial

import numpy as np

from knockon._data.arrays import Int64s
from knockon._parallel.stopping import Stop
from knockon._parallel.threads import in_threads
from knockon._support.progress import progress
from knockon.networks.graph import Graph
from knockon.networks.observed.likelihood import RiskTable

_TIE = 1e-9  # the share by which equal scores may differ, as sums of floats


def shuffle_test(graph: Graph, periods: Int64s, last: int, shuffles: int, rng: int, jobs: int) -> float:
    """Return the p-value: about the share of shuffles in which the times follow the network as closely as they did.

    `periods` holds the period in which each node adopted, or -1 if it had not by period `last`. Without shuffles, the
    result is NaN.
    """
    if not shuffles:
        return math.nan
    observed = RiskTable.of(graph, periods, last).score
    later = np.flatnonzero(periods > 0)
    are_as_close: list[bool] = []
    stop = Stop()

    def shuffle(numbers: range) -> None:
        """Deal out the times afresh once for each number, and record whether they score as high as the true ones."""
        shuffled = periods.copy()
        for number in numbers:
            if stop.is_set():
                return
            shuffled[later] = np.random.default_rng([rng, number]).permutation(periods[later])
            score = RiskTable.of(graph, shuffled, last).score
            are_as_close.append(score >= observed - _TIE * (1 + abs(observed)))

    tasks = [partial(shuffle, range(thread, shuffles, jobs)) for thread in range(jobs)]
    with progress("Shuffling", shuffles) as report:
        in_threads(tasks, jobs, stop, lambda: report(len(are_as_close)))
    return (1 + sum(are_as_close)) / (1 + shuffles)
