"""What a picture or a page shows of a network: which nodes, where, and what became of them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from knockon._data.arrays import Array, Ids
from knockon._data.columns import to_list
from knockon._data.labels.interning import BLANK
from knockon.choosing.record import ChoiceRecord
from knockon.choosing.replay import Replay
from knockon.errors import InputError, notify
from knockon.networks.groups import Groups
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.threshold import CascadeRecord
from knockon.networks.node_columns import node_column
from knockon.plots.layout import stress_layout
from knockon.plots.style import label


class Room(NamedTuple):
    """How much a drawing can hold. Of a network with over `most_nodes`, it shows an `excerpt` of that many."""

    most_nodes: int
    excerpt: int
    most_edges: int


# An excerpt is a network's densest part, so more would blur. A sample of the edges keeps a vector file small.
PICTURE_ROOM = Room(most_nodes=2000, excerpt=1000, most_edges=30_000)
MOST_GROUPS = 50  # the names of more would run into each other
_MOST_STRETCH = 1.6  # of a layout to fill its panel, one way more than the other


@dataclass(frozen=True)
class Panel:
    """One outcome to draw on a network. `chosen` are the nodes to name, if there is no room to name all."""

    replay: Replay
    chosen: Ids
    title: str = ""

    @property
    def shades(self) -> Array:
        """Return the value that colours each node: its round, or its chance of believing, or NaN if it never does."""
        if isinstance(self.replay, CascadeRecord):
            return np.where(self.replay.rounds < 0, np.nan, self.replay.rounds)
        return np.where(self.replay.chances > 0, self.replay.chances, np.nan)


def panel_of(replay: Replay) -> Panel:
    """Return the panel of a spread that no search chose, which names its seeds and its blocked nodes."""
    return Panel(replay, np.append(replay.seeds, replay.blocked))


def panels_of(choice: ChoiceRecord) -> list[Panel]:
    """Return the one panel of chosen seeds, or the two panels before and after blocking."""
    if choice.before is None:
        return [Panel(choice.replay, choice.nodes)]
    return [Panel(choice.before, choice.plan.seeds, "before"), Panel(choice.replay, choice.nodes, "after")]


def shown_groups(choice: ChoiceRecord) -> Groups | None:
    """Return the groups that a choice was fair to or planned apart, if there are any."""
    groups = choice.plan.fair_groups or choice.plan.groups
    return groups if groups.were_given else None


def rounds_to_play(busy_rounds: Array, most: int) -> Array:
    """Return round 0 and each of the busy rounds, in order. Of more than `most`, evenly spaced ones are taken."""
    rounds = np.union1d(0, busy_rounds)
    return np.asarray(rounds[np.linspace(0, len(rounds) - 1, min(len(rounds), most)).round().astype(int)], np.int64)


class Scene:
    """The part of a network that is drawn, with its names, edges and layout.

    `nodes` holds the ids of the drawn nodes. Everything else here refers to them by their position in `nodes`.
    `members` holds those of each group that is to be named, by the group's number.
    """

    def __init__(
        self, network: LabelledGraph, panels: list[Panel], groups: Groups | None = None, room: Room = PICTURE_ROOM
    ) -> None:
        """Choose the nodes and edges to draw, and place the nodes by their own x and y or else by a layout."""
        self.panels = panels
        self.groups = groups
        graph = panels[0].replay.model.graph  # without edges between groups that were planned apart
        lists = graph.outgoing
        adjacency = csr_array((np.ones(graph.arc_count), lists.neighbours, lists.offsets), (len(graph), len(graph)))
        self.nodes = network.everyone() if len(graph) <= room.most_nodes else _heart(adjacency, panels, room.excerpt)
        self.names = [label(name) for name in network.labels.take(self.nodes).array.tolist()]
        is_arc = adjacency[self.nodes][:, self.nodes].astype(bool).toarray()
        self.edges = np.argwhere(is_arc if graph.directed else np.triu(is_arc))
        self.has_all_edges = len(self.edges) <= room.most_edges
        if not self.has_all_edges:
            self.edges = np.random.default_rng(0).choice(self.edges, room.most_edges, replace=False)

        group_of = groups.of_node[self.nodes] if groups is not None and len(groups) <= MOST_GROUPS else None
        self.members: dict[int, Array] = {}
        if group_of is not None:
            self.members = {int(at): np.flatnonzero(group_of == at) for at in np.setdiff1d(group_of, BLANK)}
        own = _own_places(network, self.nodes)
        self.is_map = own is not None
        self.most_stretch = 1 if self.is_map else _MOST_STRETCH  # a map keeps its shape
        self.places = stress_layout(is_arc | is_arc.T, group_of) if own is None else own


def _heart(adjacency: csr_array, panels: list[Panel], most: int) -> Ids:
    """Choose the nodes to draw from a network that is too large to draw whole.

    The chosen nodes and the seeds come first, up to half of all. Then come the likeliest believers, and then those who
    hear from the most of these.
    """
    chances = np.mean([panel.replay.chances for panel in panels], axis=0)
    heard = chances @ adjacency
    marked = np.concatenate([panels[-1].chosen, panels[-1].replay.seeds])[: most // 2]
    is_marked = np.isin(np.arange(len(heard)), marked)
    touched = np.count_nonzero(heard + chances + is_marked)
    ranked = np.lexsort((-heard, -chances, ~is_marked))
    return np.sort(ranked[: np.clip(touched, 1, most)]).astype(np.int32)


def _own_places(network: LabelledGraph, nodes: Ids) -> Array | None:
    """Return the nodes' positions from their attributes x and y, or None if they have no usable ones."""
    places = np.full((len(network.graph), 2), np.nan)
    try:
        for axis, name in enumerate("xy"):
            column = node_column(network, name, name).numbers_only()
            places[column.nodes, axis] = to_list(column.cells)
    except (InputError, TypeError, ValueError):  # there are no such columns, or they hold no numbers
        return None
    places = places[nodes]
    # Where most nodes share a spot, x and y are more likely the variables of a study.
    if np.isfinite(places).all() and 2 * len(np.unique(places, axis=0)) > len(nodes):
        return places
    notify("the picture does not use x and y, as they do not give each node a place of its own")
    return None
