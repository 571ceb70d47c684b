"""The rumor, minute by minute."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from knockon._data.arrays import Array
from knockon._data.facade import record_of
from knockon._language import tr
from knockon._support.messages import counted, joined, page, phrased
from knockon.contest.numbers import ContestNumbers
from knockon.contest.problems import asked_index
from knockon.files.networks.formats.contest import rumor_edges
from knockon.networks.cascade import Cascade, spread
from knockon.networks.network import build

_MOST_PEOPLE = 30
_MOST_MINUTES = 20


class RumorStory:
    """Explains a rumor input in words or as a picture: all of it, or the one person that `why` asks about.

    People are numbered from 0 here, and from 1 in the text.
    """

    def __init__(self, numbers: ContestNumbers, why: str | None) -> None:
        edges, spreaders = rumor_edges(numbers)
        self._network = build(edges)
        self._spreaders = spreaders
        self._known = self._network.degrees
        self._asked = None if why is None else asked_index(why, tr("person"), len(self._network))

    @cached_property
    def _cascade(self) -> Cascade:
        return spread(self._network, self._spreaders.values)

    @property
    def _minutes(self) -> Array:
        return self._cascade.rounds

    def picture(self) -> Cascade:
        return self._cascade

    def outcome(self) -> str:
        return tr("In the end {:,} of {:,} people believe.", self._cascade.reached, len(self._network))

    def rule(self) -> str:
        return tr("A person believes once at least half of their acquaintances do, and a round is a minute.")

    def text(self) -> str:
        if self._asked is not None:
            return page([self.fate(self._asked)])
        return page(self._summary() if len(self._network) > _MOST_PEOPLE else self._by_minute())

    def _by_minute(self) -> Iterator[str]:
        """Yield the full story: in each minute, who has a newly believing acquaintance, and whether that is enough."""
        minutes = self._minutes
        spreaders = np.flatnonzero(minutes == 0)
        opening = tr("Minute 0: {} starts the rumour.") if len(spreaders) < 2 else tr("Minute 0: {} start the rumour.")
        yield opening.format(_people(spreaders))
        for person in spreaders[self._known[spreaders] == 0]:
            yield tr("  Person {} has no acquaintances to tell.", person + 1)
        for minute in range(1, minutes.max() + 1):
            yield tr("Minute {}:", minute)
            for person in np.flatnonzero((minutes >= minute) | (minutes < 0)).tolist():
                believers = self._believers(person, minute)
                if (minutes[believers] == minute - 1).any():
                    change = tr("starts to believe") if minutes[person] == minute else tr("does not believe")
                    yield tr("  Person {} {}: {}.", person + 1, change, self._count(person, believers))
        yield tr("After that, nothing changes.")
        yield from (f"  {self.fate(person)}" for person in np.flatnonzero(minutes < 0).tolist())
        yield tr("Answer: {}", " ".join(map(str, minutes)))

    def _summary(self) -> Iterator[str]:
        """Yield the short story for a large input: how many start to believe in each minute."""
        new = self._cascade.by_round().to_dict()["new"]
        for minute, count in enumerate(new):
            if minute < _MOST_MINUTES or minute == len(new) - 1:
                yield tr("Minute {:,}: {} to believe.", minute, counted(count, "person starts", "people start"))
            elif minute == _MOST_MINUTES:
                yield "..."
        yield self.outcome()
        question = phrased(in_python="why=", on_command_line="--why ") + tr("PERSON")
        yield tr("To ask about one person, pass {}.", question)

    def fate(self, person: int, alias: str | None = None) -> str:
        """Say in words when a person starts to believe and why, or why they never do.

        With an `alias`, the person is called that, and nobody else is named.
        """
        minute = int(self._minutes[person])
        name = alias or tr("Person {}", person + 1)
        if minute == 0:
            return tr("{} is a spreader, and believes from minute 0.", name)
        if not self._known[person]:
            return tr("{} never believes, having no acquaintances.", name)
        if minute < 0:
            in_the_end = self._believers(person, minute=len(self._network))
            return tr("{} never believes: {}.", name, self._count(person, in_the_end, names_them=alias is None))
        count = self._count(person, self._believers(person, minute), names_them=alias is None)
        before = len(self._believers(person, minute - 1))
        return tr("{} starts to believe at minute {}: {}. A minute earlier it was {}.", name, minute, count, before)

    def _believers(self, person: int, minute: int) -> Array:
        """Return the person's acquaintances who believed before this minute."""
        lists = record_of(self._network).graph.outgoing
        others = np.sort(lists.neighbours[lists.of(person)])
        believers: Array = others[(self._minutes[others] >= 0) & (self._minutes[others] < minute)]
        return believers

    def _count(self, person: int, believers: Array, names_them: bool = True) -> str:
        """Say in words how many of a person's acquaintances believe, and how many it takes."""
        known = counted(int(self._known[person]), "acquaintance")
        who = f" ({_people(believers)})" if names_them and len(believers) else ""
        verb = tr("believes") if len(believers) == 1 else tr("believe")
        return tr("{} of {} {}{}, and it takes {}", len(believers), known, verb, who, self._cascade.needed[person])


def _people(ids: Array) -> str:
    """Name people for the text, as "nobody", "person 3" or "people 3 and 5". The ids count from 0."""
    if not len(ids):
        return tr("nobody")
    numbers = joined((ids + 1).tolist())
    return tr("person {}", numbers) if len(ids) == 1 else tr("people {}", numbers)
