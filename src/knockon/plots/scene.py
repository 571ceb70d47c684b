"""What a picture of a network shows: which nodes, where, and what became of them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from knockon._data.arrays import Array, Ids
from knockon._data.columns import to_list
from knockon.choosing.replay import Replay
from knockon.errors import InputError, notify
from knockon.networks.groups import Groups
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.threshold import CascadeRecord
from knockon.networks.node_columns import node_column
from knockon.plots.layout import stress_layout
from knockon.plots.style import label

MOST_NODES = 2000  # the layout takes quadratic time
EXCERPT = 1000  # nodes are drawn of a larger network; they are its densest part, so more would blur
MOST_SEEDS = EXCERPT // 2  # this many seeds are sure to be drawn; with more, there would be little else
_MOST_GROUPS = 50  # the names of more would run into each other
_MOST_STRETCH = 1.6  # of a layout to fill its panel, one way more than the other
_MOST_EDGES = 30_000  # a sample of this many looks the same, and keeps a vector file small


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


class Scene:
    """The part of a network that is drawn, with its names, edges and layout.

    `nodes` holds the ids of the drawn nodes. Everything else here refers to them by their position in `nodes`.
    """

    def __init__(self, network: LabelledGraph, replay: Replay, groups: Groups | None = None) -> None:
        """Choose the nodes and edges to draw, and place the nodes by their own x and y or else by a layout."""
        graph = replay.model.graph  # without edges between groups
        lists = graph.outgoing
        adjacency = csr_array((np.ones(graph.arc_count), lists.neighbours, lists.offsets), (len(graph), len(graph)))
        self.nodes = network.everyone() if len(graph) <= MOST_NODES else _heart(adjacency, replay)
        self.names = [label(name) for name in network.labels.take(self.nodes).array.tolist()]
        is_arc = adjacency[self.nodes][:, self.nodes].astype(bool).toarray()
        self.edges = np.argwhere(is_arc if graph.directed else np.triu(is_arc))
        if len(self.edges) > _MOST_EDGES:
            self.edges = np.random.default_rng(0).choice(self.edges, _MOST_EDGES, replace=False)

        self.groups: dict[str, Ids] = {}
        group_of = None
        if groups is not None and groups.labels is not None and len(groups) <= _MOST_GROUPS:
            self.groups = {f"{groups.name} {label(groups.labels[at])}": ids for at, ids in enumerate(groups.members)}
            group_of = groups.of_node
        own = _own_places(network, self.nodes)
        self.most_stretch = _MOST_STRETCH if own is None else 1  # a map keeps its shape
        self.places = stress_layout(is_arc | is_arc.T, group_of) if own is None else own


def _heart(adjacency: csr_array, replay: Replay) -> Ids:
    """Choose the nodes to draw from a network that is too large to draw whole.

    The seeds come first, then the likeliest believers, and then those who hear from the most of these.
    """
    heard = replay.chances @ adjacency
    is_seed = np.isin(np.arange(len(heard)), replay.seeds[:MOST_SEEDS])
    touched = np.count_nonzero(heard + replay.chances)
    ranked = np.lexsort((-heard, 1.0 - replay.chances, ~is_seed))
    return np.sort(ranked[: np.clip(touched, 1, EXCERPT)]).astype(np.int32)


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
