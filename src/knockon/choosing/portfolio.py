"""Which solvers and bounds run. This is the one place that says so.

Each stage of PORTFOLIO that supports the problem runs in turn, from the best solution so far, until that meets its
bound. Each is logged at the level INFO, with a StageReport as the log record's attribute `stage`.
"""

import logging
import time
from dataclasses import dataclass, replace

from knockon._data.arrays import Ids
from knockon.choosing.bounds.counting import EdgeCount, SureBelievers, SureSeeds
from knockon.choosing.bounds.covering import DeadlineRows
from knockon.choosing.bounds.disjoint_forts import DisjointForts
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.factory import with_exact_oracle
from knockon.choosing.problem import Bound, Problem, Solution, Solver
from knockon.choosing.solvers.containment import Containment
from knockon.choosing.solvers.cutting_planes import CuttingPlanes
from knockon.choosing.solvers.degree import EnoughByDegree, TopDegrees
from knockon.choosing.solvers.exchange import Exchange
from knockon.choosing.solvers.exhaustive import CheaperSets, EveryChoice, ForcedChoice
from knockon.choosing.solvers.greedy import LazyGreedy
from knockon.choosing.solvers.maximin import Maximin, WidestFirst
from knockon.choosing.solvers.order_annealing import OrderAnnealing
from knockon.choosing.solvers.partial_order_annealing import PartialOrderAnnealing
from knockon.choosing.solvers.partition_annealing import PartitionAnnealing
from knockon.choosing.solvers.putting_back import PuttingBack
from knockon.choosing.solvers.quota_annealing import QuotaAnnealing
from knockon.choosing.solvers.reductions import AmongBelievers, Kernelization
from knockon.choosing.solvers.reseeding import GreedyStarts, Reseeding
from knockon.choosing.solvers.reverse_greedy import Pruning, Trimming
from knockon.choosing.solvers.row_weighting import RowWeighting
from knockon.choosing.solvers.ruin_and_recreate import RuinAndRecreate
from knockon.choosing.solvers.sample_average import SampleAverageApproximation
from knockon.choosing.solvers.successive_halving import SuccessiveHalving
from knockon.choosing.solvers.swap_annealing import SwapAnnealing
from knockon.choosing.unsearched import at_once
from knockon.errors import InputError
from knockon.networks.graph import NOBODY

_log = logging.getLogger("knockon.choosing")


@dataclass(frozen=True)
class Stage:
    """A solver with its claim on the effort. What it does not spend goes to the later stages.

    The stages with a `weight` share what is left in that proportion. One with a `share` may take that share of what is
    left, and one with neither is quick. After one that `is_final`, only the quick ones still run.
    """

    solver: Solver
    weight: float = 0
    share: float = 0
    is_final: bool = False
    is_extra: bool = False  # its work comes on top of a fixed effort, since only on a huge network is there much of it

    @property
    def name(self) -> str:
        method = self.solver.bound if isinstance(self.solver, Bounding) else self.solver
        return type(method).__name__


@dataclass(frozen=True)
class Bounding:
    """A bound, in the form of a solver."""

    bound: Bound

    def supports(self, problem: Problem) -> bool:
        return self.bound.supports(problem)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        return problem.bounded(start, self.bound(problem, effort))


@dataclass(frozen=True)
class StageReport:
    """What a stage did. `work` is in edges, and the gains are by how much the value and the bound improved."""

    name: str
    work: float
    seconds: float
    gain: float
    bound_gain: float


