"""Slowdown, cow by cow."""

import numpy as np

from knockon._data.facade import record_of
from knockon._data.prose import MOST_NAMES, joined, page
from knockon._wording import counted
from knockon.contest.numbers import Numbers
from knockon.contest.slowdown import Slowdown
from knockon.stories.asking import asked_index
from knockon.trees.walking import Walk, walk

_MOST_COWS = 30


class SlowdownStory:
    def __init__(self, numbers: Numbers, why: str | None) -> None:
        given = Slowdown(numbers)
        self._destinations = np.asarray(given.destinations)
        self._walk = walk(
            {"node": range(1, len(given.parents)), "parent": np.asarray(given.parents)[1:]}, self._destinations
        )
        self._asked = None if why is None else asked_index(why, "cow", len(self._destinations))

    def picture(self) -> Walk:
        return self._walk

    def text(self) -> str:
        totals = self._walk.totals
        if self._asked is not None:
            return page([self._cow(self._asked)])
        if len(totals) <= _MOST_COWS:
            return page([*map(self._cow, range(len(totals))), f"Answer, one to a line: {' '.join(map(str, totals))}"])
        return page(
            [
                *map(self._cow, range(5)),
                "...",
                f"In all, {len(totals):,} cows slow down {counted(int(totals.sum()), 'time')}. The most is this:",
                self._cow(int(totals.argmax())),
                "To ask about one cow, pass --why COW.",
            ]
        )

    def _cow(self, cow: int) -> str:
        path = [node + 1 for node in record_of(self._walk._tree).forest.path(self._destinations[cow] - 1)]
        steps = [*path[:8], "...", *path[-8:]] if len(path) > MOST_NAMES else path
        route = f"walks {' -> '.join(map(str, steps))}" if len(path) > 1 else "stays in pasture 1"
        if not (total := int(self._walk.totals[cow])):
            return f"Cow {cow + 1} {route} and passes nobody."
        depth = dict(zip(path, range(len(path)), strict=True))
        met = sorted(
            np.flatnonzero(np.isin(self._destinations[:cow], path)), key=lambda other: depth[self._destinations[other]]
        )
        others = [f"cow {other + 1} in pasture {self._destinations[other]}" for other in met[:MOST_NAMES]]
        return f"Cow {cow + 1} {route} and slows down {counted(total, 'time')}, for {joined(others, total)}."
