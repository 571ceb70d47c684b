"""Slowdown, cow by cow."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from knockon._data.facade import record_of
from knockon._language import tr
from knockon._support.messages import MOST_NAMES, counted, joined, page, phrased
from knockon.contest.numbers import ContestNumbers
from knockon.contest.problems import asked_index
from knockon.contest.slowdown import Slowdown
from knockon.trees.walking import Walk, walk

_MOST_COWS = 30  # past this, a summary tells of only the first few
_FIRST_COWS = 5
_PATH_END = 8  # the pastures shown at each end of a long path


class SlowdownStory:
    """Explains a slowdown input in words or as a picture: all of it, or the one cow that `why` asks about."""

    def __init__(self, numbers: ContestNumbers, why: str | None) -> None:
        given = Slowdown(numbers)
        self._parents = np.asarray(given.parents)[1:]  # from pasture 1 on
        self._destinations = np.asarray(given.destinations)
        self._asked = None if why is None else asked_index(why, tr("cow"), len(self._destinations))

    def picture(self) -> Walk:
        """Return the walk to draw. Each pasture's name includes its cow, so that its number is not taken for hers."""
        names = np.arange(len(self._parents) + 1).astype(str).astype(object)
        with_cow = tr("{} (cow {})")
        for cow, pasture in enumerate(self._destinations, 1):
            names[pasture] = with_cow.format(names[pasture], cow)
        parents = np.where(self._parents > 0, names[self._parents], None)
        return walk({"node": names[1:], "parent": parents}, names[self._destinations])

    def text(self) -> str:
        if self._asked is not None:
            return page([self._cow(self._asked)])
        if len(self._destinations) <= _MOST_COWS:
            return page(self._every_cow())
        return page(self._summary())

    @cached_property
    def _walk(self) -> Walk:
        """Count the earlier cows that each one passes, on a tree whose node p - 1 is pasture p."""
        pastures = range(1, len(self._parents) + 1)
        return walk({"node": pastures, "parent": self._parents}, self._destinations)

    def _every_cow(self) -> Iterator[str]:
        yield from map(self._cow, range(len(self._destinations)))
        yield tr("Answer, one to a line: {}", " ".join(map(str, self._walk.totals)))

    def _summary(self) -> Iterator[str]:
        """Yield the short story for a large input: the first cows, the total, and the cow who slows down most."""
        totals = self._walk.totals
        yield from map(self._cow, range(_FIRST_COWS))
        yield "..."
        yield tr("In all, {:,} cows slow down {}. The most is this:", len(totals), counted(int(totals.sum()), "time"))
        yield self._cow(int(totals.argmax()))
        yield tr("To ask about one cow, pass {}.", phrased(in_python="why=", on_command_line="--why ") + tr("COW"))

    def _cow(self, cow: int) -> str:
        """Say in a sentence where a cow walks, and which cows she passes. `cow` counts from 0."""
        farm = record_of(self._walk).tree.forest
        path = [node + 1 for node in farm.path(self._destinations[cow] - 1)]
        total = int(self._walk.totals[cow])
        if not total:
            return tr("Cow {} {} and passes nobody.", cow + 1, _route(path))
        met = self._cows_met(cow, path)[:MOST_NAMES]
        others = [tr("cow {} in pasture {}", other + 1, self._destinations[other]) for other in met]
        times = counted(total, "time")
        return tr("Cow {} {} and slows down {}, for {}.", cow + 1, _route(path), times, joined(others, total))

    def _cows_met(self, cow: int, path: list[int]) -> list[int]:
        """Return the earlier cows on this cow's path, in the order in which she meets them."""
        depth_of = {pasture: depth for depth, pasture in enumerate(path)}
        met = np.flatnonzero(np.isin(self._destinations[:cow], path)).tolist()
        return sorted(met, key=lambda other: depth_of[self._destinations[other]])


def _route(path: list[int]) -> str:
    """Describe a path of pastures in words, leaving out the middle of a long one."""
    if len(path) == 1:
        return tr("stays in pasture 1")
    steps = path if len(path) <= MOST_NAMES else [*path[:_PATH_END], "...", *path[-_PATH_END:]]
    return tr("walks {}", " -> ".join(map(str, steps)))
