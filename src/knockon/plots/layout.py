"""Where the nodes of a network of up to a few thousand go. Each component or group gets a box of its own.

A node has about one square unit of room.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csgraph

from knockon._data.arrays import Array, Ids
from knockon.plots.stress import stress_places

_GAP = 1  # between components
_NAMED_GAP = 0.25  # between groups, whose names stand there, as a share of the largest's extent
_HEIGHT = 0.85  # of all the boxes together, as a share of the side of a square of their area
_BOX_SHAPE = 0.8  # the height of a group's box, as a share of its width
_MOST_STRETCH = 2
_TINY = 1e-6


def stress_layout(is_edge: Array, group_of: Ids | None) -> Array:
    """Return an (x, y) for each node of a graph, given as a boolean adjacency matrix.

    Each group, or else each connected component, is laid out in a box of its own.
    """
    if not len(is_edge):
        return np.empty((0, 2))
    part_of = csgraph.connected_components(is_edge)[1] if group_of is None else group_of
    parts = [np.flatnonzero(part_of == one) for one in np.unique(part_of)]
    if group_of is None:
        parts.sort(key=len, reverse=True)
    layouts = list(_each_laid_out(is_edge, parts))
    if group_of is not None:
        layouts = list(map(_filling_its_box, layouts))
    extents = np.array([own.max(axis=0) for own in layouts])
    gap = _GAP if group_of is None else max(_GAP, _NAMED_GAP * extents.max())
    places = np.empty((len(is_edge), 2))
    corners = _in_columns(extents + gap) if group_of is None else _in_rows(extents + gap)
    for members, own, corner in zip(parts, layouts, corners, strict=True):
        places[members] = own + corner
    return places


def _each_laid_out(is_edge: Array, parts: list[Array]) -> Iterator[Array]:
    """Yield the layout of each part, as wide as its nodes need. Many are pairs and triangles, which share one."""
    known: dict[bytes, Array] = {}
    for members in parts:
        own_edges = is_edge[np.ix_(members, members)]
        if (shape := own_edges.tobytes()) not in known:
            places = stress_places(own_edges)
            known[shape] = places * np.sqrt(len(members) - 1) / max(places.max(), _TINY)
        yield known[shape]


def _filling_its_box(places: Array) -> Array:
    """Make a group's layout taller, within a limit, so that all the boxes have about one shape."""
    width, height = places.max(axis=0)
    return np.asarray(places * (1, np.clip(_BOX_SHAPE * width / max(height, _TINY), 1, _MOST_STRETCH)))


def _in_columns(boxes: Array) -> Iterator[Array]:
    """Pack boxes of these widths and heights into columns from the top down, and yield each one's lower left corner.

    They must come with the largest first.
    """
    height = max(boxes[:, 1].max(), _HEIGHT * np.sqrt(boxes.prod(axis=1).sum()))
    left = column_width = used = 0.0
    for box in boxes:
        if used + box[1] > height + _TINY:
            left += column_width
            column_width = used = 0
        used += box[1]
        column_width = max(column_width, box[0])
        yield np.array([left, height - used])


def _in_rows(boxes: Array) -> Iterator[Array]:
    """Set boxes in the order of reading, in rows of about equal length, and yield each one's lower left corner."""
    rows = max(1, round(_HEIGHT * np.sqrt(boxes[:, 0].sum() / boxes[:, 1].mean())))
    top = 0.0
    for row in np.array_split(boxes, min(rows, len(boxes))):
        lefts = np.cumsum(row[:, 0]) - row[:, 0] - row[:, 0].sum() / 2
        yield from np.column_stack([lefts, top - row[:, 1]])
        top -= row[:, 1].max()
