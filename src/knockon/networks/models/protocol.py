"""What every model offers, and what its runs start from and add up to."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from knockon._data.arrays import Ids
from knockon._parallel.batches import Runner
from knockon.networks.graph import Graph
from knockon.networks.tally import Tally


@dataclass(frozen=True)
class Setting:
    """How each run starts: from `seeds`, and from `random_seeds` more, drawn from the `eligible` nodes.

    `key` stands for all the random numbers.
    """

    key: int
    seeds: Ids
    blocked: Ids
    random_seeds: int
    eligible: Ids


class Model(Protocol):
    """How one run goes on a graph. A model is plain data, so that it can be sent to a cluster's workers."""

    @property
    def graph(self) -> Graph: ...

    def runner(self, setting: Setting) -> Runner[Tally]:
        """A subclass of the kernel `Runs`."""


class Sampler(Protocol):
    """It owns scratch arrays, and so serves one thread."""

    def sample(self, first: int, sizes: Ids, members: Ids, /) -> int:
        """Fill `sizes` and `members` with sets from number `first`, while a largest would fit; return how many."""


@runtime_checkable
class Reversible(Protocol):
    """A model that can draw reverse-reachable sets: for a random node, the nodes that would reach it as seeds."""

    def sampler(self, key: int) -> Sampler: ...
