"""Whom to tell first, and whom to block."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from knockon._arguments import whole_number
from knockon._data.arrays import Array, Ids
from knockon._data.facade import record_of
from knockon._data.labels import Labels
from knockon._data.results import Result
from knockon._notices import notify
from knockon._wording import counted, listed
from knockon.errors import InputError
from knockon.networks.cascade import Cascade, distinct_ids
from knockon.networks.network import Network, as_network
from knockon.networks.rule import needed_support
from knockon.networks.search.cover import greedy_cover, smallest_cover
from knockon.networks.search.effort import Effort, searching
from knockon.networks.search.sampling import most_influential
from knockon.networks.search.space import NOBODY, Space
from knockon.networks.search.swaps import best_of_size
from knockon.networks.simulation import Simulation, random_thresholds, tally_in_threads

_REPLAYS = 1000


class _Choice(Result):
    def __init__(self, network: Network, ids: Ids, optimal: bool, effort: Effort) -> None:
        self._network, self._ids, self._optimal = network, np.sort(ids), optimal
        self._rng, self._jobs = effort.rng, effort.jobs
        if effort.stop[0]:
            notify("the search was interrupted; this is the best that it had found")

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no choice does better."""
        return self._optimal

    @property
    def rng(self) -> int:
        """The number that repeats this result, unless the search went by the clock."""
        return self._rng

    def __iter__(self) -> Iterator[Any]:
        """The chosen nodes, so that a choice can be passed on as seeds or as blocked nodes."""
        yield from record_of(self._network).labels.take(self._ids).array.tolist()

    def _verdict(self, best: str) -> str:
        return f"proved the {best} possible" if self._optimal else f"the {best} found (rng {self._rng})"

    def _columns(self) -> dict[str, Labels | Array | pa.Array]:
        return {"node": record_of(self._network).labels.take(self._ids)}


class SeedSet(_Choice):
    """Chosen seeds, and how far they reach when the cascade is replayed."""

    def __init__(
        self, network: Network, ids: Ids, optimal: bool, effort: Effort, replay: Cascade | None, best: str
    ) -> None:
        super().__init__(network, ids, optimal, effort)
        self._replay, self._best = replay, best

    @property
    def seeds(self) -> Array:
        return record_of(self._network).labels.take(self._ids).array

    @property
    def reached(self) -> float:
        """How many believe in the end. Under random thresholds, the mean of 1,000 fresh runs, made on first use."""
        return self._simulation.mean if self._replay is None else self._replay.reached

    @cached_property
    def _simulation(self) -> Simulation:
        model = random_thresholds(self._network, self._ids, NOBODY, self._rng)
        return Simulation(self._network, tally_in_threads(model, _REPLAYS, self._jobs), self._rng)

    def summary(self) -> str:
        if self._replay is None:
            return f"with {counted(len(self._ids), 'seed')}, {self._simulation._reach()}; {self._verdict(self._best)}"
        return f"{self._replay.summary()}; {self._verdict(self._best)}"


class Blockers(_Choice):
    """Chosen blockers, with the reach before and after blocking them."""

    def __init__(
        self, network: Network, ids: Ids, optimal: bool, effort: Effort, before: Cascade, after: Cascade
    ) -> None:
        super().__init__(network, ids, optimal, effort)
        self._before, self._after = before.reached, after

    @property
    def blockers(self) -> Array:
        return record_of(self._network).labels.take(self._ids).array

    @property
    def reached_before(self) -> int:
        return self._before

    @property
    def reached(self) -> int:
        return self._after.reached

    def summary(self) -> str:
        cut = counted(len(self._ids), "blocker takes", "blockers take")
        reach = f"from {self._before:,} to {self.reached:,} of {counted(len(self._network), 'node')}"
        return f"{cut} the reach {reach}; {self._verdict('lowest reach')}"


