"""The smallest set found that reaches everyone: greedy, then pruned, then annealed."""

from functools import partial

import numpy as np

from knockon._data.arrays import Ids
from knockon.networks.search import swaps
from knockon.networks.search.effort import Effort, Meter
from knockon.networks.search.orders import Orders, pruned
from knockon.networks.search.space import NOBODY, Space

_STIFFNESSES: tuple[float, ...] = (1.0, 0.5, 1.7, 0.7)
_LONGEST_COOLING = 20_000  # sweeps; past this, fresh starts gain more
_FEWEST_PILOT_SWEEPS = 25


def greedy_cover(space: Space) -> Ids:
    """Those whom nothing could convince, then by falling degree whoever does not believe yet."""
    order = space.by_degree[np.argsort((space.needed <= space.totals)[space.by_degree], kind="stable")]
    return order[: space.closure(NOBODY).fill(order)]


def smallest_cover(space: Space, effort: Effort, share: float = 1.0, enough: int = 0) -> tuple[Ids, bool]:
    """A set found with `share` of the effort, and whether it is proved smallest. One of size `enough` will do."""
    floor = max(int(np.count_nonzero(space.needed > space.totals)), min(space.nodes, 1))
    best, proved = _settled(space, greedy_cover(space), floor)
    if proved or len(best) <= enough:
        return best, proved
    (best,) = effort.stage([partial(pruned, space, best, until=1)], 0.1 * share)
    orders, end = Orders(space), 1 - share
    sweeps = share * effort.work / orders.sweep_work

    # Short trials rank the stiffnesses, since the best one depends on how the network is clustered.
    stiffnesses = _STIFFNESSES
    if 0.2 * sweeps / len(stiffnesses) >= _FEWEST_PILOT_SWEEPS:
        trial_share = share * min(0.2, _LONGEST_COOLING / sweeps)
        trials = effort.stage([partial(orders.anneal, best, stiffness) for stiffness in stiffnesses], trial_share)
        stiffnesses = tuple(stiffnesses[at] for at in np.argsort([len(trial) for trial in trials], kind="stable"))
        best = min([best, *trials], key=len)

    width, turn = effort.width(4 if sweeps > 2000 else 2), 0
    cooling = share * min(1, width * _LONGEST_COOLING / sweeps)
    is_small = sweeps > _LONGEST_COOLING / 10 and space.nodes <= 1000
    while effort.left > end + 1e-6 and not effort.stop[0] and len(best) > max(floor, enough):
        tasks = [
            partial(orders.anneal, best, stiffnesses[(turn * width + at) % (2 + 2 * (turn > 0))]) for at in range(width)
        ]
        best = min(
            [best, *effort.stage(tasks, min(cooling, (effort.left - end) / (1 + (is_small and not turn))))], key=len
        )
        if is_small:
            tasks = [partial(_shrink, space, best, (1.5, 0.7)[at % 2]) for at in range(width)]
            best = min([best, *effort.stage(tasks, min(cooling, effort.left - end))], key=len)
        turn += 1
    return _settled(space, best, floor)


def _settled(space: Space, best: Ids, floor: int) -> tuple[Ids, bool]:
    """Try every set with one seed fewer, for as long as that is quick."""
    while len(best) > floor:
        exact = space.best_of_all(space.by_degree, len(best) - 1)
        if exact is None or exact[1] < space.nodes:
            return best, exact is not None
        best = exact[0]
    return best, True


def _shrink(space: Space, best: Ids, heat: float, meter: Meter) -> Ids:
    """Drop a seed and swap the rest until all believe again. On small dense networks this beats orders."""
    worth = np.maximum(space.degrees, 1)
    goal = int(worth.sum())
    while meter.used < 1 and len(best) > 1:
        fewer = np.delete(best, space.degrees[best].argmin())
        score, found = swaps.anneal(space, space.by_degree, fewer, heat, goal, worth, meter)
        best = found if score == goal else best
    return best
