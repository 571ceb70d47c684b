"""Places for the nodes of one component or group, at distances that follow the lengths of the paths between them.

The method is stress majorization (Gansner, Koren and North, "Graph drawing by stress majorization", 2004). In a large
part, a node heeds only its neighbours and a few pivots, each of which stands for the nodes around it (Ortmann, Klimenta
and Brandes, "A sparse stress model", 2016). One unit of length is an edge of mean length.
"""

import numpy as np
from scipy.sparse import csgraph, csr_array
from scipy.spatial import KDTree

from knockon._data.arrays import Array

_STEPS = 100
_PIVOTS = 250  # in a part of up to this many nodes, all are pivots and nothing is approximated
_STARTING_PIVOTS = 50  # whose distances give the first layout
_SHORTEST = 0.12  # the length of an edge whose ends share all their neighbours; it is about 1 if they share none
_SHARPNESS = 4  # so that sharing a fifth of them already halves an edge
_FEW_NODES = 30  # these show no communities, and look better with edges of one length
_MOST_NEIGHBOURS = 30  # on average, that pull at a node; more would take time and change little
_JITTER = 0.05  # parts nodes that would lie on one spot
_LEAST_SPACING = 0.45  # between two nodes, as a share of what an even grid over their box would give them
_SPACING_STEPS = 60
_CROWD = 6  # the nearest nodes that one makes room for, which is as many as fit around it
_TINY = 1e-6


def stress_places(is_edge: Array) -> Array:
    """Lay out a graph, given as a boolean adjacency matrix, and return an (x, y) for each node.

    The result has its long axis level, its first node to the lower left, and its lower left corner at 0.
    """
    if len(is_edge) == 1:
        return np.zeros((1, 2))
    rng = np.random.default_rng(0)
    lengths = _edge_lengths(is_edge)
    pivots = rng.permutation(len(is_edge))[:_PIVOTS]
    distances = _distances(lengths, pivots)
    places = _first_layout(distances[:, :_STARTING_PIVOTS], rng)
    far, near = _PivotTerms(pivots, distances), _NeighbourTerms(lengths, pivots, rng)
    total_weights = far.total_weights + near.total_weights
    for _ in range(_STEPS):
        aims = (far.weighted_aims(places) + near.weighted_aims(places)) / total_weights[:, None]
        places = (places + 2 * aims) / 3  # a whole step would make a pair of nodes swing for ever
    places = _spaced(_levelled(places), rng)
    return np.asarray(places - places.min(axis=0))


class _PivotTerms:
    """The stress between each node, in a row, and each pivot, in a column."""

    def __init__(self, pivots: Array, distances: Array) -> None:
        """Weigh each pivot by the nodes of its region that lie nearer to it than half the way to the row's node."""
        self._pivots = pivots
        self._weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
        regions = distances.argmin(axis=1)
        for at, column in enumerate(distances.T):
            self._weights[:, at] *= np.searchsorted(np.sort(column[regions == at]), column / 2, "right")
        self._strengths = self._weights * distances
        self.total_weights = self._weights.sum(axis=1)

    def weighted_aims(self, places: Array) -> Array:
        """Add up, for each node, the weighted places at which it would have the right distance from each pivot."""
        anchors = places[self._pivots]
        gaps = np.sqrt((places[:, :1] - anchors[:, 0]) ** 2 + (places[:, 1:] - anchors[:, 1]) ** 2)
        pushes = self._strengths / (gaps + _TINY)
        return np.asarray((self._weights - pushes) @ anchors + pushes.sum(axis=1, keepdims=True) * places)


