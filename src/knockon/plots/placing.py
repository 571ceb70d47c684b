"""Fitting a layout into a picture, so that nodes and labels do not cover each other. Lengths are in points."""

from collections.abc import Iterator

import numpy as np

from knockon._data.arrays import Array

_TINY = 1e-6
_MOST_PUSHES = 500
_PUSH_SHARE = 0.4  # of an overlap, by which each of two boxes gives way in one push
_PUSH_POINTS = 0.3  # and this much more, so that the overlap does come to an end
_DIRECTIONS = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (0.7, 1), (-0.7, 1), (0.7, -1), (-0.7, -1)])  # best first
_MARK_ROOM = 17  # points across: more than a mark, or a label would seem to be its name
_COVERING = 16  # a label passes over about this many nearer spots to cover no node
_LABEL_GAPS = np.arange(9, 120, 8)  # in points, from a node to the edge of its label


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
