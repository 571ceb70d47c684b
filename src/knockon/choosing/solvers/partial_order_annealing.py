"""Seeds that reach a part of the network, by annealing an order that nodes may leave.

order_annealing.py explains orders.
A node that is out gives no support and needs none. A spring holds the value of those who are in near an aim, so the
order settles on the communities that are cheapest to win. Swaps seldom find those, since a community only tips once
many of its seeds are in place. For a budget, the aim is steered so that the order's cost comes to the budget.
"""

from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._kernels.search.ordering import OUT
from knockon.choosing.effort import Effort
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.selection import Selection
from knockon.choosing.solvers.order_annealing import HOT, MILD, Cooling, Orders, spread_out
from knockon.choosing.solvers.reseeding import Passes
from knockon.networks.graph import NOBODY


@dataclass(frozen=True)
class Try:
    """The tuning of one annealing.

    Under a budget, its first aim is `boldness` times what the budget would reach at the starting seeds' rate.
    """

    cooling: Cooling
    boldness: float


_WARM = Cooling(stiffness=2.2, heat=0.2)


@dataclass(frozen=True)
class PartialOrderAnnealing:
    """Anneals in rounds that first explore and then refine.

    Exploring starts from an order of everyone, of which the dearest part leaves. Refining starts from the best.

    Guarantee: none beyond the start. Cost: as OrderAnnealing.
    """

    exploring: tuple[Try, ...] = (Try(HOT, 0.8), Try(_WARM, 0.5), Try(MILD, 0.8), Try(HOT, 1.2))
    refining: tuple[Try, ...] = (Try(_WARM, 1.3), Try(MILD, 1.1))
    exploring_share: float = 0.55  # of each round
    spring: float = 75  # the log of the odds of leaving, for a mean node, if there is twice the aim
    steering: float = 0.3  # the share by which the aim moves in a step, for each budget that the cost is off,
    most_steering: float = 0.06  # up to this
    first_steering: float = 0.1  # the share of a try from which it does
    highest_aim: float = 1.3  # times the value that there is, which keeps everyone in
    end: float = 0.9  # the share at which moving ends; the rest fits the seeds to the budget or the target
    passes: int = 20  # of reordering the set that reaches everyone
    fewest_sweeps: int = 60  # in all; with fewer, it does not start
    last_share: float = 0.2  # of the effort; with less left, a further round would be too short to gain anything
    longest_round: int = 12_000  # sweeps

    def supports(self, problem: Problem) -> bool:
        return problem.is_seeding_by_fixed_rule and problem.has_free_choice and not problem.must_reach_all

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        if effort.work < self.fewest_sweeps * Orders.work_of_sweep(problem.graph):
            return start
        passes = Passes(problem, Effort(seconds=effort.seconds, stop=effort.stop))
        full = passes.completed(NOBODY, own_weight=0)
        if full is None:
            return start
        full = passes.reordered(full, self.passes)
        orders = Orders(problem)

        def batch(tries: tuple[Try, ...], seeds: Ids, share: float, best: Solution) -> Solution:
            chosen = islice(cycle(tries), max(len(tries), effort.task_count(0)))
            for selection in effort.run([partial(self._run, orders, seeds, one) for one in chosen], share):
                best = selection.offered_to(best)
            return best

        round_share = min(1, self.longest_round * orders.sweep_work / effort.work)
        best = start
        while effort.left > self.last_share and not problem.is_settled(best):
            best = batch(self.exploring, full, round_share * self.exploring_share, best)
            best = batch(self.refining, best.nodes, round_share * (1 - self.exploring_share), best)
        return best

    def _run(self, orders: Orders, seeds: Ids, one: Try, effort: Effort) -> Selection:
        """Anneal the order in which these seeds convince nodes, and fit its seeds to the budget or target."""
        problem = orders.problem
        nodes, has_budget = len(problem.graph), not problem.has_target
        values = problem.values * (nodes / problem.total_value)  # so that the mean is 1
        stamps = orders.order_of_believing(seeds)
        is_in = stamps > 0
        if has_budget:
            aim = values[is_in].sum() * min(one.boldness * problem.budget / max(len(seeds), 1), self.highest_aim)
        else:
            aim = nodes * problem.target / problem.total_value
        places = _places(stamps, is_in)
        mover, deficits = orders.mover(effort), np.zeros(nodes, np.int64)
        while effort.used < self.end:
            progress = effort.used / self.end
            costs = one.cooling.costs(orders, progress)
            mover.allow_out(values, values[is_in].sum() - aim, self.spring / max(aim, 1))
            mover.sweep(places, deficits, one.cooling.odds(orders, progress), 1, effort.next_key())
            effort.spend(orders.sweep_work)
            is_in = places != OUT
            places = _places(places, is_in)
            if has_budget and progress > self.first_steering:
                cost = costs[orders.shortfalls(deficits, len(costs) - 1)[is_in]].sum()
                aim = min(aim * self._steered(cost / problem.budget), nodes * self.highest_aim)
        return _fitted(problem, (deficits > 0) & is_in, effort)

    def _steered(self, spent: float) -> float:
        """Return the factor by which to change the aimed reach, if this share of the budget is `spent`."""
        return 1 + float(np.clip(self.steering * (1 - spent), -self.most_steering, self.most_steering))


def _places(keys: Array, is_in: Array) -> Ids:
    """Return evenly spaced places, in the order of the keys, for the nodes that are in. The others get OUT."""
    places = np.full(len(keys), OUT, np.int32)
    places[is_in] = spread_out(keys[is_in])
    return places


def _fitted(problem: Problem, is_seed: Array, effort: Effort) -> Selection:
    """Select the marked seeds, then drop and add some until they just fit the budget or meet the target."""
    seeds = problem.by_degree[is_seed[problem.by_degree]][::-1].copy()
    selection = Selection(problem, seeds, effort)
    selection.drop_needless(seeds, until=(1 + effort.used) / 2)
    selection.drop_least_useful()
    selection.add_best()
    return selection