class _NeighbourTerms:
    """The stress between each node and those of its neighbours that are no pivots."""

    def __init__(self, lengths: csr_array, pivots: Array, rng: np.random.Generator) -> None:
        edges = lengths.tocoo()
        kept = rng.permutation(np.flatnonzero(~np.isin(edges.col, pivots)))[: _MOST_NEIGHBOURS * lengths.shape[0]]
        self._nodes, self._others, self._lengths = edges.row[kept], edges.col[kept], edges.data[kept]
        shape = lengths.shape[0], len(kept)
        self._summing = csr_array((self._lengths**-2, (self._nodes, np.arange(len(kept)))), shape)
        self.total_weights = self._summing.sum(axis=1)

    def weighted_aims(self, places: Array) -> Array:
        """Add up, for each node, the weighted places at which each of its edges would have the right length."""
        anchors = places.take(self._others, axis=0)
        away = places.take(self._nodes, axis=0) - anchors
        stretches = self._lengths / (np.hypot(*away.T) + _TINY)
        return np.asarray(self._summing @ (anchors + away * stretches[:, None]))


def _edge_lengths(is_edge: Array) -> csr_array:
    """Give each edge a length, which is shorter the more neighbours its ends share.

    Counting mere steps would hide a dense network's communities.
    """
    lengths = csr_array(is_edge, dtype=np.float32)
    if len(is_edge) <= _FEW_NODES or not lengths.nnz:
        return lengths
    rows, degrees = np.packbits(is_edge, axis=1), is_edge.sum(axis=1)
    for node in range(len(is_edge)):
        own = slice(*lengths.indptr[node : node + 2])
        others = lengths.indices[own]
        shared = np.bitwise_count(rows[others] & rows[node]).sum(axis=1, dtype=np.int64)
        overlap = shared / (degrees[node] + degrees[others] - shared)  # Jaccard's index
        lengths.data[own] = _SHORTEST + (1 - overlap) ** _SHARPNESS
    lengths.data /= lengths.data.mean()
    return lengths


def _distances(lengths: csr_array, pivots: Array) -> Array:
    """Return the length of the shortest path from each node, in a row, to each pivot."""
    distances = csgraph.dijkstra(lengths, indices=pivots).T
    is_joined = np.isfinite(distances)  # a group may be in pieces
    return np.where(is_joined, distances, max(distances[is_joined].max() / 2, 1)).astype(np.float32)


def _first_layout(distances: Array, rng: np.random.Generator) -> Array:
    """Make a rough layout by classical scaling on the distances to a few pivots (Brandes and Pich, 2006)."""
    squares = distances**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    axes = np.linalg.svd(centred, full_matrices=False)[0][:, :2]
    places = axes / np.ptp(axes) * distances.max() + rng.normal(0, _JITTER, axes.shape)
    return np.asarray(places, np.float32)


def _levelled(places: Array) -> Array:
    """Turn a layout so that its longest axis is x, and its first node lies to the lower left."""
    places = places - places.mean(axis=0)
    _, principal_axes = np.linalg.eigh(places.T @ places)
    places = places @ principal_axes[:, ::-1]
    return np.asarray(places * np.where(places[0] > 0, -1, 1))


def _spaced(places: Array, rng: np.random.Generator) -> Array:
    """Push apart the nodes that lie too close to be told apart, as those with the same neighbours may."""
    spacing = _LEAST_SPACING * np.sqrt(np.ptp(places, axis=0).prod() / len(places))
    if len(places) <= _CROWD or not spacing:
        return places
    # A heap is first scattered over about the room that it needs, as pushing alone would take long to do.
    heaps = KDTree(places).query_ball_point(places, spacing / 2, return_length=True)
    places = places + rng.normal(size=places.shape) * (spacing / 4 * np.sqrt(heaps - 1))[:, None]
    for _ in range(_SPACING_STEPS):
        gaps, others = (found[:, 1:] for found in KDTree(places).query(places, 1 + _CROWD))
        shares = np.maximum(spacing - gaps, 0) / (gaps + _TINY) / 2
        places = places + ((places[:, None] - places[others]) * shares[..., None]).sum(axis=1)
    return np.asarray(places)
