"""A ranking, in a few plain sentences."""

import numpy as np

from knockon._support.messages import counted, joined
from knockon.rankings.record import RankingRecord

_MOST_LEADERS = 4  # who are named when first place is open


def sentences(ranking: RankingRecord) -> list[str]:
    """Say who comes first, and how many ranks the results make certain."""
    results = counted(sum(len(event.rows) for event in ranking.events), "result")
    if any(event.exits.any() for event in ranking.events):
        results = f"the group stage and {results} beyond it"
    certain = int(np.count_nonzero(ranking.best == ranking.worst))
    if len(ranking.events) == 1:
        players = _share(certain, len(ranking.best), "player")
        return [_first_place(ranking), f"After {results}, the exact rank is certain for {players}."]
    ranks = _share(certain, len(ranking.best), "rank")
    return [
        f"First place is settled in {_share(_settled(ranking), len(ranking.events), 'event')}.",
        f"After {results}, {ranks} in those events {'is' if certain <= 1 else 'are'} certain.",
    ]


def _first_place(ranking: RankingRecord) -> str:
    """Name the winner of a lone event, or else those who could rank first."""
    if _settled(ranking):
        return f"First place goes to {ranking.players[0]}."
    leaders = np.flatnonzero(ranking.best == 1)
    names = [ranking.players[row] for row in leaders[:_MOST_LEADERS].tolist()]
    return f"First place is open between {joined(names, len(leaders))}."


def _settled(ranking: RankingRecord) -> int:
    """Count the events in which one player alone has the official first place, or is certain to rank first."""
    sizes = np.array([len(event.ids) for event in ranking.events])
    top_rows = np.cumsum(sizes) - sizes
    is_settled = ranking.worst[top_rows] == 1
    if ranking.places is not None:
        is_settled |= np.add.reduceat(ranking.places == 1, top_rows, dtype=np.int64) == 1
    return int(np.count_nonzero(is_settled))


def _share(part: int, whole: int, noun: str) -> str:
    """Write a part of a whole in words.

    >>> _share(0, 3, "event"), _share(1, 3, "event"), _share(3, 3, "event")
    ('none of the 3 events', '1 of the 3 events', 'all 3 events')
    """
    if part == whole:
        return f"both {noun}s" if whole == 2 else f"all {counted(whole, noun)}"
    return f"{f'{part:,}' if part else 'none'} of the {counted(whole, noun)}"
