"""`knockon solve` as a whole process, beside the C++ baselines. Run with `make bench`."""

import random
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.harness import (
    KNOCKON,
    WORK,
    beside,
    compiled,
    duration,
    in_turn,
    print_header,
    print_row,
    run,
)
from tests import inputs


def random_rumor(people: int, rng: random.Random) -> str:
    pairs = inputs.random_pairs(rng, people, 5 * people)
    return inputs.rumor_text(people, pairs, rng.sample(range(1, people + 1), people * 3 // 10))


def tree_rumor(people: int, shape: str, rng: random.Random) -> str:
    return inputs.rumor_text(people, tree(people, shape, rng), [1])


def slowdown(cows: int, shape: str, rng: random.Random) -> str:
    return inputs.slowdown_text(tree(cows, shape, rng), rng.sample(range(1, cows + 1), cows))


def tree(size: int, shape: str, rng: random.Random) -> list[tuple[int, int]]:
    parent_of = {"random": rng.randrange, "path": lambda node: node - 1, "star": lambda node: 0}[shape]
    return inputs.shuffled_tree(rng, size, parent_of)


def knockout(rng: random.Random) -> str:
    return "".join(inputs.knockout_text(inputs.random_winners(rng, 8), range(1, 257)) for _ in range(20))


ROWS = [
    ("rumor", "random, 200,000 people, 1,000,000 pairs", partial(random_rumor, 200_000)),
    ("rumor", "random, 2,000,000 people, 10,000,000 pairs", partial(random_rumor, 2_000_000)),
    ("rumor", "path, 200,000", partial(tree_rumor, 200_000, "path")),
    ("rumor", "star, 200,000", partial(tree_rumor, 200_000, "star")),
    *(
        ("slowdown", f"{shape}, {cows:,}", partial(slowdown, cows, shape))
        for shape in ("random", "path", "star")
        for cows in (100_000, 1_000_000)
    ),
]


def input_file(title: str, make: Callable[[random.Random], str]) -> Path:
    path = WORK / ("-".join(title.replace(",", "").split()) + ".in")
    if not path.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        path.write_text(make(random.Random(1)))
    return path


def answer(command: list[str], path: Path) -> list[bytes]:
    run(command, path, WORK / "output")
    return (WORK / "output").read_bytes().split()


def main() -> None:
    print_header("Input", "knockon", "Peak memory", "Plain C++", "Tuned C++")
    for problem, shape, make in ROWS:
        title = f"{problem}, {shape}"
        path = input_file(title, make)
        commands = {"knockon": [KNOCKON, "solve", problem]}
        commands |= {kind: [compiled(f"{problem}_{kind}")] for kind in ("plain", "tuned")}
        ours, *theirs = (answer(command, path) for command in commands.values())
        if any(other != ours for other in theirs):
            sys.exit(f"the answers differ on {path}")
        cost, *peers = in_turn(commands, 7 if path.stat().st_size > 15e6 else 31, path).values()
        ratios = (beside(cost.seconds, peer.seconds) for peer in peers)
        print_row(title, duration(cost.seconds), f"{cost.megabytes:.0f} MB", *ratios)

    title = "knockout, 20 cases of 256 players"
    commands = {"knockon": [KNOCKON, "solve", "knockout"], "python": [sys.executable, "-c", "pass"]}
    cost, bare = in_turn(commands, 31, input_file(title, knockout)).values()
    print_header("Input", "knockon", "Peak memory", "`python -c pass`")
    print_row(title, duration(cost.seconds), f"{cost.megabytes:.0f} MB", beside(cost.seconds, bare.seconds))


if __name__ == "__main__":
    main()
