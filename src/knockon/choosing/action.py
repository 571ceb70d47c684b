"""What choosing a node does to it: it is seeded, or it is blocked."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from knockon._data.arrays import Ids
from knockon.networks.graph import NOBODY


class Action(ABC):
    """What is done to a chosen node. What the search is for is the objective's part."""

    sign: ClassVar[int]  # 1 if a chosen node raises the reach, and -1 if it lowers it; a score is the reach times this
    candidate_noun: ClassVar[str]  # what messages call a node that could be chosen

    @abstractmethod
    def applied(self, seeds: Ids, chosen: Ids) -> tuple[Ids, Ids]:
        """Return the seeds and the blocked nodes of a run, once these nodes are chosen beside the given seeds."""


class _Seeding(Action):
    sign = 1
    candidate_noun = "node"

    def applied(self, seeds: Ids, chosen: Ids) -> tuple[Ids, Ids]:
        return np.append(seeds, chosen), NOBODY


class _Blocking(Action):
    sign = -1
    candidate_noun = "non-seed"

    def applied(self, seeds: Ids, chosen: Ids) -> tuple[Ids, Ids]:
        return seeds, chosen


SEEDING = _Seeding()
BLOCKING = _Blocking()
