"""The scorers that work on samples of live edges, against brute force."""

from dataclasses import replace

import numpy as np
import pytest

from knockon._data.facade import record_of
from knockon.choosing.objective import WidestReach
from knockon.choosing.oracles.rr_sets import MaxCoverage, RRSampler
from knockon.choosing.problem import Problem
from knockon.networks.graph import NOBODY
from knockon.networks.models.registry import make_model
from tests.inputs import REPEATS_ARE_MEANT
from tests.networks.plans import Plan

pytestmark = REPEATS_ARE_MEANT


@pytest.mark.parametrize("strata", [1, 3, 70])
@pytest.mark.parametrize("model", ["linear", "independent"])
@pytest.mark.parametrize("seed", range(5))
def test_the_share_of_sets_met_is_the_share_reached(seed, model, strata):
    plan = Plan(seed, model)
    made = make_model(record_of(plan.network), {"model": model, "rounds": plan.keywords["rounds"]})
    problem = replace(Problem.plain(made, WidestReach()), seeds=np.int32(plan.seeds), values=np.array(plan.values))
    drawing = RRSampler(problem, seed, strata, np.int32(plan.candidates))
    pool = drawing.empty_tally()
    drawing.runner().run(0, 100_000 // strata, pool)
    cover = MaxCoverage(pool, problem.total_value)
    scorer, chosen = cover.scorer(NOBODY), set()
    for _ in range(10):
        node = plan.rng.choice(plan.candidates)
        expected = scorer.score + scorer.change_of(node)
        scorer.toggle(node)
        chosen ^= {node}
        assert scorer.score == expected
        assert cover.reach(scorer.score) == pytest.approx(plan.value(tuple(chosen)), abs=0.006 * problem.total_value)
