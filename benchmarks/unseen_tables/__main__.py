"""Count how many made-up tables knockon reads, asks about and misreads."""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from ..harness import print_header, print_row
from .outcomes import CRASHED, MISREAD, NOT_OFFERED, OFFERED, READ, outcome
from .tables import make_table


def show(seed: int) -> None:
    """Print a table's first lines and its answer's columns."""
    table = make_table(seed)
    lines = table.file.content.decode(table.file.encoding).splitlines()
    print(f"Seed {seed}: {table.kind}, {len(lines)} lines in {table.file.encoding}", *lines[:10], sep="\n")
    print(
        f"Source {table.columns('A')}, target {table.columns('B')}, nobody {table.nobody!r}: {len(table.edges)} edges"
    )


def count(seeds: range) -> None:
    """Print the outcomes in total and by kind, and then the first seeds that went wrong."""
    kinds, outcomes = {}, {}
    with TemporaryDirectory() as folder:
        for seed in seeds:
            table = make_table(seed)
            kinds[seed], outcomes[seed] = table.kind, outcome(table, Path(folder))
    print_header("Kind", "Tables", "Read", "Asked", "Asked, right reading offered", "Misread", "Crashed")
    _print_counts("**All**", Counter(outcomes.values()))
    for kind in sorted(set(kinds.values())):
        _print_counts(kind, Counter(outcomes[seed] for seed in seeds if kinds[seed] == kind))
    for title, wanted in [("Misread", MISREAD), ("Asked without the right reading", NOT_OFFERED), ("Crashed", CRASHED)]:
        print(f"\n{title}, first seeds:", *[seed for seed in seeds if outcomes[seed] == wanted][:20] or ["none"])


def _print_counts(title: str, counts: Counter[str]) -> None:
    numbers = [counts[READ], counts[OFFERED] + counts[NOT_OFFERED], counts[OFFERED], counts[MISREAD], counts[CRASHED]]
    print_row(title, counts.total(), *(f"{number} ({number / counts.total():.1%})" for number in numbers))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.unseen_tables", description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=2000)
    parser.add_argument("first_seed", nargs="?", type=int, default=0)
    parser.add_argument("--show", type=int, metavar="SEED", help="print one table's first lines and its answer")
    arguments = parser.parse_args()
    if arguments.show is not None:
        show(arguments.show)
    elif arguments.count < 1:
        parser.error("count must be at least 1")
    else:
        count(range(arguments.first_seed, arguments.first_seed + arguments.count))


if __name__ == "__main__":
    main()