def solve(problem: Problem, effort: Effort, hint: Ids = NOBODY) -> Solution:
    """Run each stage that supports the problem, and return the best solution.

    Under a budget, the `hint` is some nodes that it may pay to start from.
    """
    problem = with_exact_oracle(problem)
    if effort.is_out_of_time:
        return at_once(problem, hint)
    stages = [stage for stage in PORTFOLIO if stage.solver.supports(problem)]
    best = replace(problem.unsolved(), nodes=hint)
    while stages and not (best.exists and (problem.is_settled(best) or effort.is_out_of_time)):
        stage, *stages = stages
        part = effort.part(effort.left * _share_of_the_rest(stage, stages))
        if stage.is_extra:
            part.whole = None
        found = stage.solver(problem, best, part)
        _report(stage, part, problem.objective.sign, best, found)
        was_replaced = problem.is_random and best.exists and found.nodes is not best.nodes
        best = replace(found, earlier=(best.nodes, *best.earlier)) if was_replaced else found
        if stage.is_final:
            stages = [later for later in stages if not (later.weight or later.share or later.is_final)]
    if not best.exists:
        raise InputError(f"no solver found a choice; model: {problem.model.title}")
    return best


def _share_of_the_rest(stage: Stage, later: list[Stage]) -> float:
    """Return the share of the remaining effort that a stage may take, given the stages still to come."""
    if stage.is_final:
        return 1
    if stage.weight:
        return stage.weight / (stage.weight + sum(other.weight for other in later))
    return stage.share


def _report(stage: Stage, part: Effort, sign: int, before: Solution, after: Solution) -> None:
    """Log what a stage spent, and by how much it improved the value and the bound."""
    gain = sign * (after.value - before.value) if after.exists else 0
    bound_gain = sign * (before.bound - after.bound)
    report = StageReport(stage.name, part.spent, time.monotonic() - part.start, gain, bound_gain)
    figures = report.work, report.seconds, after.value, gain, after.bound
    line = "%s did %.3g work in %.3f s; value %g (gain %g), bound %g"
    _log.info(line, stage.name, *figures, extra={"stage": report})


PORTFOLIO = [
    # Quick answers, and reductions to a smaller or a simpler problem, on which this list runs again.
    Stage(ForcedChoice(), share=1),
    Stage(EnoughByDegree()),
    Stage(Bounding(SureSeeds())),
    Stage(Kernelization(solve), is_final=True),
    Stage(AmongBelievers(solve), is_final=True),
    Stage(WidestFirst(solve), share=0.3),
    Stage(SampleAverageApproximation(solve), weight=10),
    # Starts, with the bounds that may show one of them to be the best.
    Stage(TopDegrees()),
    Stage(Bounding(EdgeCount())),
    Stage(Bounding(SureBelievers())),
    Stage(EveryChoice()),
    Stage(CheaperSets()),
    Stage(GreedyStarts(), share=0.5, is_extra=True),
    Stage(Bounding(DisjointForts()), weight=7),
    Stage(RowWeighting(), weight=150, is_final=True),
    Stage(PuttingBack(), share=0.12),
    Stage(Containment(), weight=25),
    Stage(Trimming(solve), weight=28),
    Stage(Pruning(), weight=3),
    Stage(Reseeding(), weight=20),
    # Improvers. The proofs come before the long ones, since each needs only a fair solution to start from.
    Stage(Bounding(DeadlineRows()), share=0.1),
    Stage(Bounding(DeadlineRows(is_for_proof=True)), share=0.4),
    Stage(CuttingPlanes(), share=0.55),
    Stage(PartialOrderAnnealing(), weight=110),
    Stage(LazyGreedy(), weight=8),
    Stage(LazyGreedy(is_for_samples=True), weight=70),  # each pick costs a pass over the sample
    Stage(Exchange(), weight=90),
    Stage(PartitionAnnealing(), weight=900),
    Stage(OrderAnnealing(), weight=90),
    Stage(Reseeding(), weight=6),
    Stage(SwapAnnealing(), weight=22),
    Stage(RuinAndRecreate(), weight=16),
    Stage(Maximin(), share=0.63),
    Stage(QuotaAnnealing(), share=1),
    Stage(SuccessiveHalving(), weight=5),
    Stage(CheaperSets()),
]
