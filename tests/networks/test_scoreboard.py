"""A small scoreboard with fixed random numbers, and what lets one method serve all of its cells."""

from dataclasses import dataclass
from itertools import cycle

import networkx as nx
import numpy as np
import pytest

from benchmarks.choices import scored
from benchmarks.scoreboard import baselines, cells
from benchmarks.scoreboard.models import KINDS
from knockon import Network, choose_blockers, choose_seeds, simulate
from knockon._data.facade import record_of
from knockon.choosing import portfolio
from knockon.choosing.portfolio import Stage
from knockon.networks.graph import NOBODY
from knockon.networks.models.registry import make_model
from knockon.networks.models.spellings import simplest

NETWORK = Network.from_networkx(nx.powerlaw_cluster_graph(120, 2, 0.3, seed=1))
ALL_CELLS = cells.all_cells(nodes=200)
# A cell of each kind of model, with the goals and the clocks in turn, where the model can follow that clock.
SOME_CELLS = [
    next(
        (cell for cell in ALL_CELLS if (cell.kind, cell.goal, cell.clock) == (kind, goal, clock)),
        next(cell for cell in ALL_CELLS if (cell.kind, cell.goal) == (kind, goal)),
    )
    for kind, goal, clock in zip(KINDS, cycle(cells.GOALS), cycle(cells.CLOCKS))
]


@pytest.mark.parametrize("cell", SOME_CELLS, ids=str)
def test_no_cell_loses_to_a_plain_method_or_to_another_spelling(cell, monkeypatch):
    monkeypatch.setattr(baselines, "GREEDY_POOL", 20)
    monkeypatch.setattr(baselines, "GREEDY_PICKS", 8)
    monkeypatch.setattr(cells, "SCORING_RUNS", 1500)
    monkeypatch.setattr(cells, "SCORING_RUNS_FROM_RANDOM_CASES", 10_000)
    row = scored(cell, with_high_effort=False, effort=0.5)
    assert not row.loses(row.best_plain, margin=0.03)
    assert not any(row.loses(other) or row.loses(row.default, ours=other) for other in row.spellings)


def test_a_model_without_cells_is_noticed(monkeypatch):
    monkeypatch.setitem(cells.MODELS, "gossip", None)
    with pytest.raises(AssertionError, match="gossip"):
        cells.all_cells(nodes=200)


@pytest.mark.parametrize(
    ("spelling", "simpler"),
    [
        (
            {"model": "sir", "probability": 0.2, "recovery": 1, "rounds": 5},
            {"model": "independent", "probability": 0.2, "rounds": 5},
        ),
        ({"model": "sir", "probability": 0.2, "rounds": 1}, {"model": "independent", "probability": 0.2, "rounds": 1}),
        ({"model": "sir", "probability": 0.2}, {"count": 1}),
        ({"model": "sir", "probability": 1, "recovery": 0.5, "rounds": 2}, {"count": 1, "rounds": 2}),
        ({"model": "independent", "probability": 1, "rounds": 2}, {"count": 1, "rounds": 2}),
        ({"threshold": "uniform(0,1)"}, {"model": "linear"}),
        ({"threshold": "beta(1,1)", "rounds": 2}, {"model": "linear", "rounds": 2}),
        ({"threshold": "normal(0.4,0)"}, {"threshold": 0.4}),
    ],
    ids=str,
)
def test_two_spellings_of_a_model_get_the_same_choice(spelling, simpler):
    def choices(model):
        options = {"effort": 0.02, "rng": 1, **model}
        return list(choose_seeds(NETWORK, 4, **options)), list(
            choose_blockers(NETWORK, budget=5, random_seeds=2, **options)
        )

    assert choices(spelling) == choices(simpler)
    one, other = (simulate(NETWORK, random_seeds=3, runs=4000, rng=1, **model) for model in (spelling, simpler))
    assert one.mean == pytest.approx(other.mean, rel=0.06)


@pytest.mark.parametrize(
    "model",
    [
        {"model": "sir", "probability": 0.2, "recovery": 0.9},
        {"model": "sir", "probability": 0.2, "rounds": 3},
        {"model": "sir", "probability": 1, "rounds": 1, "outside": 0.1},
        {"model": "sir", "probability": 0},
        {"threshold": "uniform(0,0.9)"},
        {"count": "uniform(0,1.5)"},
    ],
    ids=str,
)
def test_a_model_that_is_only_alike_stays_as_it_is(model):
    made = make_model(record_of(NETWORK), model)
    assert simplest(made) is made


@dataclass(frozen=True)
class BestAlone:
    """A toy solver that needs only gains: it takes the nodes that would gain most by themselves."""

    def supports(self, problem):
        return problem.can_be_scored

    def __call__(self, problem, start, effort):
        scorer = problem.oracle.scorer(NOBODY)
        gains = np.array([scorer.change_of(node) for node in problem.candidates])
        return problem.improved(start, problem.fitted(problem.candidates[np.argsort(-gains, kind="stable")]))


@pytest.mark.filterwarnings("ignore::knockon.Notice")
@pytest.mark.parametrize(
    ("model", "has_times"),
    [
        ({"count": 1}, False),
        ({"count": 1}, True),
        ({"threshold": "uniform(0,0.6)"}, False),
        ({"threshold": "uniform(0,0.6)"}, True),
        ({"model": "linear"}, False),
        ({"model": "independent", "probability": 0.9}, False),
        ({"model": "sir", "probability": 0.8, "recovery": 0.1, "rounds": 30}, False),
        ({"model": "sir", "probability": 0.9, "recovery": 0.01}, True),
    ],
    ids=str,
)
def test_a_solver_that_needs_only_gains_serves_both_actions_under_every_model(monkeypatch, model, has_times):
    """The head of a long chain has a low degree, so only gains tell it from the hub of a small star."""
    edges = [*((node, node + 1) for node in range(20)), *((21, leaf) for leaf in range(22, 25))]
    network = Network.from_edges(edges, directed=True, time=range(1, len(edges) + 1) if has_times else None)
    sampling = [stage for stage in portfolio.PORTFOLIO if stage.name == "SampleAverageApproximation"]
    monkeypatch.setattr(portfolio, "PORTFOLIO", [*sampling, Stage(BestAlone())])
    assert list(choose_seeds(network, 1, rng=1, **model)) in ([0], [1])
    assert list(choose_blockers(network, [0], 1, rng=1, **model)) == [1]
