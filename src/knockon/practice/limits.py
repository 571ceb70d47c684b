"""The statements' limits, and the tightest that judges are known to set."""

from typing import NamedTuple

MAX_PAIRS = 1_000_000
MAX_CASES = 20
FRAMINGS = ("eof", "zero", "count")
EVERY_FRAMING = "all"  # asks for them in turn


class Limits(NamedTuple):
    """A problem's largest size, the noun that the size counts, and the tightest judge's time and memory."""

    size: int
    unit: str
    seconds: float
    megabytes: int | None


LIMITS = {
    "rumor": Limits(200_000, "people", 10, 1024),
    "slowdown": Limits(100_000, "pastures", 1, 64),
    "knockout": Limits(256, "players", 1, None),
}


def is_possible_size(problem: str, size: int) -> bool:
    """Tell whether an input can have this size. Only knockout has a rule: its players number a power of two."""
    return problem != "knockout" or size.bit_count() == 1
