"""The cells: every kind of model with every goal and every clock, in a sample of the other conditions."""

import random
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

import knockon
from benchmarks.scoreboard import models
from benchmarks.scoreboard.networks import CONTACT_ROUNDS, SHAPES, made_up
from knockon.choosing.objective import Objective
from knockon.networks.models.registry import MODELS

# Each goal with the name of its objective.
GOALS = {
    "budget": "WidestReach",
    "share": "Cheapest",
    "fair": "FairestReach",
    "known cases": "LowestReach",
    "random cases": "LowestReach",
}
CLOCKS = ("no deadline", "deadline", "times")
# The model's strength is set so that the cases, or else 1% of the nodes with the highest degrees, reach this share.
REGIMES = {"below": 0.03, "near": 0.15, "above": 0.55}
SIZES = ("small", "large")
EXTRAS = ("", "", "costs", "candidates")

DEADLINE = 4
BUDGET_SHARES = {"small": 0.007, "large": 0.05}  # of the nodes; blockers get twice these
REACHES = {"small": 0.2, "large": 0.6}
SCORING_RUNS = 4000
SCORING_RUNS_FROM_RANDOM_CASES = 30_000
SCORING_RNG = 987


@dataclass(frozen=True)
class Cell:
    kind: str
    goal: str
    clock: str
    regime: str
    size: str
    shape: str
    extra: str
    nodes: int

    def __str__(self):
        parts = self.kind, self.goal, self.clock, self.regime, self.size, self.shape, self.extra
        return ", ".join(filter(None, parts))

    @property
    def made_up(self):
        return made_up(self.shape, self.nodes, self.clock == "times")

    @property
    def is_blocking(self):
        return GOALS[self.goal] == "LowestReach"

    @property
    def is_lower_better(self):
        return self.goal not in ("budget", "fair")

    @cached_property
    def model(self):
        """The model's keywords, at the strength that comes nearest to the regime."""
        weak, strong = 0.0, 1.0
        for _ in range(8):
            middle = (weak + strong) / 2
            weak, strong = (weak, middle) if self._share_at(middle) >= REGIMES[self.regime] else (middle, strong)
        # Thresholds jump from a few believers to nearly all, and only "above" should land beyond the jump.
        has_jumped = self.regime != "above" and self._share_at(strong) > REGIMES["above"]
        return self._model_at(weak if has_jumped else strong)

    def _share_at(self, strength):
        network = self.made_up.network
        start = self.start if self.is_blocking else {"seeds": network.top(max(len(network) // 100, 2))}
        chances, _ = self._outcome(start | self._model_at(strength), runs=200, rng=1)
        return chances.mean()

    def _model_at(self, strength):
        keywords = models.KINDS[self.kind].keywords(strength)
        if self.clock == "deadline":
            return keywords | {"rounds": DEADLINE}
        if "outside" in keywords:
            return keywords | {"rounds": CONTACT_ROUNDS}
        return keywords | {"rounds": models.SI_ROUNDS} if self.kind == "si" and self.clock != "times" else keywords

    @property
    def spellings(self):
        """Other keywords for the same model. Along times, only those with a threshold are the same."""
        deadline = {"rounds": DEADLINE} if self.clock == "deadline" else {}
        others = models.KINDS[self.kind].spellings(self.model)
        return [other | deadline for other in others if self.clock != "times" or "model" not in other]

    @cached_property
    def start(self):
        """The keywords that say who believes at first, where blockers are chosen."""
        count = len(self.made_up.graph)
        if self.goal == "known cases":
            return {"seeds": np.random.default_rng(3).choice(count, max(count // 100, 2), replace=False).tolist()}
        needs_company = models.KINDS[self.kind].model == "threshold"
        return {"random_seeds": max(count // 100, 2) if needs_company and self.size == "large" else 1}

    @cached_property
    def candidates(self):
        nodes = np.arange(len(self.made_up.graph))
        if self.extra == "candidates":
            nodes = nodes[np.random.default_rng(4).random(len(nodes)) < 0.75]
        return np.setdiff1d(nodes, self.start.get("seeds", []) if self.is_blocking else []).tolist()

    @cached_property
    def costs(self):
        fees = self.made_up.fees
        return fees if self.extra == "costs" else np.ones_like(fees)

    @property
    def budget(self):
        count = BUDGET_SHARES[self.size] * len(self.made_up.graph) * (2 if self.is_blocking else 1)
        return max(2, round(count * (3 if self.extra == "costs" else 1)))

    @property
    def target(self):
        return round(REACHES[self.size] * len(self.made_up.graph))

    def choose(self, model, **effort):
        """Return knockon's answer."""
        options = model | effort | {"jobs": 1}
        options |= {"costs": {"cost": self.costs}, "candidates": {"candidates": self.candidates}}.get(self.extra, {})
        network = self.made_up.network
        if self.is_blocking:
            return list(knockon.choose_blockers(network, budget=self.budget, **self.start, **options))
        if self.goal == "share":
            return list(knockon.choose_seeds(network, reach=self.target, **options))
        fair = {"fair": self.made_up.groups} if self.goal == "fair" else {}
        return list(knockon.choose_seeds(network, self.budget, **fair, **options))

    def outcome(self, chosen, runs, rng):
        """Return each node's chance of believing with these nodes chosen, and the standard error of the reach."""
        start = self.start | {"blocked": chosen} if self.is_blocking else {"seeds": chosen}
        return self._outcome(start | self.model, runs, rng)

    def _outcome(self, keywords, runs, rng):
        if self.kind in ("threshold", "count") and "seeds" in keywords:
            return (knockon.spread(self.made_up.network, **keywords).rounds >= 0).astype(float), 0.0
        result = knockon.simulate(self.made_up.network, runs=runs, rng=rng, jobs=1, **keywords)
        sizes, counts = map(np.array, result.sizes().to_dict().values())
        return result.probabilities, (np.average((sizes - result.mean) ** 2, weights=counts) / runs) ** 0.5

    def group_shares(self, chances):
        groups = self.made_up.groups
        return np.bincount(groups, chances) / np.bincount(groups)

    def score(self, chosen):
        """Return a choice's reach, cost or least share on fresh runs, with its standard error."""
        runs = SCORING_RUNS_FROM_RANDOM_CASES if self.goal == "random cases" else SCORING_RUNS
        chances, error = self.outcome(chosen, runs, SCORING_RNG)
        reach, cost = float(chances.sum()), int(self.costs[chosen].sum())
        if self.goal == "share":
            return (cost if reach + 3 * error >= self.target else np.inf), 0.0
        assert cost <= self.budget
        if self.goal == "fair":
            least = 100 * float(self.group_shares(chances).min())
            return least, 2 * least * error / max(reach, 1)  # a group varies more than the whole does
        return reach, error


def all_cells(nodes, samples=1):
    """Return that many cells for each kind of model, goal and clock."""
    assert not (missing := models.left_out() | _objectives(Objective) - set(GOALS.values())), f"no cell has {missing}"
    rng, cells = random.Random(1), []
    for _, kind, goal, clock in product(range(samples), models.KINDS, GOALS, CLOCKS):
        conditions = [rng.choice(list(options)) for options in (REGIMES, SIZES, SHAPES, EXTRAS)]
        if clock != "times" or MODELS[models.KINDS[kind].model].follows_times:
            cells.append(Cell(kind, goal, clock, *conditions, nodes))
    return cells


def _objectives(base):
    ours = [kind for kind in base.__subclasses__() if kind.__module__.startswith("knockon")]
    return {name for kind in ours for name in (kind.__name__, *_objectives(kind))}
