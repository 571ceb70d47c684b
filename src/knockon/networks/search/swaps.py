"""The best choice of a fixed size, by annealed swaps of one node for another."""

from functools import partial

from knockon._data.arrays import Ids, Int64s
from knockon.networks.search.effort import SLICE, Effort, Meter
from knockon.networks.search.space import NOBODY, Space

_HEATS = (0.2, 0.6, 0.05, 1.5)  # first temperatures, as shares of what a chosen node gains on average


def best_of_size(space: Space, pool: Ids, starts: list[Ids], goal: int, effort: Effort) -> tuple[Ids, bool]:
    """The highest-scoring choice found from some starts of one size, and whether none can score higher."""
    if exact := space.best_of_all(pool, len(starts[0])):
        return exact[0], True
    found = [(space.score(start), start) for start in starts]
    stages = [(max(4, effort.width(4)), 0.4), (effort.width(4), 1.0)]
    for stage, (width, share) in enumerate(stages):
        found.sort(key=lambda item: -item[0])
        if found[0][0] >= goal or not len(starts[0]):
            break
        leaders = found[:2] if stage else found
        tasks = [
            partial(anneal, space, pool, leaders[at % len(leaders)][1], _HEATS[at % len(_HEATS)], goal, None)
            for at in range(width)
        ]
        found += effort.stage(tasks, share)
    score, best = max(found, key=lambda item: item[0])
    return best, score >= goal or not len(best)


def anneal(
    space: Space, pool: Ids, start: Ids, heat: float, goal: int, worth: Int64s | None, meter: Meter
) -> tuple[int, Ids]:
    """The best score and choice met while cooling tenfold over the rest of the allowance."""
    chosen, best, closure = start.copy(), start.copy(), space.closure(start, worth)
    record, baseline = closure.score(), space.closure(NOBODY, worth).score()
    work, first = int(min(SLICE, 1 + meter.work / 50)), meter.used
    meter.spent += space.size
    while (used := meter.used) < 1 and record < goal:
        gain = max(record - baseline, 1) / len(chosen) if worth is None else float(worth[chosen].mean())
        temperature = heat * gain / 10 ** ((used - first) / (1 - first))
        record = closure.swap(chosen, pool, temperature, goal, meter.key(), work, best, record)
        meter.spent += closure.take_work()
    return record, best
