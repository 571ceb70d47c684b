"""One cascade, or many random ones, frame by frame and with the reason for each drawn node's fate."""

import base64
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from knockon._data.arrays import Array, Int64s
from knockon._data.results import figure, percent
from knockon._support.messages import counted, joined
from knockon.networks.models.threshold import CascadeRecord
from knockon.networks.simulation.experiment import Experiment, SimulationRecord
from knockon.networks.simulation.histories import events_of
from knockon.networks.why import Explainer
from knockon.pages.names import UNDRAWN, Names
from knockon.pages.subject import Subject
from knockon.plots import titles
from knockon.plots.scene import rounds_to_play

_MOST_NEIGHBOURS_NAMED = 8  # in each list of a reason; the drawing shows them all, and the file stays small
_MOST_TELLERS_NAMED = 3
_MOST_TRACED_RUNS = 1000
_TRACING_WORK = 3e7  # edges in the runs that are made again to see their timing, which take about a second
_PLAYED_SHARE = 0.995  # of those who come to believe; the rest may take far longer, and fall into the last frame
_LEVELS = 255  # of chance, in a byte


class Playback(ABC):
    """One outcome, for the drawn nodes in the page's order."""

    most_frames: int

    @abstractmethod
    def busy_rounds(self) -> Int64s:
        """Return the rounds that are worth a frame."""

    @abstractmethod
    def frames(self, rounds: Int64s) -> dict[str, Any]:
        """Return the `captions` of the frames after these rounds, and what the script needs to colour each."""

    @abstractmethod
    def reason(self, node: int) -> list[str]:
        """Say what became of a node and why, in lines as `--why` prints them."""


def playbacks_of(subject: Subject, names: Names) -> list[Playback]:
    """Make a playback for each panel. Those of random runs share one scale of chances."""
    replays = [panel.replay for panel in subject.panels]
    top = highest_chance(subject)
    return [
        _OneCascade(replay, subject, names) if isinstance(replay, CascadeRecord) else _ManyRuns(replay, names, top)
        for replay in replays
    ]


def highest_chance(subject: Subject) -> float:
    """Return the chance at which the colours end. It is the highest, or small ones would all look alike."""
    chances = [np.delete(panel.replay.chances, panel.replay.seeds) for panel in subject.panels]
    return float(np.concatenate(chances).max(initial=0)) or 1


def frame_rounds(playbacks: list[Playback]) -> Int64s:
    """Choose the rounds of the frames, which all panels share."""
    return rounds_to_play(np.concatenate([playback.busy_rounds() for playback in playbacks]), playbacks[0].most_frames)


class _OneCascade(Playback):
    """A cascade under a fixed rule, in which each node starts to believe in one frame, or in none."""

    most_frames = 200

    def __init__(self, cascade: CascadeRecord, subject: Subject, names: Names) -> None:
        self._cascade = cascade
        self._story = subject.story
        self._names = names
        self._believed = np.sort(cascade.rounds[cascade.rounds >= 0])
        self._explainer = Explainer(cascade, names.of_node, 0 if names.are_hidden else _MOST_NEIGHBOURS_NAMED)

    def busy_rounds(self) -> Int64s:
        return self._believed

    def frames(self, rounds: Int64s) -> dict[str, Any]:
        totals = np.searchsorted(self._believed, rounds, "right")
        captions = [
            titles.of_round(self._cascade.graph, number, total)
            for number, total in zip(rounds.tolist(), totals.tolist(), strict=True)
        ]
        own_rounds = self._cascade.rounds[self._names.nodes]
        starts = np.where(own_rounds < 0, len(rounds), np.searchsorted(rounds, own_rounds))
        return {"captions": captions, "starts": starts.tolist()}

    def reason(self, node: int) -> list[str]:
        if self._story is None:
            return self._explainer.lines(node)
        return [self._story.fate(node, self._names.of_node(node) if self._names.are_hidden else None)]


