"""How often the test, the intervals and the check of `fit` are right, and what it costs.

Run with `make bench-fitting DATA=folder`. The folder holds networks/, with the files named below. The cascades are made
period by period, with none of knockon's code.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import numpy as np
import scipy.sparse

import knockon
from benchmarks.harness import beside, calls_in_turn, duration, print_header, print_row
from knockon._data.facade import record_of

TRIALS = 100
PERIODS = 20
NEVER = np.inf
# For each network, a chance at each recovery with which some cascades take off and some die out.
CHANCES = {
    "facebook_combined.txt": {0: 0.01, 0.3: 0.015, 1: 0.05},
    "ca-GrQc.txt": {0: 0.03, 0.3: 0.06, 1: 0.15},
    "jazz.net": {0: 0.01, 0.3: 0.015, 1: 0.05},
}


@dataclass
class Town:
    """A network for knockon, beside the matrix of who influences whom in the same order of nodes."""

    network: knockon.Network
    influences: scipy.sparse.csr_array

    @classmethod
    def read(cls, path: Path) -> "Town":
        graph = record_of(knockon.read_network(path)).graph
        return cls.of(np.column_stack([graph.outgoing.owners, graph.outgoing.neighbours]), len(graph))

    @classmethod
    def of(cls, pairs: np.ndarray, nodes: int) -> "Town":
        pairs = np.unique(np.sort(pairs[pairs[:, 0] != pairs[:, 1]]), axis=0)
        matrix = scipy.sparse.csr_array((np.ones(len(pairs)), tuple(pairs.T)), (nodes, nodes))
        return cls(knockon.Network.from_edges(pairs, nodes=np.arange(nodes)), matrix + matrix.T)

    def cascade(
        self,
        rng: np.random.Generator,
        seeds: int,
        periods: int,
        probability: float,
        recovery: float,
        outside: float = 0,
    ) -> np.ndarray:
        """Return each node's period under "sir", from random seeds in period 0."""
        times = self._seeded(rng, seeds)
        is_spreading = times == 0
        for period in range(1, periods + 1):
            holding_out = (1 - outside) * (1 - probability) ** (self.influences @ is_spreading)
            is_new = (times == NEVER) & (rng.random(len(times)) >= holding_out)
            times[is_new] = period
            is_spreading = is_new | (is_spreading & (rng.random(len(times)) >= recovery))
            if not outside and not is_spreading.any():
                break
        return times

    def complex_cascade(self, rng: np.random.Generator, seeds: int, periods: int) -> np.ndarray:
        """Return each node's period if it takes two neighbours to convince it."""
        times = self._seeded(rng, seeds)
        for period in range(1, periods + 1):
            times[(times == NEVER) & (self.influences @ (times < period) >= 2)] = period
        return times

    def _seeded(self, rng: np.random.Generator, seeds: int) -> np.ndarray:
        times = np.full(len(self.network), NEVER)
        times[rng.choice(len(times), seeds, replace=False)] = 0
        return times

    def fit(self, times: np.ndarray, **options: object) -> knockon.Fit:
        return knockon.fit(self.network, times, never=[""], **options)


def sizeable(cascades: Iterator[np.ndarray]) -> list[np.ndarray]:
    """Take the first cascades with at least 50 nodes over at least 5 periods."""
    kept = (times for times in cascades if (times < NEVER).sum() >= 50 and times[times < NEVER].max() >= 4)
    return list(islice(kept, TRIALS))


def share(flags: list[bool]) -> str:
    return f"{np.mean(flags):.0%}"


def covers(fitted: knockon.Fit, probability: float, recovery: float) -> list[bool]:
    """Tell whether the intervals hold these two rates. Without a row, recovery is said to be 0."""
    lows, highs = ([*fitted.to_dict()[end], 0][1:3] for end in ("low", "high"))
    return [low <= rate <= high for low, rate, high in zip(lows, (probability, recovery), highs, strict=True)]


