"""What every model owns and offers, and what its runs start from."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.diffusion.each import Worlds
from knockon._kernels.diffusion.reverse import ReverseSampler
from knockon._kernels.diffusion.runs import Runs
from knockon._kernels.diffusion.scripted import ScriptedRuns
from knockon._kernels.diffusion.words import Words
from knockon._support.messages import counted, sentence
from knockon.networks.graph import NOBODY, Graph
from knockon.networks.labelled import LabelledGraph

MOST_PERIODS = 50_000  # in a table by round, unless there are more nodes
_PYTHON_RUN_WORK = 3000  # to start a run in Python takes as long as this many edges do in a kernel,
_PYTHON_EDGE_WORK = 30  # and each edge as long as this many


@dataclass(frozen=True)
class Setting:
    """How each run starts: from `seeds`, and from `random_seeds` more, drawn from the `eligible` nodes.

    `key` stands for all the random numbers. Runs that are made `by_words` may use others than single runs do.
    """

    key: int
    seeds: Ids = field(default_factory=lambda: NOBODY)
    blocked: Ids = field(default_factory=lambda: NOBODY)
    random_seeds: int = 0
    eligible: Ids = field(default_factory=lambda: NOBODY)
    by_words: bool = False

    @classmethod
    def of(cls, key: int, nodes: int, seeds: Ids, blocked: Ids = NOBODY, random_seeds: int = 0) -> "Setting":
        eligible = np.delete(np.arange(nodes, dtype=np.int32), np.append(seeds, blocked)) if random_seeds else NOBODY
        return cls(key, seeds, blocked, random_seeds, eligible)


@dataclass(frozen=True)
class Periods:
    """How a tally counts rounds: period k of `count` ends with round k × `stride`. No run goes past the `horizon`."""

    horizon: int
    stride: int
    count: int


@dataclass(frozen=True)
class Model(ABC):
    """How one run goes on a graph, in which only those who believe within the `rounds` count.

    A model is plain data, so that it can be sent to a cluster's workers. `parameters` are the keywords that it owns.
    """

    graph: Graph
    rounds: int | None

    parameters: ClassVar[tuple[str, ...]] = ()
    is_random: ClassVar[bool] = True
    follows_times: ClassVar[bool] = False  # whether it can run along contacts

    @classmethod
    def of(cls, network: LabelledGraph, rounds: int | None, given: Mapping[str, Any]) -> "Model":
        """From those of its `parameters` that were given. A model that has any checks them here."""
        return cls(network.graph, rounds)

    @property
    @abstractmethod
    def description(self) -> str:
        """The model and its parameters in words."""

    @property
    def behaviour(self) -> str:
        """How the spread goes, as a clause for a reader who does not know the model by its name."""
        return f"the spread follows the model of {self.description}"

    @abstractmethod
    def runner(self, setting: Setting) -> Runs:
        """A kernel for one thread."""

    @property
    def least_sharing(self) -> float:
        """How many runs must share each look at an edge, on average, for its `word_runner` to be the quicker kernel.

        It is infinite if the model has none.
        """
        return math.inf

    @property
    def are_words_paired(self) -> bool:
        """Whether its words give each node and edge the same luck whoever is chosen, as its single runs do."""
        return True

    def word_runner(self, setting: Setting) -> Words:
        """Return a kernel for one thread, which makes 64 runs at once."""
        raise NotImplementedError

    def runner_of_many(self, setting: Setting) -> Runs | Words:
        """Return the kernel that the setting asks for, if the model has it."""
        has_words = setting.by_words and math.isfinite(self.least_sharing)
        return self.word_runner(setting) if has_words else self.runner(setting)

    # What a model offers a search. One that offers nothing is planned for by Monte Carlo.

    @property
    def offers_thresholds(self) -> bool:
        """Whether `needs` describes its runs."""
        return False

    @property
    def offers_reverse_samples(self) -> bool:
        """Whether it has a `reverse_sampler`."""
        return False

    @property
    def offers_worlds(self) -> bool:
        """Whether its `runner` is a LiveEdgeRuns, in which each live edge takes one round or time does not matter."""
        return False

    @property
    def is_simple_contagion(self) -> bool:
        """Whether one successful try is enough to convince a node. Its `runner` can then list each believer's news."""
        return False

    @property
    def is_one_enough(self) -> bool:
        """Whether it is the fixed rule under which any one believing neighbour convinces a node."""
        return False

    @property
    def may_have_large_components(self) -> bool:
        """Whether its worlds may have large strong components, and it has no deadline to cut those short."""
        return False

    @property
    def is_monotone(self) -> bool:
        """Whether a further seed never lowers the reach, and a further blocker never raises it."""
        return True

    @property
    def needs_seeds(self) -> bool:
        """Whether nobody believes without them."""
        return True

    @property
    def counts_spreaders(self) -> bool:
        """Whether some believers may have stopped spreading, or not have started yet."""
        return False

    @property
    def is_outbreak(self) -> bool:
        """Whether it describes a disease, so that summaries and pictures speak of infection."""
        return False

    @property
    def is_certain(self) -> bool:
        """Whether every run from the same seeds is known to be the same."""
        return not self.is_random

    def with_luck(self, luck: float) -> "Model | None":
        """Return this model with every chance of failure raised to the power of `luck`, or None if it has no such form.

        So a luck of 0.5 makes a failure of one in 10,000 come one time in 100, and leaves what is certain as it is.
        """
        return None if self.is_random else self

    def needs(self, runs: range, key: int) -> Int64s:
        """The support that every node needs in the first of these runs, then in the next, and so on."""
        raise NotImplementedError

    def cautious_needs(self, risk: float) -> Int64s:
        """Return for each node an amount of support, with less of which it believes in at most that share of runs."""
        return np.ones(len(self.graph), np.int64)

    def edge_chances(self) -> Array:
        """Return about how likely each of the graph's `sorted_outgoing` edges is to pass the rumour on by itself."""
        return 1 / self.graph.in_degrees[self.graph.sorted_outgoing.neighbours]

    def reverse_sampler(self) -> ReverseSampler:
        """A kernel for one thread, which follows live edges against their direction."""
        raise NotImplementedError

    @property
    def reverse_rounds(self) -> int | None:
        """The steps for which its reverse sampler is followed, or None for no limit."""
        return self.deadline

    def worlds(self, setting: Setting, seeds: Ids, values: Int64s) -> Worlds:
        """A kernel for one thread, which finds what each of the `seeds` reaches along live edges, however far."""
        return Worlds(self.runner(setting), seeds, values, self.graph.arc_count)

    def among(self, members: Ids) -> Self:
        """On ascending members who have no edges with others, numbered from 0. Arrays by node must be cut down too."""
        return replace(self, graph=self.graph.component(members))

    def run_work(self, believers: float | None = None) -> float:
        """About how long a run with that many believers takes, or with everyone, as a number of edges."""
        return max(self.graph.size, 1) * (1 if believers is None else believers / max(len(self.graph), 1))

    @property
    def deadline(self) -> int | None:
        """None too if no cascade on this graph could last so long."""
        return self.rounds if self.rounds is not None and self.rounds < self.longest_run else None

    @property
    def longest_run(self) -> int:
        """A round that no cascade goes past, even without a deadline."""
        return len(self.graph) if self.graph.contacts is None else self.graph.contacts.last_round

    @property
    def periods(self) -> Periods:
        horizon = self.longest_run if self.deadline is None else self.deadline
        stride = max(1, math.ceil(horizon / max(MOST_PERIODS, len(self.graph))))
        return Periods(horizon, stride, 1 + math.ceil(horizon / stride))

    @property
    def title(self) -> str:
        title = self.description
        if self.graph.contacts is not None:
            title += f", in {self.graph.contacts.timeline.in_words}"
        return title if self.rounds is None else f"{title}, for {counted(self.rounds, 'round')}"

    @property
    def assumption(self) -> str:
        """One plain sentence that says how the spread goes, with the length of a round and any deadline."""
        clauses = [self.behaviour]
        if self.graph.contacts is not None:
            clauses.append(f"a round lasts {self.graph.contacts.timeline.round_length}")
        if self.rounds is not None:
            clauses.append(f"the count stops after {counted(self.rounds, 'round')}")
        return sentence("; ".join(clauses))

    def seeds_in_words(self, count: int, are_random: bool = False) -> str:
        """Write a number of seeds, which in an outbreak are first cases."""
        noun = "first case" if self.is_outbreak else "seed"
        return counted(count, f"random {noun}" if are_random else noun)


class ScriptedModel(Model):
    """A model whose run is plain Python. That is slow, but it needs no kernel, so a new model can start as one."""

    @abstractmethod
    def cascade(self, seeds: list[int], is_open: Sequence[int], rng: random.Random) -> Mapping[int, int]:
        """The round, from 1, of each open node that comes to believe. The others are seeds or are blocked."""

    def runner(self, setting: Setting) -> Runs:
        return ScriptedRuns(len(self.graph), self.cascade, setting, self.deadline)

    def run_work(self, believers: float | None = None) -> float:
        return _PYTHON_RUN_WORK + _PYTHON_EDGE_WORK * super().run_work(believers)


def model_sentence(model: Model) -> str:
    """Return the line of a summary that names the model and says what it assumes."""
    return f"Model: {model.description}. {model.assumption}"
