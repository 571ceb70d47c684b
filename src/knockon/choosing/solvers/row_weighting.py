"""Seeds as a covering problem, by a local search that weights the unmet rows, beside an integer program.

The search is that of NuMVC (Cai, Su, Luo and Sattar, JAIR 2013) and of Luo, Zhang, Su and Lü (PACE 2025), extended to
costs and to rows that need several members.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Event

import numpy as np

from knockon._data.arrays import Ids
from knockon._kernels.covering.weighting import Weighter
from knockon.choosing.bounds.covering import integer_bound, linear_bound, suits_a_program
from knockon.choosing.cover import Cover, CoverCore, is_cover, rows_for
from knockon.choosing.effort import SLICE, Effort
from knockon.choosing.objective import Cheapest
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.reverse_greedy import pruned
from knockon.networks.graph import NOBODY

_BATCH_WORK = 10  # for each node and each member of a row, to reduce and replay a batch


@dataclass(frozen=True)
class RowWeighting:
    """Finds seeds that meet the rows of a covering problem, and a bound on their cost.

    If the rows are too long to hold them all, it takes a batch, and then the rows of the nodes still unreached.

    Guarantee: a true bound, and the optimum if the program finishes. Cost: for each swap, the rows of the two nodes.
    """

    building_share: float = 0.1  # of the effort, that a batch of rows may take, and again its reduction
    batch_share: float = 0.1  # for solving, while rows may be missing
    first_share: float = 0.15  # of that, before the integer program joins in,
    first_passes: int = 5000  # unless this many passes over the core are less
    proof_weight: int = 3  # of the program against a search, if a proof is wanted
    tasks: int = 2  # side by side

    def supports(self, problem: Problem) -> bool:
        return problem.must_reach_all and is_cover(problem.fixed_model)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        model, nodes = problem.fixed_model, len(problem.graph)
        random = np.random.default_rng(effort.next_key())
        best, batches, roots = start, [], np.arange(nodes, dtype=np.int32)
        while not effort.is_over and not problem.is_settled(best):
            roots = roots if model.deadline == 1 else random.permutation(roots)
            rows, has_all = rows_for(model, roots, effort.part(self.building_share))
            batches.append(rows)
            core = CoverCore.of(problem, Cover.joined(batches), effort.part(self.building_share))
            is_last = has_all and len(roots) in (0, nodes)
            chosen, bound = self._solve(problem, core, effort.part(1 if is_last else self.batch_share))
            effort.spend(_BATCH_WORK * (nodes + sum(batch.size for batch in batches)))
            seeds = np.append(core.sure, core.nodes[chosen])
            roots = np.flatnonzero(model.spread(np.append(problem.seeds, seeds)).rounds < 0).astype(np.int32)
            if len(roots) or not problem.costs[seeds].all():
                seeds = self._mended(problem, seeds, effort)
            best = problem.bounded(problem.with_cheapest(best, [seeds]), problem.cost_of(core.sure) + bound)
            if is_last:
                break
        return best

    def _solve(self, problem: Problem, core: CoverCore, effort: Effort) -> tuple[Ids, int]:
        """Return the cheapest cover of the core that was found, and a lower bound on the cost of any."""
        if not len(core.nodes):
            return NOBODY, 0
        assert isinstance(problem.objective, Cheapest)
        enough, proved = problem.objective.enough - problem.cost_of(core.sure), Event()
        bound = 0

        def cost(nodes: Ids) -> int:
            return int(core.costs[nodes].sum())

        def relax(effort: Effort) -> Ids:
            """Set the bound from the linear relaxation. It finds no nodes."""
            nonlocal bound
            bound = linear_bound(core, effort)
            return NOBODY

        def prove(effort: Effort) -> Ids:
            """Raise the bound by the integer program. Return its nodes if they are a cover, and else `first`."""
            nonlocal bound
            least, nodes = integer_bound(core, first, effort)
            bound = max(bound, least)
            is_taken = np.isin(np.arange(len(core.nodes)), nodes)
            if len(core.cover.narrowed(is_taken, ~is_taken)):
                return first
            if cost(nodes) <= bound:
                proved.set()
            return nodes

        first_share = min(self.first_share, self.tasks * self.first_passes * core.cover.size / effort.work)
        tasks: list[Callable[[Effort], Ids]] = [partial(_search, core, NOBODY, enough, proved), relax]
        first: Ids = effort.run(tasks, first_share)[0]
        goal = max(bound, enough)
        if cost(first) <= goal:
            return first, bound
        tasks = [partial(_search, core, first, goal, proved)] * effort.task_count(self.tasks)
        sizes = [1] * len(tasks)
        weight = self.proof_weight if problem.wants_proof else 1
        if suits_a_program(core.cover, effort.work * weight / (len(tasks) - 1 + weight)):
            # It comes first, so that its seeds win a tie with those of a search that it cut short.
            searches = max(len(tasks) - 1, 1)
            tasks, sizes = [prove, *tasks[:searches]], [weight, *sizes[:searches]]
        found = effort.run(tasks, effort.left, sizes)
        if proved.is_set():  # how far the searches got by then depends on timing, which must not reach later batches
            effort.spend(max(effort.work - effort.spent, 0))
        return min(found, key=cost), bound

    def _mended(self, problem: Problem, seeds: Ids, effort: Effort) -> Ids:
        """Add seeds until everyone is reached, since rows may have been missing, and drop the needless ones."""
        order = problem.followed_by_others(seeds)
        seeds = order[: problem.oracle.scorer(NOBODY).fill(order, problem.oracle.score_for(problem.target))]
        return pruned(problem, seeds, Effort(self.building_share * effort.work, stop=effort.stop))


def _search(core: CoverCore, start: Ids, goal: int, proved: Event, effort: Effort) -> Ids:
    """Return the cheapest cover that the local search finds from `start`.

    It stops once one costs at most the `goal`, the effort ends, or another thread has `proved` its own the best.
    """
    cover, is_best = core.cover, np.zeros(len(core.nodes), np.uint8)
    weighter = Weighter(cover.rows, cover.columns(len(core.nodes)), cover.needs, core.costs, is_best, effort.next_key())
    weighter.begin(start)
    goal = max(goal, int(core.costs.min()))  # no cover is empty
    while weighter.record > goal and not effort.is_over and not proved.is_set():
        weighter.search(goal, int(min(SLICE, effort.work)) + 1)
        effort.spend(weighter.take_work())
    return np.flatnonzero(is_best).astype(np.int32)
