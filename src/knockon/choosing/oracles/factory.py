"""The best oracle for a model and an action. A larger sample is truer, and leaves less effort for searching."""

import numpy as np

from knockon.choosing.action import BLOCKING, SEEDING
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.clusters import ClusterSample, Exposures, UndirectedEdges
from knockon.choosing.oracles.margins import MarginSample
from knockon.choosing.oracles.monte_carlo import MonteCarloOracle
from knockon.choosing.oracles.opim import Opim
from knockon.choosing.oracles.outbreaks import OutbreakSample
from knockon.choosing.oracles.sample import Sample
from knockon.choosing.oracles.threshold import ThresholdOracle
from knockon.choosing.oracles.trials import Replayer
from knockon.choosing.oracles.worlds import WorldSampling
from knockon.choosing.problem import Problem
from knockon.networks.models.base import Model
from knockon.networks.models.spellings import as_simple_contagion

_PASSES = 200  # over the whole sample, that the effort should allow
_MARGIN_PASSES = 500  # the same where a few passes give every gain
_MOST_PASS_WORK = 30_000_000  # for one of those, so that it never keeps Ctrl-C waiting
_LOOKS = 4  # at every candidate, that the effort should allow where each takes a pass of its own
_MANY_CASES = 4  # with fewer random ones, most runs are tiny, and it takes more of them than could be stored
_PILOT_CASES = 300  # random ones, in the runs that show how long one takes,
_PILOT_WORK = 30_000_000  # unless those could take more than this
_SHORTLIST = 80  # candidates that such a look must cover, beside two for each pick; more runs gain more than others
_FEWEST_RUNS = 8
_FEWEST_REMADE_RUNS = 4  # the same where each change makes the runs again
_MOST_RUNS = 30_000
_MOST_CELLS = 12_000_000  # nodes in all runs and rounds together, which bounds memory
_MOST_BITS = 800_000_000  # the same where a node takes one bit in a run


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
    if problem.has_fixed_rule:
        return ThresholdOracle(problem)
    if problem.action is BLOCKING and (contagion := as_simple_contagion(model)) is not None:
        return _margin_sample(problem, contagion, effort)
    if not problem.is_random:
        return MonteCarloOracle(problem, 1, key=0)
    if problem.action is SEEDING and model.offers_reverse_samples:
        if WorldSampling().suits(problem):
            return WorldSampling().sample(problem, effort.part(drawing_share / 2))
        return Opim().sample(problem, effort.part(drawing_share))
    has_many_cases = problem.random_seeds >= _MANY_CASES and model.deadline is None
    if model.offers_thresholds and (has_many_cases or not problem.random_seeds):
        layers = max(model.deadline or 1, 1)
        affordable = effort.work / model.run_work() / (_PASSES * layers)
        fitting = max(1, _MOST_CELLS // (layers * max(len(model.graph), 1)))
        return ThresholdOracle(problem, range(min(_runs(affordable), fitting)), effort.next_key())
    return MonteCarloOracle(problem, _monte_carlo_runs(problem, effort), effort.next_key())


def _margin_sample(problem: Problem, contagion: Model, effort: Effort) -> MarginSample:
    """Draw a sample for scoring blockers: of clusters where those give the true mean, and else of outbreaks."""
    work = min(effort.work / _MARGIN_PASSES, _MOST_PASS_WORK)
    if ClusterSample.is_exact_for(problem):
        edges = UndirectedEdges.of(problem.graph, contagion.edge_chances())
        return ClusterSample(problem, edges, Exposures.of(problem), work, effort.next_key())
    return OutbreakSample(problem, contagion, work, effort.next_key())


def _monte_carlo_runs(problem: Problem, effort: Effort) -> int:
    """Return how many runs a Monte Carlo oracle can afford, judging by a few pilot runs.

    The effort must allow several looks at the candidates, and a pass over the runs for each of many changes.
    """
    typical = problem.fitted(problem.by_degree)
    reaches = Replayer(problem, effort.next_key()).values(typical, range(_pilot_runs(problem))).ravel()
    believers = np.array(list(map(problem.believers_for, reaches.tolist())))
    run_works = np.array(list(map(problem.model.run_work, believers))) + len(typical)
    options = np.full(len(believers), float(len(problem.candidates)))
    if problem.action is BLOCKING:  # a blocker is weighed only where it believes, and the most promising come first
        options = believers * min(1, (_SHORTLIST + 2 * len(typical)) / max(believers.max(), 1))
    search_work = max(_LOOKS * (options * run_works).mean(), max(_PASSES, 2 * len(typical)) * run_works.mean(), 1)
    runs = int(np.clip(effort.work / search_work, _FEWEST_REMADE_RUNS, _MOST_RUNS))
    return min(runs, max(_MOST_BITS // max(len(problem.graph), 1), 1))


def _pilot_runs(problem: Problem) -> int:
    """Return how many pilot runs it takes to learn the cost of a run.

    Few random seeds need more of them, since most of their runs say nothing of the large cascades.
    """
    wanted = _PILOT_CASES // problem.random_seeds if problem.random_seeds else 0
    return max(min(wanted, int(_PILOT_WORK / problem.model.run_work())), _FEWEST_RUNS)


def _runs(affordable: float) -> int:
    return int(min(max(affordable, _FEWEST_RUNS), _MOST_RUNS))
