"""The best oracle for a model and an action. A larger sample is truer, and leaves less effort for searching."""

from knockon.choosing.action import BLOCKING, SEEDING
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.live_edge import LiveEdgeOracle
from knockon.choosing.oracles.monte_carlo import MonteCarloOracle
from knockon.choosing.oracles.opim import Opim
from knockon.choosing.oracles.sample import Sample
from knockon.choosing.oracles.threshold import ThresholdOracle
from knockon.choosing.oracles.worlds import WorldSampling
from knockon.choosing.problem import Problem

_PASSES = 200  # over the whole sample, that the effort should allow
_LIVE_PASSES = 600  # the same for live edges, where a pass finds dominators and so costs more
_PASSES_PER_BLOCKER = 8  # or this many for each, if that is more, so that a greedy choice can be finished
_LOOKS = 10  # at every candidate, that the effort should allow where each takes a pass of its own
_PILOT_RUNS = 30  # to learn how long one takes
_FEWEST_RUNS = 8
_MOST_RUNS = 30_000
_MOST_CELLS = 12_000_000  # nodes in all runs and rounds together, which bounds memory


def with_exact_oracle(problem: Problem) -> Problem:
    """Give a problem its oracle if nothing is left to chance, and one reach is all that its objective looks at."""
    if problem.is_random or problem.can_be_scored or problem.objective.looks_at_groups:
        return problem
    return problem.scored_by(oracle_for(problem, Effort()))


def oracle_for(problem: Problem, effort: Effort, drawing_share: float = 1) -> Sample:
    """Return the best oracle for a search with this effort. To draw a sample may take that share of the time.

    If nothing is left to chance, the sample is the one run that there is.
    """
    model = problem.model
    if not problem.is_random:
        return ThresholdOracle(problem) if model.offers_thresholds else MonteCarloOracle(problem, 1, key=0)
    if problem.action is SEEDING and model.offers_reverse_samples:
        if WorldSampling().suits(problem):
            return WorldSampling().sample(problem, effort.part(drawing_share / 2))
        return Opim().sample(problem, effort.part(drawing_share))
    typical = problem.fitted(problem.by_degree)
    if problem.action is BLOCKING and model.offers_worlds:
        size = int(min(effort.work / max(_LIVE_PASSES, _PASSES_PER_BLOCKER * len(typical)), _MOST_CELLS))
        return LiveEdgeOracle(problem, effort.next_key(), max(size, model.graph.size), _MOST_RUNS)
    if model.offers_thresholds and not problem.random_seeds:
        layers = max(model.deadline or 1, 1)
        affordable = effort.work / model.run_work() / (_PASSES * layers)
        fitting = max(1, _MOST_CELLS // (layers * max(len(model.graph), 1)))
        return ThresholdOracle(problem, range(min(_runs(affordable), fitting)), effort.next_key())
    pilot = MonteCarloOracle(problem, _PILOT_RUNS, effort.next_key())
    run_work = max(model.run_work(problem.believers_for(pilot.reach_of(typical))), 1)
    passes = _PASSES_PER_BLOCKER * len(typical) if pilot.has_ready_gains else _LOOKS * len(problem.candidates)
    return MonteCarloOracle(problem, _runs(effort.work / run_work / max(_PASSES, passes)), effort.next_key())


def _runs(affordable: float) -> int:
    return int(min(max(affordable, _FEWEST_RUNS), _MOST_RUNS))
