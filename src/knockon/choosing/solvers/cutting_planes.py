"""A strong bound on the seeds that reach everyone, by cutting planes.

Every solution satisfies every cut, so the cheapest seeds that satisfy the cuts so far give a bound. Cuts that those
seeds break are then added, and so on: first with fractions of seeds, which is quick, and then with whole ones. Once
the whole seeds do reach everyone, they are the optimum.
"""

from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from knockon._data.arrays import Array
from knockon.choosing.bounds.cuts import Cut, Forts, PieceCuts, PieceSolver
from knockon.choosing.cover import Cover
from knockon.choosing.effort import CALL_WORK, Effort
from knockon.choosing.problem import Problem, Solution
from knockon.networks.graph import NOBODY

if TYPE_CHECKING:
    from knockon.choosing.bounds.program import Program


@dataclass(frozen=True)
class CuttingPlanes:
    """Raises the bound by solving a program and adding the cuts that its answer breaks. They are in bounds/cuts.py.

    Guarantee: a true bound, and the optimum if it finishes. Cost: a linear or an integer program in each round.
    """

    pieces: PieceCuts = field(default_factory=PieceCuts)
    fort_work: float = 4e7  # in one round,
    piece_work: float = 6e7
    round_share: float = 0.03  # unless either is more than this share of the allowance
    size_prices: tuple[float, ...] = (0.05, 0.015, 0.15)  # in turn: what a member costs a fort, beside its amount
    tolerance: float = 0.01  # a cut that is broken by less is not worth a row, and one that is kept by less is tight
    overlap: float = 3  # new cuts that a new cut's members may be in already, on average
    linear_share: float = 0.6  # of the allowance, before seeds must be whole,
    patience: int = 12  # unless the bound has not risen in this many rounds

    def supports(self, problem: Problem) -> bool:
        return problem.wants_proof

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        return effort.run([partial(self._prove, problem, start)])[0]

    def _prove(self, problem: Problem, best: Solution, effort: Effort) -> Solution:
        """Add cuts and solve again until the bound meets the best solution or the effort ends.

        Returns that solution.
        """
        from knockon.choosing.bounds.program import Program  # HiGHS takes a while to load

        program = Program(problem.costs, problem.candidates, int(best.value), effort)
        forts, solver = Forts(problem), PieceSolver(problem)
        known = [Cut(node, 1) for node in forts.lone[:, None]]
        program.add(_as_rows(known))
        record = idle_rounds = 0
        for size_price in cycle(self.size_prices):
            cuts = self._broken_cuts(program.amounts, known, forts, solver, size_price, effort)
            cuts = cuts or _stuck(problem, program)
            program.add(_as_rows(cuts))
            known += cuts
            is_stalled = effort.used > self.linear_share or idle_rounds >= self.patience
            if is_stalled and not program.is_integer and program.integer_work < effort.work:
                program.make_integer()
            elif program.is_integer and not cuts:
                break  # only a deadline keeps the seeds from everyone, and no cut knows of that
            bound = program.solve() if known else 0
            idle_rounds = 0 if bound > record else idle_rounds + 1
            record = max(record, bound)
            best = _offered(problem, problem.bounded(best, bound), program.amounts)
            effort.spend(problem.graph.size + CALL_WORK * len(known))
            if effort.is_over or problem.is_settled(best):
                break
        return best

    def _broken_cuts(
        self, amounts: Array, known: list[Cut], forts: Forts, solver: PieceSolver, size_price: float, effort: Effort
    ) -> list[Cut]:
        """Find cuts that these fractional seed `amounts` violate.

        The most violated for their size come first, and those that overlap them much are left out.
        """
        most_work = self.round_share * effort.work
        found = forts.find(amounts, self.tolerance, size_price, min(self.fort_work, most_work), effort)
        if known:
            tight = found + [cut for cut in known if cut.shortfall(amounts) > -self.tolerance]
            found += self.pieces.find(solver, tight, amounts, min(self.piece_work, most_work), effort)
        broken = [cut for cut in found if cut.shortfall(amounts) > self.tolerance]
        uses = np.zeros(len(amounts))
        chosen = []
        for cut in sorted(broken, key=lambda cut: -cut.shortfall(amounts) / len(cut.members) ** 0.5):
            if uses[cut.members].mean() < self.overlap:
                uses[cut.members] += 1
                chosen.append(cut)
        return chosen


def _as_rows(cuts: list[Cut]) -> Cover:
    """Convert cuts to the rows of a covering problem, in which each member supplies 1."""
    members = np.concatenate([NOBODY, *(cut.members for cut in cuts)])
    lengths, needs = np.array([(len(cut.members), cut.seeds) for cut in cuts]).reshape(-1, 2).T
    return Cover.of(lengths, members, np.ones(len(members)), needs)


def _seeds_in(amounts: Array) -> Array:
    """Return the nodes whose fractional amount of a seed rounds to 1."""
    return np.flatnonzero(amounts > 0.5).astype(np.int32)


def _stuck(problem: Problem, program: "Program") -> list[Cut]:
    """Return a cut that asks for a seed among those whom the program's seeds fail to convince.

    Those nodes are a fort, if a large one. The list is empty if there are none, or if seeds are still fractional.
    """
    doubters = np.flatnonzero(problem.residual.after(_seeds_in(program.amounts)).deficits > 0)
    return [Cut(doubters.astype(np.int32), 1)] if program.is_integer and len(doubters) else []


def _offered(problem: Problem, best: Solution, amounts: Array) -> Solution:
    """Round the amounts to seeds, and return those if they meet the target for less than `best`, and else `best`."""
    seeds = _seeds_in(amounts)
    return problem.with_cheapest(best, [seeds]) if problem.oracle.reach_of(seeds) >= problem.target else best
