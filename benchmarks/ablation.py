"""What each solver gains: the search with it, beside the search in which the others get its effort.

Run with `make bench-ablation DATA=folder`; it takes 20 minutes. The folder holds networks/, with the files named below.
As a module it takes words after the folder, and then runs only the problems whose row has all of them.
"""

import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path
from unittest.mock import patch

import numpy as np

import knockon
from benchmarks.harness import print_header, print_row
from knockon.choosing import portfolio
from knockon.choosing.portfolio import StageReport

RNGS = (1, 2, 3)
EFFORT = 0.3
DRAWN = "normal(0.5,0.2)"
# `cost` stands for whole fees from 1 to 9, and `top` for that many seeds against which to block.
PROBLEMS = [
    ("football.txt", {"effort": 8}),
    ("jazz.net", {}),
    ("facebook_combined.txt", {}),
    ("ca-GrQc.txt", {}),
    ("ca-GrQc.txt", {"cost": True}),
    ("football.txt", {"cost": True}),
    ("ca-GrQc.txt", {"rounds": 1}),
    ("facebook_combined.txt", {"rounds": 5}),
    ("ca-GrQc.txt", {"reach": "10%", "rounds": 2}),
    ("ca-GrQc.txt", {"reach": "50%"}),
    ("facebook_combined.txt", {"reach": "80%", "cost": True}),
    ("ca-GrQc.txt", {"budget": 600}),
    ("facebook_combined.txt", {"budget": 220}),
    ("Email-Enron.txt.gz", {"budget": 2000, "effort": 1}),
    ("ca-GrQc.txt", {"budget": 100, "rounds": 3}),
    ("facebook_combined.txt", {"budget": 1200, "cost": True}),
    ("ca-GrQc.txt", {"budget": 400, "cost": True}),
    ("facebook_combined.txt", {"top": 100, "budget": 20, "threshold": "1/3"}),
    ("ca-GrQc.txt", {"top": 100, "budget": 100, "threshold": "1/3", "cost": True}),
    ("ca-GrQc.txt", {"top": 20, "budget": 20, "model": "independent"}),
    ("Email-Enron.txt.gz", {"budget": 1000, "model": "independent", "probability": 0.1}),
    ("football.txt", {"budget": 10, "threshold": DRAWN}),
    ("ca-GrQc.txt", {"reach": "30%", "threshold": DRAWN}),
]
# Without one of these there would be no choice at all, or only the highest degrees.
INDISPENSABLE = {"EnoughByDegree", "Kernelization", "AmongBelievers", "SampleAverageApproximation"}


def stages_in(search: Callable[[], object]) -> list[StageReport]:
    """The stages that a search runs, from its log."""
    log, handler = logging.getLogger("knockon.choosing"), BufferingHandler(sys.maxsize)
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        search()
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
    return [record.stage for record in handler.buffer]


@contextmanager
def without(*names: str) -> Iterator[None]:
    """Take solvers out of the portfolio. The others share the effort by weight, and so get their part."""
    with patch.object(portfolio, "PORTFOLIO", [stage for stage in portfolio.PORTFOLIO if stage.name not in names]):
        yield


def outcome(network: knockon.Network, options: dict, rng: int) -> float:
    """The reach for a budget, and otherwise the cost."""
    options = {"rng": rng, "effort": EFFORT} | options
    if "cost" in options:
        options["cost"] = np.random.default_rng(0).integers(1, 10, len(network))
    if top := options.pop("top", None):
        return knockon.choose_blockers(network, network.top(top), **options).reached
    chosen = knockon.choose_seeds(network, **options)
    return chosen.reached if "budget" in options else chosen.cost


def mean_outcome(network: knockon.Network, options: dict) -> float:
    return float(np.mean([outcome(network, options, rng) for rng in RNGS]))


def main(folder: Path, words: list[str]) -> None:
    warnings.simplefilter("ignore", knockon.Notice)
    print_header("Network", "Options", "Result", "How much worse it is without each solver")
    for name, options in PROBLEMS:
        if not all(word in f"{name} {options}" for word in words):
            continue
        network = knockon.read_network(folder / "networks" / name)
        reports = stages_in(partial(outcome, network, options, RNGS[0]))
        solvers = {report.name: None for report in reports if report.work}
        whole, losses = mean_outcome(network, options), []
        sign = -1 if "budget" in options and "top" not in options else 1
        for solver in [solver for solver in solvers if solver not in INDISPENSABLE | {"DisjointForts"}]:
            with without(solver):
                losses.append(f"{solver} {sign * (mean_outcome(network, options) / whole - 1):+.1%}")
        print_row(name, options, f"{whole:.1f}", ", ".join(losses))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:]) if len(sys.argv) > 1 else sys.exit(__doc__)
