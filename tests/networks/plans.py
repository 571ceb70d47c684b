"""Random plans on small networks, and the value of any choice in one, by brute force."""

import itertools
import random
from fractions import Fraction
from functools import cache

import numpy as np
from scipy import stats

from knockon import Network
from tests.inputs import arcs_of
from tests.oracles import by_live_edges, by_needs, coin_worlds, round_by_round, shares, threshold_worlds


class Plan:
    """`keywords` are for knockon. A random model gets few edges, since every world is listed."""

    def __init__(self, seed, model, blocking=False):
        self.rng = rng = random.Random(f"{seed} {model} {blocking}")
        self.nodes = nodes = range(rng.randint(6, 12) if model == "fixed" else rng.randint(5, 7))
        directed = rng.random() < 0.5
        count = rng.randint(len(nodes), 3 * len(nodes)) if model == "fixed" else 8 if directed else 4
        edges = [(*rng.sample(nodes, 2), rng.choice([1, 2, 3])) for _ in range(count)]
        self.network = Network.from_edges(edges, nodes=nodes, directed=directed, weight=rng.random() < 0.4)
        self.blocking = blocking
        self.seeds = rng.sample(nodes, 2 if blocking else rng.choice([0, 0, 1]))
        self.keywords = {"rounds": rng.choice([None, None, 1, 2])}
        self._cascades = self._worlds(model, arcs_of(self.network))

        allowed = self._maybe("candidates", [node < 3 or rng.random() < 0.6 for node in nodes], True)
        self.candidates = [node for node in nodes if allowed[node] and node not in self.seeds]
        self.costs = self._maybe("cost", [Fraction(rng.choice([0, 2, 3, 4, 7, 9]), 2) for _ in nodes], 1)
        self.values = self._maybe("value", [1] + [rng.choice([0, 1, 2, 5]) for _ in nodes[1:]], 1)
        self.value = cache(self._value)

    def _maybe(self, keyword, by_node, otherwise):
        if self.rng.random() < 0.5:
            return [otherwise] * len(by_node)
        self.keywords[keyword] = dict(enumerate(by_node))
        return by_node

    def _worlds(self, model, arcs):
        """(probability, a function from seeds and blocked nodes to rounds) for each."""
        nodes = self.nodes
        if model == "fixed":
            self.keywords["threshold"] = share = self.rng.choice([Fraction(1, 3), Fraction(1, 2), Fraction(3, 4)])
            return [
                (
                    1,
                    lambda seeds, blocked: round_by_round(
                        nodes, arcs, seeds, lambda _, got, total: got >= share * total, blocked
                    ),
                )
            ]
        if model == "independent":
            self.keywords["model"] = model
            return [
                (chance, lambda *who, live=live: by_live_edges(live, *who))
                for chance, live in coin_worlds(shares(arcs))
            ]
        self.keywords |= {"model": model} if model == "linear" else {"threshold": "normal(0.5,0.3)"}
        cdf = float if model == "linear" else stats.norm(0.5, 0.3).cdf
        worlds = threshold_worlds(nodes, arcs, lambda amount, total: cdf(float(amount / total)))
        return [(chance, lambda *who, needs=needs: by_needs(nodes, arcs, needs, *who)) for chance, needs in worlds]

    def _value(self, chosen):
        who = (self.seeds, chosen) if self.blocking else ([*self.seeds, *chosen], [])
        last = self.keywords["rounds"] or np.inf
        return sum(
            float(chance) * sum(self.values[node] for node, since in cascade(*who).items() if since <= last)
            for chance, cascade in self._cascades
        )

    def cost(self, chosen):
        return sum(self.costs[node] for node in chosen)

    def choices(self):
        sizes = range(len(self.candidates) + 1)
        return [some for size in sizes for some in itertools.combinations(self.candidates, size)]

    def best_within(self, budget):
        return (min if self.blocking else max)(self.value(some) for some in self.choices() if self.cost(some) <= budget)

    def cheapest_for(self, target):
        return next(self.cost(some) for some in sorted(self.choices(), key=self.cost) if self.value(some) >= target)
