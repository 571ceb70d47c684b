"""Who adopted in which period, in one cascade or in many."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.diffusion.at_risk import shuffle_followers


@dataclass(frozen=True)
class Cascades:
    """Cascades on one network, which were all watched up to the period `last`.

    Cascade c has the adopters nodes[starts[c]:starts[c + 1]], in the order of their `periods`. Those of its first
    period are taken as given, and the others are its followers.
    """

    starts: Int64s
    nodes: Ids
    periods: Ids
    last: int

    @classmethod
    def of(cls, numbers: Array, nodes: Array, periods: Array, last: int) -> "Cascades":
        """Sort some adoptions, each of which has the number of its cascade, a node and a period."""
        order = np.lexsort((periods.astype(np.int16), numbers))  # short keys get a radix sort
        sizes = np.bincount(numbers)
        starts = np.append(0, np.cumsum(sizes[sizes > 0]))
        return cls(starts, nodes[order].astype(np.int32), periods[order].astype(np.int32), last)

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def sizes(self) -> Int64s:
        return np.diff(self.starts)

    @property
    def first_periods(self) -> Ids:
        return self.periods[self.starts[:-1]]

    @cached_property
    def is_follower(self) -> Array:
        """Tell for each adopter whether it came after the first period of its cascade."""
        return self.periods > self.first_periods.repeat(self.sizes)

    @property
    def curve(self) -> Int64s:
        """The adoptions by the end of each period, in all the cascades together."""
        return np.cumsum(np.bincount(self.periods, minlength=self.last + 1))

    def until(self, last: int) -> "Cascades":
        """Return what a study that ended with the period `last` would have seen."""
        return self._only(self.periods <= last, last)

    def with_followers_until(self, period: int) -> "Cascades":
        """Return every cascade's first adopters, and the followers up to this period."""
        return self._only(~self.is_follower | (self.periods <= period), self.last)

    def shuffled(self, key: int) -> "Cascades":
        """Deal out each cascade's later periods among its followers at random."""
        nodes = self.nodes.copy()
        shuffle_followers(self.starts, self.periods, nodes, key)
        return replace(self, nodes=nodes)

    def _only(self, is_kept: Array, last: int) -> "Cascades":
        starts = np.unique(np.append(0, np.cumsum(is_kept))[self.starts])
        return Cascades(starts, self.nodes[is_kept], self.periods[is_kept], last)
