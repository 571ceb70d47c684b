"""Small target sets, by simulated annealing of an order of the nodes.

Put the nodes in any order, and seed each one that gets too little support from those before it. That set reaches
everyone, and every target set arises from some order (Ackerman, Ben-Zwi and Wolfovitz, "Combinatorial model and
bounds for target set selection", 2010). So the search moves one node at a time within an order, and never meets a
set that fails.

To count only seeds would leave the search blind on a dense network, where one move seldom ends a node's deficit. So
a node that falls k neighbours short costs min(1, slope × k) of a seed. During a cooling the temperature falls and
the slope rises, until only whole seeds pay.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, cycle, islice

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.oracles.closure import Closure
from knockon._kernels.search.ordering import PLACES, Mover
from knockon.choosing.effort import CALL_WORK, SLICE, Effort
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.reverse_greedy import pruned
from knockon.networks.graph import Graph

_LINK_WORK = 6  # moving a node costs as much as this many edges of a cascade, for each neighbour
_NODE_LINKS = 3  # and its own part costs as much as this many neighbours
_SWEEP_CALLS = 5  # Python's part of a sweep, in steps


@dataclass(frozen=True)
class Cooling:
    """One cooling, from a target set to a smaller one. The numbers were fitted on the benchmark networks.

    A sweep moves every node once. A share is of the cooling's own allowance.
    """

    stiffness: float = 2.2  # the first slope is this over the mean degree
    heat: float = 0.26  # the first temperature is heat × first_slope ** heat_power, in seeds
    steepest_first_slope: float = 0.7  # even on a sparse network, a near miss should start cheaper than a seed
    slope_growth: float = 10  # from first to last, unless it reaches 1 sooner
    heat_power: float = 0.42
    temperature_fall: float = 3  # from first to last
    lowest_temperature: float = 0.004  # below this, the odds of a whole seed would underflow in products
    sweeps_per_step: int = 4  # at one temperature, where they fit into a slice of work
    end: float = 0.85  # the share at which moving ends, which leaves the rest to a last pruning
    first_pruning: float = 0.1  # the share at which pruning begins; earlier sets are too far from good
    longest_pruning: float = 0.05  # the share that one pruning may take in mid-course
    moving_per_pruning: float = 4  # moving goes on at least this many times as long as the pruning before it,
    sweeps_between_prunings: int = 300  # and for this many sweeps,
    longest_pause: float = 0.03  # unless those take more than this share

    def run(self, orders: "Orders", start: Ids, effort: Effort) -> Ids:
        """Anneal an order that begins from these seeds, and return the smallest target set that a pruning left."""
        mover = orders.mover(effort)
        places = orders.places_for(start)
        deficits = np.zeros(len(places), np.int64)
        sweeps = max(1, min(self.sweeps_per_step, SLICE // orders.sweep_work))
        shortest_pause = min(self.longest_pause, self.sweeps_between_prunings * orders.sweep_work / effort.work)
        next_pruning = self.first_pruning
        best = None
        while effort.used < self.end:
            mover.sweep(places, deficits, self.odds(orders, effort.used / self.end), sweeps, effort.next_key())
            effort.spend(sweeps * orders.sweep_work)
            seeds = np.flatnonzero(deficits > 0).astype(np.int32)
            used = effort.used
            if used < min(next_pruning, self.end):
                places = spread_out(places)
            else:
                # Single moves cannot drop a seed whose followers would all have to move with it; pruning can.
                seeds = pruned(orders.problem, seeds, effort, until=self._end_of_pruning(used))
                places = orders.places_for(seeds)
                next_pruning = effort.used + max(self.moving_per_pruning * (effort.used - used), shortest_pause)
                best = seeds if best is None else min(seeds, best, key=len)
        return start if best is None else best

    def costs(self, orders: "Orders", progress: float) -> Array:
        """Return the cost, in seeds, of a node that falls 0, 1, 2 and so on neighbours short, up to a whole seed."""
        first_slope = self._first_slope(orders)
        slope = first_slope * min(self.slope_growth, 1 / first_slope) ** min(progress, 1)
        costs: Array = np.minimum(1, slope * np.arange(math.ceil(1 / slope) + 1))
        return costs

    def odds(self, orders: "Orders", progress: float) -> Array:
        """Return exp(-cost / temperature) for each of the `costs`, at this share of the way through the cooling."""
        first_temperature = self.heat * self._first_slope(orders) ** self.heat_power
        temperature = first_temperature / self.temperature_fall ** min(progress, 1)
        odds: Array = np.exp(-self.costs(orders, progress) / max(temperature, self.lowest_temperature))
        return odds

    def _first_slope(self, orders: "Orders") -> float:
        """Return what each missing neighbour costs at the start, as a share of a seed."""
        return min(self.steepest_first_slope, self.stiffness / orders.mean_degree)

    def _end_of_pruning(self, used: float) -> float:
        """Return the share of the effort at which a pruning must stop, if it begins with this share `used`.

        One in mid-course stops short of `end`, so that a last step and a last pruning still follow.
        """
        if used >= self.end:
            return 1.0
        return min(used + self.longest_pruning, self.end - self.longest_pruning / 5)


HOT = Cooling(stiffness=2.2, heat=0.26)
MILD = Cooling(stiffness=4.4, heat=0.13, temperature_fall=2)


@dataclass(frozen=True)
class OrderAnnealing:
    """Runs coolings side by side, each batch from the best set so far.

    Which cooling is best depends on how the network is clustered, so short trials rank them. If even the best is
    hopeless within the effort, it leaves the rest of the effort to the later solvers.
    Guarantee: none beyond the start. Cost: a sweep takes about six passes over the network, and a cooling hundreds.
    """

    # A stiff, cold cooling mends the set that it starts from. A soft, hot one melts it, and so needs more sweeps.
    coolings: tuple[Cooling, ...] = (
        MILD,
        Cooling(stiffness=11, heat=0.1),
        HOT,
        Cooling(stiffness=1.1, heat=0.26),
    )
    favourites: int = 2  # the first batch of coolings uses only this many of the best
    trial_share: float = 0.2  # of the effort, for all the trials
    shortest_trial: int = 25  # sweeps; a shorter trial would tell nothing, so there are then none
    longest_cooling: int = 20_000  # sweeps; past this, a fresh cooling gains more than a slower one
    ample_sweeps: int = 2000  # with more than these in all, a batch has four coolings in place of two;
    hopeless_excess: float = 0.02  # with fewer, coolings do not pay if the best trial ends this much above the start
    last_share: float = 0.2  # of the effort; with less left, a further batch would be too short to gain anything

    def supports(self, problem: Problem) -> bool:
        return problem.is_target_set

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        orders = Orders(problem)
        sweeps = effort.work / orders.sweep_work

        def cool(seeds: Ids, coolings: Sequence[Cooling], share: float) -> list[Ids]:
            return effort.run([partial(cooling.run, orders, seeds) for cooling in coolings], share)

        best = start
        ranked = list(self.coolings)
        if self.trial_share * sweeps / len(ranked) >= self.shortest_trial:
            trials = cool(best.nodes, ranked, min(self.trial_share, self.longest_cooling / sweeps))
            ranked = [ranked[at] for at in np.argsort([len(seeds) for seeds in trials], kind="stable")]
            best = problem.with_cheapest(best, trials)
            if min(map(len, trials)) > start.value * (1 + self.hopeless_excess) and sweeps < self.ample_sweeps:
                return best

        batch = effort.task_count(4 if sweeps > self.ample_sweeps else 2)
        coolings = self._in_turn(ranked, batch)
        while effort.left > self.last_share and not effort.is_over and not problem.is_settled(best):
            found = cool(best.nodes, list(islice(coolings, batch)), batch * self.longest_cooling / sweeps)
            best = problem.with_cheapest(best, found)
        return best

    def _in_turn(self, ranked: list[Cooling], batch: int) -> Iterator[Cooling]:
        """Return the coolings in an endless order: the favourites for the first batch, and then all in rotation."""
        favourites, others = ranked[: self.favourites], ranked[self.favourites :]
        return chain(islice(cycle(favourites), batch), cycle(others + favourites))


class Orders:
    """What all the coolings of one problem share."""

    def __init__(self, problem: Problem) -> None:
        graph = problem.graph
        self.problem = problem
        self._needs = problem.residual.open_needs()
        self._links = graph.links
        self.mean_degree = max(graph.arc_count, 1) / len(graph)
        self.sweep_work = self.work_of_sweep(graph)
        # A node that is beyond help is a seed wherever it stands, so any deficit costs it in full.
        self._per_weight = np.where(problem.residual.are_beyond_help, math.inf, graph.neighbours_per_weight)

    @staticmethod
    def work_of_sweep(graph: Graph) -> int:
        """Return the work that it takes to move every node once."""
        links = graph.arc_count * (2 if graph.directed else 1)
        return _LINK_WORK * (links + _NODE_LINKS * len(graph)) + _SWEEP_CALLS * CALL_WORK

    def shortfalls(self, deficits: Int64s, most: int) -> Int64s:
        """Convert each node's missing support to a number of missing neighbours, capped at `most`."""
        neighbours = np.multiply(deficits, self._per_weight, out=np.zeros(len(deficits)), where=deficits > 0)
        return np.minimum(np.ceil(neighbours), most).astype(np.int64)

    def mover(self, effort: Effort) -> Mover:
        return Mover(self._links, self._needs, self._per_weight, effort.stop.flag)

    def places_for(self, seeds: Ids) -> Ids:
        """Return each node's place in an order whose seeds are this target set, or a part of it."""
        return spread_out(self.order_of_believing(seeds))

    def order_of_believing(self, seeds: Ids) -> Int64s:
        """Return each node's place in the order in which these seeds convince them, from 1, or 0 if they never do."""
        closure, stamps = self.problem.oracle.scorer(seeds), np.empty(len(self._needs), np.int64)
        assert isinstance(closure, Closure)
        closure.copy_stamps(stamps)
        return stamps


def spread_out(keys: Array) -> Ids:
    """Return evenly spaced places in the order of these keys. Moves crowd the places, so this is done often."""
    places = np.empty(len(keys), np.int32)
    places[np.argsort(keys, kind="stable")] = (np.arange(len(keys)) + 0.5) * (PLACES / max(len(keys), 1))
    return places