def single_cascades(folder: Path) -> None:
    print_header("Network", "Data", "The test rejects", "The check objects", "Covers probability, or is called rough")
    rng = np.random.default_rng(1)

    def report(name: str, town: Town, kind: str, cascades: list[np.ndarray], *rates: float) -> None:
        verdicts = []
        for number, times in enumerate(cascades):
            fitted = town.fit(times, until=PERIODS, shuffles=199, rng=number)
            verdicts.append([fitted.p_value <= 0.05, bool(fitted.misfits)])
            if rates:
                verdicts[-1].append(covers(fitted, *rates)[0] or "rough" in fitted.summary())
        print_row(name, kind, *map(share, np.transpose(verdicts)), *[""] * (not rates))

    for name in ("facebook_combined.txt", "ca-GrQc.txt"):
        town = Town.read(folder / name)
        for recovery, chance in CHANCES[name].items():
            cascades = sizeable(town.cascade(rng, 1, PERIODS, chance, recovery) for _ in count())
            report(name, town, f"recovery {recovery}", cascades, chance, recovery)
        alone = [town.cascade(rng, 10, PERIODS, 0, 0, outside=0.01) for _ in range(4 * TRIALS)]
        report(name, town, "no peer effect", alone, 0, 0)
        report(name, town, "two neighbours needed", sizeable(town.complex_cascade(rng, 20, PERIODS) for _ in count()))


def many_cascades(folder: Path) -> None:
    print_header(
        "Recovery", "Error in mean reach", "Within 10%", "Covers probability", "Covers recovery", "The check objects"
    )
    town, rng = Town.read(folder / "jazz.net"), np.random.default_rng(2)

    def reach(**model: object) -> float:
        return knockon.simulate(town.network, random_seeds=1, rounds=PERIODS, runs=20_000, rng=1, **model).mean

    for recovery, chance in CHANCES["jazz.net"].items():
        true_reach = reach(model="sir", probability=chance, recovery=recovery)
        errors, covered, objections = [], [], []
        for number in range(TRIALS):
            times = np.array([town.cascade(rng, 1, PERIODS, chance, recovery) for _ in range(200)])
            runs, nodes = np.nonzero(times < NEVER)
            events = {"run": runs, "node": nodes, "round": times[runs, nodes]}
            fitted = knockon.fit(town.network, events=events, until=PERIODS, shuffles=0, rng=number)
            errors.append(abs(reach(**fitted.options) / true_reach - 1))
            covered.append(covers(fitted, chance, recovery))
            objections.append(bool(fitted.misfits))
        within = share([error <= 0.1 for error in errors])
        print_row(recovery, f"{np.mean(errors):.1%}", within, *map(share, np.transpose(covered)), share(objections))


def costs() -> None:
    print_header("Edges", "Recovery", "`fit` with its summary", "Without test or check", "`exposure`")
    for edges, recovery, chance in ((10**6, 0, 0.02), (10**6, 0.3, 0.04), (10**7, 0, 0.003)):
        rng = np.random.default_rng(3)
        town = Town.of(rng.integers(edges // 10, size=(edges, 2)), edges // 10)
        times = town.cascade(rng, 100, 100, chance, recovery, outside=0.001)
        calls = {
            "whole": lambda town=town, times=times: town.fit(times).summary(),
            "bare": lambda town=town, times=times: town.fit(times, shuffles=0),
            "exposure": lambda town=town, times=times: knockon.exposure(town.network, times, never=[""]),
        }
        seconds = calls_in_turn(calls, 1)
        whole, bare = duration(seconds["whole"]), duration(seconds["bare"])
        print_row(f"{edges:,}", recovery, whole, bare, beside(seconds["bare"], seconds["exposure"]))


def main(folder: Path) -> None:
    single_cascades(folder / "networks")
    many_cascades(folder / "networks")
    costs()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
