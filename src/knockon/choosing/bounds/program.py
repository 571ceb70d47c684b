"""The cheapest seeds that meet some rows, as a linear or an integer program for HiGHS."""

import math

import highspy
import numpy as np
from highspy.highs import HighsCallbackEvent

from knockon._data.arrays import Array, Ids, Int64s
from knockon._parallel.overdue import unless_overdue
from knockon.choosing.cover import Cover, whole_bound
from knockon.choosing.effort import CALL_WORK, Effort

_LARGEST_COST = 1e6  # larger costs are scaled down to this, beyond which HiGHS loses precision
_LARGEST_NEED = 100_000  # and larger needs to this
_ITERATION_WORK = 8  # a simplex iteration takes about as long as this many edges, for each row
_INTEGER_WORK = 3000  # and an integer program this many beside its iterations, for each member of a row
_MOST_BRANCHES = 200  # at a fixed effort, which has no clock to end a solve
_LOOK_WORK = 1000  # from one of HiGHS's looks at its limits to the next, for each member of a row
_HEURISTICS = ("rins", "rens", "root_reduced_cost", "feasibility_jump")


class Program:
    """A HiGHS model of the cheapest seeds. `amounts` is how much of a seed each node is in the last solution."""

    def __init__(self, costs: Int64s, candidates: Ids, cheapest: int, effort: Effort) -> None:
        """Make a program with a variable for each node, and no rows yet.

        No node counts as dearer than the `cheapest` known solution, since no better one could hold it.
        """
        nodes = len(costs)
        self.amounts: Array = np.zeros(nodes)
        self.is_integer = False
        self._effort = effort
        self._covers: list[Cover] = []
        self._step = max(1.0, min(costs[candidates].max(initial=0), cheapest) / _LARGEST_COST)
        self._costs = np.full(nodes, math.inf)
        self._costs[candidates] = np.minimum(costs[candidates], cheapest) / self._step
        is_candidate = self._costs < math.inf
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.silent()
        self._highs.setOptionValue("threads", 1)  # it is one task of a search
        self._highs.setOptionValue("mip_rel_gap", 0.0)
        self._highs.addVars(nodes, np.zeros(nodes), is_candidate.astype(float))
        self._highs.changeColsCost(nodes, np.arange(nodes, dtype=np.int32), np.where(is_candidate, self._costs, 0))
        for event in (self._highs.cbSimplexInterrupt, self._highs.cbMipInterrupt):
            event.subscribe(lambda event: event.interrupt(effort.is_out_of_time))

    @property
    def integer_work(self) -> int:
        """About the least that one solve as an integer program takes."""
        return _INTEGER_WORK * self._highs.getNumNz()

    def add(self, cover: Cover) -> None:
        """Add a cover's rows as constraints, scaled down to numbers that HiGHS handles well."""
        cover = cover.coarse(_LARGEST_NEED)
        least, most = cover.needs.astype(float), np.full(len(cover), math.inf)
        starts, amounts = cover.rows.offsets[:-1].astype(np.int32), cover.rows.weights.astype(float)
        self._highs.addRows(len(cover), least, most, cover.size, starts, cover.rows.neighbours, amounts)
        self._covers = [Cover.joined([*self._covers, cover])]

    def make_integer(self) -> None:
        """Require every node to be a whole seed or none from now on."""
        nodes = len(self._costs)
        self._highs.changeColsIntegrality(nodes, np.arange(nodes, dtype=np.int32), np.ones(nodes, np.uint8))
        if self._effort.seconds is None:
            self._highs.setOptionValue("mip_max_nodes", _MOST_BRANCHES)
        self.is_integer = True

    def solve_outright(self, start: Ids | None = None) -> int:
        """Solve as one integer program for as long as the effort lasts, and return a lower bound on the cost.

        HiGHS's heuristics are off, since finding good seeds is left to the caller.
        """
        highs, effort = self._highs, self._effort
        look_work = _LOOK_WORK * highs.getNumNz()

        def look(event: HighsCallbackEvent) -> None:
            effort.spend(look_work)
            event.interrupt(effort.is_over)

        self.make_integer()
        highs.cbMipInterrupt.subscribe(look)
        highs.setOptionValue("mip_heuristic_effort", 0.0)
        for name in _HEURISTICS:
            highs.setOptionValue(f"mip_heuristic_run_{name}", False)
        if start is not None:
            everyone = np.arange(len(self._costs), dtype=np.int32)
            highs.setSolution(len(everyone), everyone, np.isin(everyone, start).astype(float))
        return self.solve()

    def solve(self) -> int:
        """Solve the program, update `amounts`, and return a lower bound on the cost.

        It is true even if time ran out.
        """
        highs, effort = self._highs, self._effort
        if effort.is_out_of_time:
            return 0
        if effort.seconds is not None:
            # The clock of a linear program goes on from one solve to the next.
            on_the_clock = 0 if self.is_integer else highs.getRunTime()
            highs.setOptionValue("time_limit", max(effort.seconds * effort.left, 0) + on_the_clock)
        # HiGHS can go for seconds without a look at its limits. Its scheduler belongs to a thread, so a new thread also
        # keeps it apart from any use that the caller makes of highspy.
        if unless_overdue(highs.run, lambda: effort.is_out_of_time) in (None, highspy.HighsStatus.kError):
            effort.spend(CALL_WORK)
            return 0
        info, solution = highs.getInfo(), highs.getSolution()
        effort.spend(_ITERATION_WORK * highs.getNumRow() * max(info.simplex_iteration_count, 1))
        if solution.value_valid:
            self.amounts = np.clip(solution.col_value, 0, 1)
        if self.is_integer:
            effort.spend(self.integer_work)
            return whole_bound(self._step * info.mip_dual_bound, self._step)
        if not solution.dual_valid:
            return 0
        # From the duals, so that the bound does not rest on HiGHS's tolerances.
        bound = self._covers[0].dual_bound(np.maximum(solution.row_dual, 0), self._costs)
        return whole_bound(self._step * bound, self._step)
