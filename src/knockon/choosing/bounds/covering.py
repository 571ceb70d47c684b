"""The least that seeds cost if they meet the rows of a cover."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from knockon._data.arrays import Ids
from knockon.choosing.cover import Cover, CoverCore, rows_for, whole_bound
from knockon.choosing.effort import CALL_WORK, Effort
from knockon.choosing.problem import Problem

_MOST_STEPS = 1000  # after which the linear bound has all but stopped rising
_STEP_WORK = 4  # for each member of a row
_DUAL_PACE = 0.3  # of the weights against the amounts, for each unit of a typical cost
_PROGRAM_WORK = 12_000  # for each member of a row; with less, HiGHS would overrun or get nowhere


@dataclass(frozen=True)
class DeadlineRows:
    """A lower bound on the cost of reaching everyone by a deadline, where that is not exactly a covering problem.

    The rows then ask too little, so their bound is true but lower.
    """

    is_for_proof: bool = False  # whether it serves only the problems that want a proof, or only the others
    building_share: float = 0.2  # of the effort, for the rows and again for reducing them

    def supports(self, problem: Problem) -> bool:
        has_deadline = problem.must_reach_all and problem.model.deadline is not None
        return has_deadline and problem.wants_proof == self.is_for_proof

    def __call__(self, problem: Problem, effort: Effort) -> float:
        return effort.run([partial(self._bound, problem)])[0]

    def _bound(self, problem: Problem, effort: Effort) -> float:
        """Build and reduce the covering rows, and return a lower bound on the cost of meeting them."""
        roots = np.argsort(problem.graph.in_degrees, kind="stable").astype(np.int32)  # short rows say most
        rows, _ = rows_for(problem.fixed_model, roots, effort.part(self.building_share))
        core = CoverCore.of(problem, rows, effort.part(self.building_share))
        bound = linear_bound(core, effort)
        if suits_a_program(core.cover, effort.work):
            bound = max(bound, integer_bound(core, None, effort)[0])
        return problem.cost_of(core.sure) + bound


def linear_bound(core: CoverCore, effort: Effort) -> int:
    """Return a lower bound on a cover's cost that is near the linear program's.

    It takes the primal-dual steps of Pock and Chambolle (ICCV 2011). A step is linear in the rows' members, so it suits
    covers that are too large for HiGHS.
    """
    cover, costs, nodes = core.cover, core.costs, len(core.nodes)
    if not nodes:
        return 0
    pace = _DUAL_PACE * np.median(costs)
    amount_steps = 1 / (pace * cover.loads(1 / cover.needs, nodes))
    weight_steps = pace / (cover.supplies(np.ones(nodes)) * cover.needs)
    amounts, weights = np.zeros(nodes), np.zeros(len(cover))
    for _ in range(_MOST_STEPS):
        if effort.is_over:
            break
        before, amounts = amounts, np.clip(amounts + amount_steps * (cover.loads(weights, nodes) - costs), 0, 1)
        weights = np.maximum(weights + weight_steps * (cover.needs - cover.supplies(2 * amounts - before)), 0)
        effort.spend(_STEP_WORK * cover.size + 10 * CALL_WORK)
    return whole_bound(cover.dual_bound(weights, costs))


def suits_a_program(cover: Cover, work: float) -> bool:
    """Tell whether this much work is enough for HiGHS to get anywhere on the cover as an integer program."""
    return 0 < _PROGRAM_WORK * cover.size <= work


def integer_bound(core: CoverCore, start: Ids | None, effort: Effort) -> tuple[int, Ids]:
    """Solve a cover as an integer program, and return a lower bound on its cost and the best nodes found.

    Those nodes meet the rows only within HiGHS's tolerances, so the caller must check them.
    """
    from knockon.choosing.bounds.program import Program  # HiGHS takes a while to load

    everyone = np.arange(len(core.nodes), dtype=np.int32)
    program = Program(core.costs, everyone, int(core.costs[everyone if start is None else start].sum()), effort)
    program.add(core.cover)
    return program.solve_outright(start), everyone[program.amounts > 1 / 2]
