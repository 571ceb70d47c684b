"""`choose-seeds` beside the best published sizes. Run with `make bench-seeds DATA=folder`; it takes 22 minutes.

The folder holds networks/, with the files named below. The sizes are the smallest of any method in Doerr, Krejca
and Vu, GECCO 2024 (arXiv 2404.04018).
"""

import sys
import warnings
from pathlib import Path

import knockon
from benchmarks.harness import KNOCKON, WORK, duration, print_header, print_row, run

PUBLISHED = {
    "soc-dolphins.mtx": 6,
    "football.txt": 22,
    "jazz.net": 20,
    "socfb-Brandeis99.mtx": 320,
    "facebook_combined.txt": 460,
    "ca-GrQc.txt": 889,
    "CA-HepTh.txt": 1154,
}


def search(path: Path, *flags: str) -> tuple[int, float]:
    """The size of the set that the command prints, which must reach everyone, and its time."""
    cost = run([KNOCKON, "choose-seeds", str(path), *flags], stdout=WORK / "chosen.csv")
    network, seeds = knockon.read_network(path), (WORK / "chosen.csv").read_text().split()[1:]
    if knockon.spread(network, seeds).reached < len(network):
        sys.exit(f"the seeds for {path} do not reach everyone")
    return len(seeds), cost.seconds


def main(folder: Path) -> None:
    warnings.simplefilter("ignore", knockon.Notice)
    WORK.mkdir(parents=True, exist_ok=True)
    print_header("Network", "Published", "`--seconds 60`", "Default effort", "Its time")
    for name, published in PUBLISHED.items():
        path = folder / "networks" / name
        usual, times = zip(*(search(path, "--rng", rng) for rng in "123"), strict=True)
        long = [search(path, "--rng", rng, "--seconds", "60")[0] for rng in "123"]
        print_row(name, published, ", ".join(map(str, long)), ", ".join(map(str, usual)), duration(sorted(times)[1]))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
