"""`knockon solve` as a whole process, beside the C++ baselines. Run with `make bench`."""

import sys
from pathlib import Path

from benchmarks.harness import KNOCKON, WORK, beside, compiled, duration, in_turn, print_header, print_row, run
from knockon.practice.shapes import generated

ROWS = [
    ("rumor", "random", 200_000),
    ("rumor", "random", 2_000_000),
    ("rumor", "path", 200_000),
    ("rumor", "star", 200_000),
    *(("slowdown", shape, cows) for shape in ("random", "path", "star") for cows in (100_000, 1_000_000)),
]


def input_file(problem: str, shape: str, size: int) -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "input").write_bytes(generated(problem, shape, size, rng=1).text())
    return WORK / "input"


def answer(command: list[str], path: Path) -> list[bytes]:
    run(command, path, WORK / "output")
    return (WORK / "output").read_bytes().split()


def main() -> None:
    print_header("Input", "knockon", "Peak memory", "Plain C++", "Tuned C++")
    for problem, shape, size in ROWS:
        title, path = f"{problem}, {shape}, {size:,}", input_file(problem, shape, size)
        commands = {"knockon": [KNOCKON, "solve", problem]}
        commands |= {kind: [compiled(f"{problem}_{kind}")] for kind in ("plain", "tuned")}
        ours, *theirs = (answer(command, path) for command in commands.values())
        if any(other != ours for other in theirs):
            sys.exit(f"the answers differ on {title}")
        cost, *peers = in_turn(commands, 7 if path.stat().st_size > 15e6 else 31, path).values()
        ratios = (beside(cost.seconds, peer.seconds) for peer in peers)
        print_row(title, duration(cost.seconds), f"{cost.megabytes:.0f} MB", *ratios)

    title = "knockout, 20 cases of 256 players"
    commands = {"knockon": [KNOCKON, "solve", "knockout"], "python": [sys.executable, "-c", "pass"]}
    cost, bare = in_turn(commands, 31, input_file("knockout", "full", 256)).values()
    print_header("Input", "knockon", "Peak memory", "`python -c pass`")
    print_row(title, duration(cost.seconds), f"{cost.megabytes:.0f} MB", beside(cost.seconds, bare.seconds))


if __name__ == "__main__":
    main()
