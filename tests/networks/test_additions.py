"""A new model and a new objective, added as CONTRIBUTING.md says, get right answers from the general solvers."""

import itertools
from dataclasses import dataclass, replace

import networkx as nx
import numpy as np
import pytest

from knockon import InputError, Network, choose_blockers, choose_seeds, compare, simulate, spread
from knockon._data.facade import record_of
from knockon.choosing.action import BLOCKING, SEEDING
from knockon.choosing.effort import Effort
from knockon.choosing.objective import Objective
from knockon.choosing.oracles.monte_carlo import MonteCarloOracle
from knockon.choosing.oracles.trials import Replayer
from knockon.choosing.portfolio import solve
from knockon.choosing.problem import Problem
from knockon.networks.models.base import ScriptedModel
from knockon.networks.models.registry import MODELS, make_model

STARS = nx.disjoint_union_all([nx.star_graph(leaves) for leaves in (3, 30, 6, 20, 2, 12)])
HUBS = [0, 4, 35, 42, 63, 66]
GOSSIP = {"model": "gossip", "rng": 1, "effort": 0.3}


@dataclass(frozen=True)
class Gossip(ScriptedModel):
    """Each believer tells a random half of its neighbours. It can only be run forwards."""

    description = "gossip"

    def cascade(self, seeds, is_open, rng):
        lists, rounds, queue = self.graph.outgoing, {}, sorted(seeds)
        for node in queue:
            neighbours = lists.neighbours[lists.of(node)].tolist()
            for other in rng.sample(neighbours, (len(neighbours) + 1) // 2):
                if is_open[other] and other not in rounds:
                    rounds[other] = rounds.get(node, 0) + 1
                    queue.append(other)
        return rounds


@pytest.fixture
def gossip(monkeypatch):
    monkeypatch.setitem(MODELS, "gossip", Gossip)


def test_a_model_that_only_runs_forwards_is_simulated(gossip):
    assert simulate(STARS, [4], model="gossip", runs=20).mean == 16
    assert simulate(STARS, [5], model="gossip", rounds=1, runs=20).mean == 2
    with pytest.raises(InputError, match="the gossip model does not take it"):
        simulate(STARS, [4], model="gossip", probability=0.5)


def test_it_can_be_planned_for(gossip):
    chosen = choose_seeds(STARS, 3, rounds=1, **GOSSIP)
    assert (list(chosen), chosen.ranked().to_dict()["gain"]) == ([4, 42, 66], [16, 11, 7])
    assert list(choose_seeds(STARS, reach=27, rounds=1, **GOSSIP)) == [4, 42]
    assert list(choose_blockers(STARS, [1, 5, 43], 2, **GOSSIP)) == [4, 42]
    assert compare(STARS, 2, runs=5, rounds=1, **GOSSIP).to_dict()["mean"][:2] == [16, 27]


def test_a_script_cannot_reach_outside_the_network(gossip, monkeypatch):
    monkeypatch.setattr(Gossip, "cascade", lambda *_: {10**6: 1})
    with pytest.raises(ValueError, match="node 1000000"):
        simulate(STARS, [4], model="gossip")


@pytest.mark.parametrize("action", [SEEDING, BLOCKING])
def test_monte_carlo_keeps_the_score_that_fresh_runs_give(action):
    rng = np.random.default_rng(1)
    model = make_model(record_of(Network.from_networkx(STARS)), {"model": "independent", "probability": 0.6})
    problem = replace(
        Problem.plain(model, Profit(), action), seeds=np.int32([1, 5]), values=rng.integers(0, 5, len(STARS))
    )
    scorer, chosen = MonteCarloOracle(problem, 20, 7).scorer(np.int32([4])), {4}
    for node in rng.choice([*HUBS, 7, 8], 30).tolist():
        expected = scorer.score + scorer.change_of(node)
        scorer.toggle(node)
        chosen ^= {node}
        reach = Replayer(problem, 7).values(np.int32(list(chosen)), range(20)).sum()
        assert scorer.score == expected == action.sign * reach


class Profit(Objective):
    """The reach, less five times the cost."""

    def value(self, cost, reach):
        return reach - 5 * cost

    def are_worth_adding(self, gains, costs):
        return gains > 5 * costs

    def plain_bound(self, least_reach, most_reach):
        return most_reach

    def superlative(self, has_costs):
        return "highest profit"

    def bound_in_words(self, bound, has_costs):
        return f"no choice gains more than {bound}"


@pytest.mark.parametrize(
    "model", [{"count": 1}, {"model": "independent", "probability": 1}, {"model": "sir", "probability": 1}]
)
def test_a_new_objective_is_solved_under_any_model(model):
    choices = [some for size in range(7) for some in itertools.combinations(HUBS, size)]
    best = max(spread(STARS, some, count=1).reached - 5 * len(some) for some in choices)
    problem = Problem.plain(make_model(record_of(Network.from_networkx(STARS)), model), Profit())
    with Effort(multiple=0.1).searching("", problem.graph) as effort:
        found = solve(problem, effort)
    assert (found.value, len(found.nodes)) == (best, 4)