def choose_seeds(
    network: Any,
    budget: int | None = None,
    *,
    threshold: Any = None,
    count: Any = None,
    more_than: bool = False,
    random_thresholds: bool = False,
    seconds: float | None = None,
    effort: float = 1,
    rng: int | np.random.Generator | None = None,
    jobs: int | None = None,
) -> SeedSet:
    """Find a small set that reaches everyone or, with a `budget`, that many seeds that reach most.

    The rule is as in `spread`; with `random_thresholds` and a budget, the mean reach of `simulate` is maximised.
    The default search takes seconds, and `effort` multiplies it. One `rng` then gives the same set with any number
    of `jobs`. `seconds` searches by the clock instead. Ctrl-C ends the search and returns the best so far.

    >>> choose_seeds([("hub", "a"), ("hub", "b"), ("hub", "c")]).seeds.tolist()
    ['hub']
    """
    network = as_network(network)
    size = None if budget is None else _capped(budget, len(network), "node")
    needed = needed_support(network, threshold, count, more_than)
    with searching("Choosing seeds", network, effort, seconds, rng, jobs) as search:
        if random_thresholds:
            if size is None or threshold is not None or count is not None or more_than:
                raise InputError("--random-thresholds needs a --budget, and takes no fixed rule")
            seeds = most_influential(network, size, search) if size else NOBODY
            return SeedSet(network, seeds, size in (0, len(network)), search, None, "widest reach")
        space = Space(network, needed, search.stop)
        seeds, optimal = smallest_cover(space, search) if size is None else _widest_reach(space, size, search)
    replay = Cascade(network, needed, seeds, NOBODY)
    if size is None and replay.reached < len(network):
        raise RuntimeError("the chosen seeds failed their replay, which is a fault in knockon")
    return SeedSet(network, seeds, optimal, search, replay, "smallest" if size is None else "widest reach")


def choose_blockers(
    network: Any,
    seeds: Any,
    budget: int,
    *,
    threshold: Any = None,
    count: Any = None,
    more_than: bool = False,
    seconds: float | None = None,
    effort: float = 1,
    rng: int | np.random.Generator | None = None,
    jobs: int | None = None,
) -> Blockers:
    """Find `budget` nodes, none a seed, whose refusal to believe leaves the fewest believers.

    The rule is as in `spread`, and the other arguments as in `choose_seeds`.

    >>> choose_blockers([("a", "b"), ("b", "c")], ["a"], budget=1).blockers.tolist()
    ['b']
    """
    network = as_network(network)
    seed_ids, needed = distinct_ids(network, seeds, "seed"), needed_support(network, threshold, count, more_than)
    size = _capped(budget, len(network) - len(seed_ids), "non-seed")
    before = Cascade(network, needed, seed_ids, NOBODY)
    with searching("Choosing blockers", network, effort, seconds, rng, jobs) as search:
        space = Space(network, needed, search.stop, seed_ids)
        rounds = before.rounds[space.by_degree]
        pool = space.by_degree[rounds > 0]
        earliest = pool[np.argsort(rounds[rounds > 0], kind="stable")]
        if size >= len(pool):
            blockers, optimal = np.append(pool, space.by_degree[rounds < 0])[:size], True
        else:
            blockers, optimal = best_of_size(space, pool, [pool[:size], earliest[:size]], -len(seed_ids), search)
    after = Cascade(network, needed, seed_ids, blockers)
    idle = np.sort(blockers[after._exact_support[blockers] < needed.least[blockers]])
    if len(idle):
        names = listed(record_of(network).labels.take(idle).array.tolist())
        notify(f"the reach is the same without {counted(len(idle), 'blocker')} who would not believe anyway: {names}")
    return Blockers(network, blockers, optimal, search, before, after)


def _capped(budget: Any, available: int, what: str) -> int:
    if (size := whole_number(budget, "the budget", 0)) > available:
        notify(f"the budget is {size:,}, but there is no more than {counted(available, what)} to choose")
    return min(size, available)


def _widest_reach(space: Space, size: int, effort: Effort) -> tuple[Ids, bool]:
    # With nearly enough seeds for everyone, the best start is a set that reaches everyone, cut to size.
    cover = greedy_cover(space)
    if size < len(cover) <= 2 * size:
        cover, _ = smallest_cover(space, effort, 0.6, enough=size)
    cover = cover[np.argsort(-space.degrees[cover], kind="stable")]
    fitted = np.append(cover, space.by_degree[~np.isin(space.by_degree, cover)])[:size]
    return best_of_size(space, space.by_degree, [space.by_degree[:size], fitted], space.nodes, effort)
