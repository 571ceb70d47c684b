"""The columns that are not ends."""

from collections.abc import Callable
from datetime import UTC, datetime
from random import Random

from .labels import COUNTRIES, letters
from .shapes import Row

_PHRASES = """Re: budget|Lunch?|see notes|Meeting on Friday, 10am|thanks!|Fwd: draft report|not sure|call back later|\
invoice attached|Weekly update|we sit together|checked twice|Quick question|follow up next week"""
_CATEGORIES = {
    "tie": ["friend family work neighbour", "strong weak", "advice support"],
    "channel": ["call sms", "voice text video", "IN OUT MISSED"],
    "payment": ["TRANSFER PAYMENT DEBIT CASH_OUT", "card wire cheque"],
    "carrier": ["AA DL UA WN B6 AS NK", "LH AF BA IB TP"],
    "method": ["Two-hybrid Co-IP Affinity PCA", "physical genetic"],
    "flag": ["yes no", "TRUE FALSE", "0 1", "Y N"],
    "role": ["Director Chair Member Treasurer", "Manager Analyst Engineer Clerk Sales"],
    "sex": ["F M", "female male", "1 2", "girl boy"],
    "class": ["7A 7B 7C", "1A 1B 2A 2B 3A", "MP PC PSI BIO", "north south east west"],
    "age": [" ".join(map(str, range(18, 70)))],
    "school_age": ["11 12 13", "14 15 16 17"],
}
_CONSTANTS = {"one": ["1", "1.0"], "type": ["Undirected", "Directed"], "blank": [""], "same": ["2019", "A", "v2"]}
_VALUES: dict[str, Callable[[Random], object]] = {
    "count": lambda rng: min(int(rng.paretovariate(1.3)), 400),
    "rating": lambda rng: rng.randint(1, 5),
    "goals": lambda rng: rng.choice([0, 0, 1, 1, 1, 2, 2, 3, 4]),
    "size": lambda rng: 5 + int(rng.lognormvariate(5.5, 1)),
    "score": lambda rng: rng.randint(150, 999),
    "share": lambda rng: f"{rng.uniform(0.01, 1):.3f}",
    "money": lambda rng: f"{1 + rng.lognormvariate(5, 2):.2f}",
    "year": lambda rng: rng.randint(1995, 2023),
    "hash": lambda rng: letters(rng, 16, "0123456789abcdef"),
    "serial": lambda rng: rng.randint(10**6, 10**8),
    "place": lambda rng: rng.choice(COUNTRIES[:9]),
    "text": lambda rng: rng.choice(_PHRASES.split("|")),
    "note": lambda rng: rng.choice(_PHRASES.split("|")) if rng.random() < 0.25 else "",
}
_DATES = ["%Y-%m-%d", "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y%m%d"]
_STAMPS = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%SZ", "%m/%d/%y %H:%M:%S", "%d/%m/%Y %H:%M"]
DECIMALS = ("share", "money")


def make_column(rng: Random, role: str, rows: list[Row], clock: Random) -> list[str]:
    """Return a column's cells. A role such as "age@a" describes an end, and `clock` draws the table's times."""
    role, _, end = role.partition("@")
    if role == "counter":
        first = rng.choice([0, 1, 1, 1, 1, 1001, rng.randint(2, 90000)])
        return [str(first + index) for index in range(len(rows))]
    if role in _CONSTANTS:
        return [rng.choice(_CONSTANTS[role])] * len(rows)
    if role in ("date", "stamp", "finish", "unix", "tick"):
        return _times(rng, role, len(rows), clock)
    if end:
        values = clock.choice(_CATEGORIES[role]).split()
        return [Random(f"{role} {one if end == 'a' else others[0]}").choice(values) for one, others in rows]
    if role in _CATEGORIES:
        return rng.choices(rng.choice(_CATEGORIES[role]).split(), k=len(rows))
    return [str(_VALUES[role](rng)) for _ in rows]


def _times(rng: Random, role: str, count: int, clock: Random) -> list[str]:
    start, pattern = clock.randint(10**9, 17 * 10**8), clock.choice(_DATES if role == "date" else _STAMPS)
    span = count * {"tick": 10, "date": 40000}.get(role, 900)
    offsets = [clock.randrange(span) for _ in range(count)]
    if role == "tick" or clock.random() < 0.8:
        offsets.sort()
    if role == "tick":
        base = clock.choice([20, 31220, start])
        return [str(base + offset // 20 * 20) for offset in offsets]
    if role == "unix":
        scale = clock.choice([1, 1, 1, 1000])
        return [str((start + offset) * scale) for offset in offsets]
    moments = [start + offset + (rng.randint(60, 600) if role == "finish" else 0) for offset in offsets]
    return [datetime.fromtimestamp(moment, UTC).strftime(pattern) for moment in moments]
