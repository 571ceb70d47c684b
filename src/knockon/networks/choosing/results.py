"""Chosen seeds and blockers, as users see them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array
from knockon._data.facade import Facade
from knockon._data.labels import Labels
from knockon._data.results import Result
from knockon._wording import counted
from knockon.networks.cascade import describe_cascade
from knockon.networks.choosing.problem import Goal, Solution
from knockon.networks.experiment import SimulationRecord
from knockon.networks.models.threshold import CascadeRecord
from knockon.networks.simulation import describe_reach

_BEST = {Goal.FEWEST_SEEDS: "smallest", Goal.WIDEST_REACH: "widest reach", Goal.LOWEST_REACH: "lowest reach"}


@dataclass(frozen=True)
class ChoiceRecord:
    """`replay` is what comes of the choice, found apart from the search."""

    goal: Goal
    solution: Solution
    replay: CascadeRecord | SimulationRecord
    labels: Labels
    rng: int


class _Choice(Facade[ChoiceRecord], Result):
    def __init__(self, record: ChoiceRecord) -> None:
        super().__init__(record)
        self._chosen = record.labels.take(np.sort(record.solution.nodes))

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no choice does better."""
        return self._record.solution.optimal

    @property
    def rng(self) -> int:
        """The number that repeats this result, unless the search went by the clock."""
        return self._record.rng

    def __iter__(self) -> Iterator[Any]:
        """The chosen nodes, so that a choice can be passed on as seeds or as blocked nodes."""
        yield from self._chosen.array.tolist()

    def _verdict(self) -> str:
        best = _BEST[self._record.goal]
        return f"proved the {best} possible" if self.optimal else f"the {best} found (rng {self.rng})"

    def _columns(self) -> dict[str, Labels | Array | pa.Array]:
        return {"node": self._chosen}


class SeedSet(_Choice):
    """Chosen seeds, and how far they reach when the cascade is replayed."""

    @property
    def seeds(self) -> Array:
        """Their labels, in the network's order."""
        return self._chosen.array

    @property
    def reached(self) -> float:
        """How many believe in the end. Under random thresholds, the mean of 1,000 fresh runs."""
        replay = self._record.replay
        return replay.reached if isinstance(replay, CascadeRecord) else replay.tally.mean

    def summary(self) -> str:
        replay = self._record.replay
        if isinstance(replay, CascadeRecord):
            return f"{describe_cascade(replay)}; {self._verdict()}"
        return f"with {counted(len(self._chosen), 'seed')}, {describe_reach(replay.tally)}; {self._verdict()}"


class Blockers(_Choice):
    """Chosen blockers, with the reach before and after blocking them."""

    def __init__(self, record: ChoiceRecord, reached_before: int) -> None:
        super().__init__(record)
        self._reached_before = reached_before

    @property
    def blockers(self) -> Array:
        """Their labels, in the network's order."""
        return self._chosen.array

    @property
    def reached_before(self) -> int:
        """How many believe in the end without the blockers."""
        return self._reached_before

    @property
    def reached(self) -> int:
        """How many believe in the end with them."""
        return int(self._record.solution.value)

    def summary(self) -> str:
        blockers_take = counted(len(self._chosen), "blocker takes", "blockers take")
        reach = f"from {self.reached_before:,} to {self.reached:,} of {counted(len(self._record.labels), 'node')}"
        return f"{blockers_take} the reach {reach}; {self._verdict()}"
