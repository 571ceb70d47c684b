"""`knockon spread` on very large files, from disk to CSV. Run with `make bench-scale`; it writes 2 GB.

`make bench-scale DATA=folder` also times a GIF. The folder holds networks/, with facebook_combined.txt.
"""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.harness import KNOCKON, WORK, duration, in_turn, print_header, print_row
from knockon.files.writers.table import write_delimited

OUTPUT_EDGES = 1_000_000  # about the most that anyone would open as a graph file


def edge_file(edges: int, prefix: str) -> Path:
    """Random edges, five per node."""
    path, rng = WORK / f"edges-{prefix}{edges}.csv", np.random.default_rng(1)
    if not path.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        ends = [pa.array(rng.integers(edges // 5, size=edges, dtype=np.int32)) for _ in range(2)]
        if prefix:
            ends = [pc.binary_join_element_wise(prefix, end.cast(pa.string()), "") for end in ends]
        with path.open("wb") as stream:
            write_delimited(pa.table(ends, ["source", "target"]), stream)
    return path


def time_outputs(folder: Path | None) -> None:
    """Time the writing of each kind of file, and the reading of the graph files that were written."""
    seeds = ["--top", str(OUTPUT_EDGES // 5 * 3 // 10)]
    spread = [KNOCKON, "spread", str(edge_file(OUTPUT_EDGES, "")), *seeds]
    commands = {
        f"{OUTPUT_EDGES:,} edges, to {kind}": [*spread, "-o", str(WORK / f"written.{kind.lower()}")]
        for kind in ("CSV", "JSON", "GEXF", "GraphML")
    }
    for kind in ("GEXF", "GraphML"):
        commands[f"That {kind}, to CSV"] = [KNOCKON, "spread", str(WORK / f"written.{kind.lower()}"), *seeds]
    if folder is not None:
        commands["facebook, to a GIF of 30 frames"] = [
            *(KNOCKON, "spread", str(folder / "networks/facebook_combined.txt")),
            *("--top", "100", "--threshold", "0.25", "--plot", str(WORK / "written.gif")),
        ]
    print_header("Job", "Time", "Peak memory")
    for name, cost in in_turn(commands, 3).items():
        print_row(name, duration(cost.seconds), f"{cost.megabytes:,.0f} MB")


def time_sizes() -> None:
    commands = {
        f"{edges:,} edges, {'text' if prefix else 'integer'} labels": [
            *(KNOCKON, "spread", str(edge_file(edges, prefix))),
            *("--top", str(edges // 5 * 3 // 10)),
        ]
        for edges, prefix in ((10_000_000, ""), (100_000_000, ""), (10_000_000, "user"))
    }
    costs = in_turn(commands, 3)
    first = next(iter(costs.values())).seconds
    print_header("File", "Time", "Against the first", "Peak memory")
    for name, cost in costs.items():
        print_row(name, duration(cost.seconds), f"{cost.seconds / first:.1f}×", f"{cost.megabytes:,.0f} MB")


def main(folder: Path | None = None) -> None:
    time_sizes()
    time_outputs(folder)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
