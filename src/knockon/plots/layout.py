"""Where the nodes of a network of up to a few thousand go. One unit of length is an edge of mean length.

Each component is laid out by stress majorization (Gansner, Koren and North, "Graph drawing by stress majorization",
2004), which makes distances follow path lengths.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csgraph

from knockon._data.arrays import Array, Ids

_STEPS = 100
_SHORTEST = 0.12  # the length of an edge whose ends share all their neighbours; it is about 1 if they share none
_SHARPNESS = 4  # so that sharing a fifth of them already halves an edge
_FEW_NODES = 30  # these show no communities, and look better with edges of one length
_PIVOTS = 50  # nodes whose distances give the first layout
_JITTER = 0.05  # parts nodes that would lie on one spot
_GAP = 0.07  # between components, as a share of the largest's extent
_NAMED_GAP = 0.3  # between groups, whose names stand there
_LEAST_GAP = 0.4
_LONE_ROOM = 0.8  # across the box of a node without edges, as a share of the room that another node has on average
_TINY = 1e-6
_MOST_PUSHES = 500
_PUSH_SHARE = 0.4  # of an overlap, by which each of two boxes gives way in one push
_PUSH_POINTS = 0.3  # and this much more, so that the overlap does come to an end
_DIRECTIONS = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (0.7, 1), (-0.7, 1), (0.7, -1), (-0.7, -1)])  # best first
_MARK_ROOM = 17  # points across: more than a mark, or a label would seem to be its name
_COVERING = 16  # a label passes over about this many nearer spots to cover no node
_LABEL_GAPS = np.arange(9, 120, 8)  # in points, from a node to the edge of its label


def stress_layout(is_edge: Array, group_of: Ids | None) -> Array:
    """Return an (x, y) for each node of a graph, given as a boolean adjacency matrix.

    Each group, or else each connected component, is laid out in a box of its own.
    """
    part_of = csgraph.connected_components(is_edge)[1] if group_of is None else group_of
    parts = sorted((np.flatnonzero(part_of == one) for one in np.unique(part_of)), key=len, reverse=True)
    gap = _GAP if group_of is None else _NAMED_GAP
    layouts = [_of_part(is_edge[np.ix_(members, members)]) for members in parts]
    places = np.empty((len(is_edge), 2))
    for members, own, corner in zip(parts, layouts, _corners(layouts, gap), strict=True):
        places[members] = own + corner
    return places


def _distances(is_edge: Array) -> Array:
    """Return the matrix of shortest-path lengths, where an edge is shorter the more neighbours its ends share.

    Counting mere steps would hide a dense network's communities.
    """
    edges = is_edge.astype(np.float32)
    shared, degrees = edges @ edges, edges.sum(axis=1)
    overlap = shared / np.maximum(degrees[:, None] + degrees - shared, 1)  # Jaccard's index
    lengths = edges * (_SHORTEST + (1 - overlap) ** _SHARPNESS) if len(edges) > _FEW_NODES else edges
    distances = csgraph.shortest_path(lengths * (edges.sum() / max(lengths.sum(), _TINY)))
    is_joined = np.isfinite(distances)  # a group may be in pieces
    return np.where(is_joined, distances, max(distances[is_joined].max() / 2, 1)).astype(np.float32)


def _of_part(is_edge: Array) -> Array:
    """Lay out one group or component by stress majorization, and return an (x, y) for each node.

    The result has its long axis level, its first node to the lower left, and its lower left corner at 0.
    """
    if len(is_edge) == 1:
        return np.zeros((1, 2))
    distances = _distances(is_edge)
    inverses = np.divide(1, distances, out=np.zeros_like(distances), where=distances > 0)
    weights = inverses**2
    total_weights = weights.sum(axis=1, keepdims=True)
    places = _first_layout(distances)
    for _ in range(_STEPS):
        x, y = places.T
        pushes = inverses / (np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2) + _TINY)
        np.fill_diagonal(pushes, 0)
        aims = (weights @ places + pushes.sum(axis=1, keepdims=True) * places - pushes @ places) / total_weights
        places = (places + 2 * aims) / 3  # a whole step would make a pair of nodes swing for ever
    places = places - places.mean(axis=0)
    _, principal_axes = np.linalg.eigh(places.T @ places)
    places = places @ principal_axes[:, ::-1]  # the longest axis becomes x
    places *= np.where(places[0] > 0, -1, 1)
    return np.asarray(places - places.min(axis=0))


def _first_layout(distances: Array) -> Array:
    """Make a rough layout to start from, by classical scaling on the distances to a few random nodes.

    The method is that of Brandes and Pich, 2006.
    """
    rng = np.random.default_rng(0)
    squares = distances[:, rng.permutation(len(distances))[:_PIVOTS]] ** 2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    axes = np.linalg.svd(centred, full_matrices=False)[0][:, :2]
    places = axes / np.ptp(axes) * distances.max() + rng.normal(0, _JITTER, axes.shape)
    return np.asarray(places, np.float32)


def _corners(layouts: list[Array], gap: float) -> Iterator[Array]:
    """Pack the layouts into columns from the top down, and yield the lower left corner of each.

    They must come with the largest first.
    """
    extents = np.array([own.max(axis=0) for own in layouts])
    boxes = extents + max(gap * extents.max(), _LEAST_GAP)
    is_lone = np.array([len(own) == 1 for own in layouts])
    if not is_lone.all():
        mean_area = boxes[~is_lone].prod(axis=1).sum() / sum(len(own) for own in layouts if len(own) > 1)
        boxes[is_lone] = np.minimum(boxes[is_lone], _LONE_ROOM * np.sqrt(mean_area))
    height = max(boxes[:, 1].max(), 0.85 * np.sqrt(boxes.prod(axis=1).sum()))
    left = column_width = used = 0.0
    for box in boxes:
        if used + box[1] > height + _TINY:
            left += column_width
            column_width = used = 0
        used += box[1]
        column_width = max(column_width, box[0])
        yield np.array([left, height - used])


def fitted(places: Array, size: Array, margins: Array, most_stretch: float) -> Array:
    """Scale and move the points to fill a box of that size, in its middle.

    The margins are for both sides together. One axis is scaled at most `most_stretch` times as much as the other.
    """
    extent = np.ptp(places, axis=0)
    scales = (size - margins) / np.maximum(extent, _TINY * (extent.max() or 1))
    centred = places - places.min(axis=0) - extent / 2
    return np.asarray(size / 2 + centred * np.minimum(scales, most_stretch * scales.min()))


def parted(places: Array, boxes: Array, size: Array) -> Array | None:
    """Push nodes apart within `size` until their boxes no longer overlap. Return their places, or None on failure."""
    low, high = boxes / 2, size - boxes / 2
    # The arrays below have a row and a column for each node, and then x and y.
    room = (boxes[:, None] + boxes) / 2
    order = np.subtract.outer(range(len(places)), range(len(places)))
    for _ in range(_MOST_PUSHES):
        gaps = places[:, None] - places + _TINY * order[..., None]  # which parts nodes that lie on one spot
        overlaps = room - np.abs(gaps)
        clash = (overlaps > 0).all(axis=2) & (order != 0)
        if not clash.any():
            return places
        is_way_out = clash[..., None] & (overlaps == overlaps.min(axis=2, keepdims=True))
        pushes = np.where(is_way_out, np.sign(gaps) * (_PUSH_SHARE * overlaps + _PUSH_POINTS), 0)
        places = np.clip(places + pushes.sum(axis=1), low, high)
    return None


def label_spots(anchors: Array, boxes: Array, places: Array, marks: Array, size: Array) -> Iterator[tuple[int, Array]]:
    """Find a spot for each label, and yield the label's number with the middle of its spot.

    A spot is near the label's anchor, covers few of the nodes at `places`, and is clear of `marks` and of other labels.

    One that finds no room within `size` is left out, since a pile of them could not be read.
    """
    taken, taken_boxes = marks, np.full(marks.shape, _MARK_ROOM)
    for at, (anchor, box) in enumerate(zip(anchors, boxes, strict=True)):
        spots = np.concatenate([anchor + _DIRECTIONS * (box / 2 + gap) for gap in _LABEL_GAPS])
        clashes = (np.abs(spots[:, None] - taken) < (box + taken_boxes) / 2).all(axis=2).any(axis=1)
        is_free = ~clashes & (np.abs(spots - size / 2) <= (size - box) / 2).all(axis=1)
        covered = (np.abs(spots[:, None] - places) < (box + _MARK_ROOM / 2) / 2).all(axis=2).sum(axis=1)
        costs = np.arange(len(spots)) + _COVERING * np.log1p(covered)
        if is_free.any():
            spot = spots[is_free][costs[is_free].argmin()]
            taken, taken_boxes = np.vstack([taken, spot]), np.vstack([taken_boxes, box])
            yield at, spot
