"""The lists and the table of a page: who was chosen, who is left out, and the reach in each group."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._data.labels.interning import BLANK
from knockon._data.stated import rounded_alike
from knockon._language import tr
from knockon.networks.models.threshold import CascadeRecord
from knockon.pages.names import UNDRAWN, Names
from knockon.pages.subject import Subject
from knockon.plots.titles import reach_in

_MOST_LISTED = 5000  # names in one list; nobody reads more, and -o writes them all
_MOST_ROWS = 500  # of the table of groups, which starts with the worst off
_MOST_RUNS_SHARE = 0.5  # what happens to a node in more than this share of the runs happens "in most runs"


class Entry(NamedTuple):
    """A name in a list, with the node's number in the drawing, or None if it is not drawn."""

    name: str
    number: int | None


class Roster(NamedTuple):
    """A list of `total` nodes. `sections` holds the entries under their group's name, or under "" if there are none."""

    title: str
    total: int
    sections: dict[str, list[Entry]]

    @property
    def unlisted(self) -> int:
        return self.total - sum(map(len, self.sections.values()))


class Reach(NamedTuple):
    """The share of a group that is reached, and the same in words."""

    share: float
    words: str


class GroupRow(NamedTuple):
    """A group's name, how many of it were chosen, and its reach in each panel."""

    name: str
    chosen: int
    reaches: list[Reach]


def opening_rosters(subject: Subject, names: Names) -> list[Roster]:
    """List the chosen nodes, and then those that were given as seeds or as blocked. An empty list is left out."""
    rosters = [_roster(title, nodes, subject, names) for title, nodes in _marked(subject)]
    return [roster for roster in rosters if roster.total]


def _marked(subject: Subject) -> Iterator[tuple[str, Ids]]:
    """Yield the title and the nodes of each list that a page may open with."""
    panel = subject.panels[-1]
    seeds, is_outbreak = panel.replay.seeds, subject.model.is_outbreak
    seeds_title = "The first cases" if is_outbreak else tr("The seeds, who believe from the start")
    if subject.is_blocking:
        yield (
            "The blockers: whom to protect" if is_outbreak else "The blockers: whom to keep from believing",
            panel.chosen,
        )
        yield seeds_title, seeds
    elif subject.is_choice:
        yield seeds_title if is_outbreak else "The seeds: whom to tell first", panel.chosen
        yield "Seeds already", np.setdiff1d(seeds, panel.chosen)
    else:
        yield seeds_title, seeds
        yield "Blocked", panel.replay.blocked


def worst_off_roster(subject: Subject, names: Names) -> Roster:
    """List those who are left out or, where the spread is a harm, those whom it reaches."""
    replay = subject.panels[-1].replay
    if subject.is_reach_harm:
        still = "still " if subject.is_blocking else ""
        title = f"Who is {still}{'infected' if subject.model.is_outbreak else 'reached'}"
        is_listed = replay.chances > _MOST_RUNS_SHARE
    else:
        title, is_listed = tr("Who is left out"), replay.chances < _MOST_RUNS_SHARE
    is_listed[replay.seeds] = is_listed[replay.blocked] = False
    if not isinstance(replay, CascadeRecord):
        title += " in most runs"
    return _roster(title, np.flatnonzero(is_listed), subject, names)


def _roster(title: str, nodes: Array, subject: Subject, names: Names) -> Roster:
    """Make the list of these nodes, group after group. Those without a group come last."""
    listed, groups = names.listable(nodes)[:_MOST_LISTED], subject.groups
    group_of = np.full(len(listed), BLANK) if groups is None else groups.of_node[listed]
    sections: dict[str, list[Entry]] = {}
    for at in np.lexsort((group_of, group_of == BLANK)).tolist():
        heading = "" if groups is None else "No group" if group_of[at] == BLANK else names.of_group(group_of[at])
        number = int(names.number_of[listed[at]])
        sections.setdefault(heading, []).append(Entry(names.of_node(listed[at]), None if number == UNDRAWN else number))
    return Roster(title, len(nodes), sections)


def group_rows(subject: Subject, names: Names) -> list[GroupRow]:
    """Make a row for each group, with the worst off first."""
    groups, last = subject.groups, subject.panels[-1]
    if groups is None:
        return []
    shares = np.array(groups.totals(last.replay.chances)) / groups.sizes
    worst_first = np.argsort(-shares if subject.is_reach_harm else shares, kind="stable")[:_MOST_ROWS]
    chosen = groups.totals(np.isin(subject.network.everyone(), last.chosen))
    return [
        GroupRow(names.of_group(at), int(chosen[at]), _reaches(subject, groups.members[at]))
        for at in worst_first.tolist()
    ]


def _reaches(subject: Subject, members: Ids) -> list[Reach]:
    """Return a group's reach in each panel."""
    reaches = rounded_alike(*(reach_in(panel.replay, members) for panel in subject.panels))
    return [Reach(reached.value / len(members), reached.out_of(len(members))) for reached in reaches]
