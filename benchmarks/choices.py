"""The scoreboard: every model with every goal, scored on fresh runs beside plain methods. The worst cells come first.

Run with `make bench-choices`; it takes about 20 minutes on two cores. `python -m benchmarks.choices --help` shows how
to run a part of it.
"""

import argparse
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

import knockon
from benchmarks.harness import duration, print_header, print_row
from benchmarks.scoreboard.baselines import plain_choices
from benchmarks.scoreboard.cells import Cell, all_cells

NODES = 1500
HIGH_EFFORT = 10
HIGH_EFFORT_EVERY = 3  # cells, since it takes ten times as long
NEAR = 0.05  # how much worse than at the high effort the default may be
NOISE_ERRORS = 3  # a difference within this many standard errors is noise,
NOISE_SHARE = 0.01  # and so is one within this share


@dataclass(frozen=True)
class Entry:
    """One way of choosing, with the score of its choice and the CPU time that it took."""

    name: str
    score: float
    error: float
    seconds: float = 0


@dataclass(frozen=True)
class Row:
    cell: Cell
    default: Entry
    plain: list[Entry]
    high_effort: Entry | None
    spellings: list[Entry]

    def lag(self, other, ours=None):
        """Return how many times worse the default is than another entry, or 1 if they are the same."""
        scores = (ours or self.default).score, other.score
        worse, better = scores if self.cell.is_lower_better else scores[::-1]
        return 1 if worse == better else worse / max(better, 1e-9)

    def loses(self, other, ours=None, margin=NOISE_SHARE):
        """Tell whether the default is worse than another entry by more than the margin, and beyond noise."""
        ours = ours or self.default
        noise = NOISE_ERRORS * (ours.error**2 + other.error**2) ** 0.5
        return self.lag(other, ours) > 1 + margin and abs(ours.score - other.score) > noise

    @property
    def best_plain(self):
        return max(self.plain, key=self.lag)


def searched(cell, name, model, effort):
    start = time.process_time()
    chosen = cell.choose(model, effort=effort, rng=1)
    seconds = time.process_time() - start
    return Entry(name, *cell.score(chosen), seconds)


def plain_entries(cell):
    return [Entry(name, *cell.score(chosen)) for name, chosen in plain_choices(cell).items()]


def scored(cell, with_high_effort, effort=1):
    with warnings.catch_warnings(action="ignore", category=knockon.Notice):
        default = searched(cell, "default", cell.model, effort)
        high = searched(cell, "high effort", cell.model, HIGH_EFFORT * effort) if with_high_effort else None
        spellings = [searched(cell, str(model), model, effort) for model in cell.spellings]
        return Row(cell, default, plain_entries(cell), high, spellings)


def shown(entry):
    return "" if entry is None else f"{entry.score:.4g} in {duration(entry.seconds)}"


def print_rows(rows):
    print_header("Cell", "Default", "Best plain method", "Times worse", f"Effort {HIGH_EFFORT}", "Other spellings")
    for row in sorted(rows, key=lambda row: -row.lag(row.best_plain)):
        plain = row.best_plain
        lag = f"{row.lag(plain):.2f}" + (" **loses**" if row.loses(plain) else "")
        spellings = "; ".join(map(shown, row.spellings))
        print_row(
            row.cell, shown(row.default), f"{plain.name} {plain.score:.4g}", lag, shown(row.high_effort), spellings
        )

    tried_harder = [row for row in rows if row.high_effort]
    near = sum(not row.loses(row.high_effort, margin=NEAR) for row in tried_harder)
    pairs = [(row, other) for row in rows for other in row.spellings]
    unlike = sum(row.loses(other) or row.loses(row.default, ours=other) for row, other in pairs)
    print(f"\n{sum(row.loses(row.best_plain) for row in rows)} of {len(rows)} cells lose to a plain method.")
    print(f"{near} of {len(tried_harder)} are within {NEAR:.0%} of effort {HIGH_EFFORT}.")
    print(f"{unlike} of {len(pairs)} other spellings give a better or a worse answer.")
    print(f"The default searches took {sum(row.default.seconds for row in rows):.0f} s of CPU time.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the cells whose names have all of these")
    parser.add_argument("--nodes", type=int, default=NODES, help="the size of the networks")
    parser.add_argument("--samples", type=int, default=1, help="cells for each model, goal and clock")
    parser.add_argument("--quick", action="store_true", help=f"leave out effort {HIGH_EFFORT}")
    options = parser.parse_args()
    cells = [cell for cell in all_cells(options.nodes, options.samples) if all(map(str(cell).count, options.words))]
    # The cells come three clocks at a time, so the step must shift to give every clock its turn.
    high = [not options.quick and (at + at // 3) % HIGH_EFFORT_EVERY == 0 for at in range(len(cells))]
    with ProcessPoolExecutor() as pool:
        print_rows(list(pool.map(scored, cells, high)))


if __name__ == "__main__":
    main()
