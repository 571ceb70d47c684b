"""The scorers that work on samples of live edges, against brute force."""

import random
from dataclasses import replace

import numpy as np
import pytest

from knockon import Network
from knockon._data.facade import record_of
from knockon.choosing.action import BLOCKING
from knockon.choosing.objective import LowestReach, WidestReach
from knockon.choosing.oracles.live_edge import LiveEdgeOracle
from knockon.choosing.oracles.rr_sets import MaxCoverage, RRSampler
from knockon.choosing.oracles.trials import Replayer
from knockon.choosing.problem import Problem
from knockon.networks.graph import NOBODY
from knockon.networks.models.registry import make_model
from tests.inputs import REPEATS_ARE_MEANT
from tests.networks.plans import Plan

pytestmark = REPEATS_ARE_MEANT


@pytest.mark.parametrize("deadline", [None, 2])
@pytest.mark.parametrize("model", [{"model": "independent", "probability": 0.5}, {"model": "linear"}])
@pytest.mark.parametrize("seed", range(5))
def test_dominators_give_what_blocking_would_save(seed, model, deadline):
    rng, worlds = random.Random(seed), 30
    network = Network.from_edges([rng.sample(range(25), 2) for _ in range(70)], nodes=range(25), directed=seed % 2)
    made = make_model(record_of(network), {"rounds": deadline, **model})
    values = np.array([rng.randint(0, 5) for _ in range(25)])
    problem = replace(Problem.plain(made, LowestReach(), BLOCKING), seeds=np.int32([0, 1]), values=values)
    scorer = LiveEdgeOracle(problem, seed, 10**5, worlds).scorer(NOBODY)

    def reach(blocked):
        return Replayer(problem, seed).values(np.int32(list(blocked)), range(worlds)).sum()

    blocked = set()
    for _ in range(8):
        for node in range(2, 25):
            saved = reach(blocked) - reach(blocked ^ {node})
            assert scorer.change_of(node) == saved if deadline is None else scorer.change_of(node) <= saved
        node = rng.choice([*blocked, rng.randrange(2, 25), rng.randrange(2, 25)])
        scorer.toggle(node)
        blocked ^= {node}
        assert scorer.score == -reach(blocked)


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