class _ManyRuns(Playback):
    """Random cascades, in which a node's chance of having been reached grows from frame to frame.

    The last frame has the chances of all the runs. How they build up is seen from the first runs, which are made again.
    """

    most_frames = 60

    def __init__(self, record: SimulationRecord, names: Names, highest: float) -> None:
        self._record = record
        self._names = names
        self._highest = highest
        self._chances = record.chances
        self._mean_rounds = record.tally.mean_rounds
        self._seeds, self._blocked = set(record.seeds.tolist()), set(record.blocked.tolist())
        affordable = int(_TRACING_WORK / max(record.model.run_work(record.reached), 1))
        runs = max(1, min(record.runs, _MOST_TRACED_RUNS, affordable))
        self._events = events_of(Experiment(record.model, record.setting, record.rng).run(runs, record.jobs))
        self._tellers = self._usual_tellers()

    def busy_rounds(self) -> Int64s:
        later = self._events.rounds[self._events.rounds > 0]
        return later[later <= np.quantile(later, _PLAYED_SHARE)] if len(later) else later

    def frames(self, rounds: Int64s) -> dict[str, Any]:
        record, graph = self._record, self._record.model.graph
        later = np.sort(self._events.rounds[self._events.rounds > 0])
        starters = len(record.seeds) + record.setting.random_seeds
        means = starters + (record.reached - starters) * np.searchsorted(later, rounds, "right") / max(len(later), 1)
        whens = [titles.round_in_words(graph, number) for number in rounds.tolist()]
        verb = "are infected" if record.model.is_outbreak else "believe"
        captions = [
            f"{when}: about {figure(round(mean, 1))} of {len(graph):,} {verb}, on average"
            for when, mean in zip([*whens, "In the end"], [*means.tolist(), record.reached], strict=True)
        ]
        levels = np.ceil(_LEVELS * np.minimum(self._chances_by(rounds) / self._highest, 1)).astype(np.uint8)
        return {"captions": captions, "levels": [base64.b64encode(row.tobytes()).decode() for row in levels]}

    def _chances_by(self, rounds: Int64s) -> Array:
        """Return each drawn node's chance of having been reached, with a row for each round and one for the end."""
        events, nodes = self._events, self._names.nodes
        numbers = self._names.number_of[events.nodes]
        is_drawn = numbers != UNDRAWN
        counts = np.zeros((len(rounds) + 1, len(nodes)))
        np.add.at(counts, (np.searchsorted(rounds, events.rounds[is_drawn]), numbers[is_drawn]), 1)
        unseen = np.flatnonzero(counts.sum(axis=0) == 0)  # by the first runs; these come in at their mean round
        counts[np.searchsorted(rounds, self._mean_rounds[nodes[unseen]]), unseen] = 1
        return np.asarray(self._chances[nodes] * counts.cumsum(axis=0) / counts.sum(axis=0))

    def _usual_tellers(self) -> dict[int, list[int]]:
        """Find who most often passed the news to each drawn node in the first runs, with the likeliest first."""
        events, count = self._events, len(self._chances)
        is_told = (events.sources >= 0) & (self._names.number_of[events.nodes] != UNDRAWN)
        numbered = events.nodes[is_told].astype(np.int64) * count + events.sources[is_told]
        pairs, times = np.unique(numbered, return_counts=True)
        tellers: dict[int, list[int]] = {}
        for pair in pairs[np.argsort(-times, kind="stable")].tolist():
            tellers.setdefault(pair // count, []).append(pair % count)
        return tellers

    def reason(self, node: int) -> list[str]:
        name, model = self._names.of_node(node), self._record.model
        is_outbreak, runs = model.is_outbreak, self._record.runs
        if node in self._seeds:
            return [f"{name} is a first case." if is_outbreak else f"{name} is a seed, and believes from the start."]
        if node in self._blocked:
            return [f"{name} is blocked, and so {'is never infected' if is_outbreak else 'never believes'}."]

        reached = int(self._record.tally.reached[node])
        fate = f"{name} {'is infected' if is_outbreak else 'believes'} in {reached:,} of {counted(runs, 'run')}"
        if not reached:
            return [f"{fate}." if model.graph.in_degrees[node] else f"{fate}, having no neighbour to get it from."]
        mean_round = round(self._mean_rounds[node])
        when = f"round {mean_round:,}{model.graph.time_in_words(mean_round)}"
        opening = f"{fate} ({percent(reached, runs)}), on average in {when}."
        tellers = [] if self._names.are_hidden else self._tellers.get(node, [])[:_MOST_TELLERS_NAMED]
        if not tellers:
            return [opening]
        usual = joined([self._names.of_node(teller) for teller in tellers])
        return [opening, f"  Most often {'infected' if is_outbreak else 'convinced'} by: {usual}"]
