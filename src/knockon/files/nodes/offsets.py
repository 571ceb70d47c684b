"""A network and a table of nodes that count from different numbers, one from 0 and the other from 1."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, plain_integers
from knockon._data.labels.labels import Labels
from knockon._data.missing import whole_ids
from knockon._data.origin import Origin


class Positions(Labels):
    """Labels that only count the nodes from 0, because the file has neither names nor numbers for them."""


def aligned(known: Labels, cells: pa.ChunkedArray, origin: Origin) -> Labels:
    """Return the network's labels, to be matched with the table's `cells`.

    Nodes that the file left without names are numbered as the table numbers them. For any others it is an error if the
    table is off by one, since each would get its neighbour's row.
    """
    if not known.are_numbers:
        return known
    distinct = pc.unique(whole_ids(cells))
    listed = plain_integers(distinct)
    if listed is None:  # a row such as "Total" must not hide the numbering of the others
        listed = plain_integers(distinct.filter(pc.match_substring_regex(distinct, r"^(0|[1-9]\d{0,17})$")))
    nodes = plain_integers(known.values)
    if listed is None or nodes is None or not len(listed):
        return known
    if isinstance(known, Positions):
        return _numbered_like(listed, known, origin)
    if listed.min() == 1 and nodes.min() == 0 and _fit(nodes + 1, listed):
        raise origin.error(None, _off_by_one(table_start=1, without_row=0))
    if listed.min() == 0 and nodes.min() > 0 and nodes.max() > listed.max() and _fit(nodes - 1, listed):
        raise origin.error(None, _off_by_one(table_start=0, without_row=nodes.max()))
    return known


def _numbered_like(listed: Array, known: Positions, origin: Origin) -> Labels:
    """Number the nodes of a bare matrix from 0 or from 1, as the table's first or last number shows."""
    count = len(known)
    if 0 in listed or listed.min() > count:
        return known
    if listed.max() == count:
        return Labels(pa.array(np.arange(1, count + 1)).cast(pa.string()))
    cause = f"the matrix has no names, and this table does not show whether its {count:,} nodes count from 0 or from 1"
    advice = f"give the matrix a top row of labels, or make the table start at node 0 or end at node {count}"
    raise origin.error(None, f"{cause}; {advice}")


def _fit(shifted: Array, listed: Array) -> bool:
    """Tell whether the network's shifted numbers are all in the table, or run over the same range as its numbers."""
    has_same_range = (shifted.min(), shifted.max()) == (listed.min(), listed.max())
    return bool(has_same_range or np.isin(shifted, listed).all())


def _off_by_one(table_start: int, without_row: int) -> str:
    return (
        f"this table numbers the nodes from {table_start} and the network from {1 - table_start}, so each would get "
        f"the wrong row; number them alike, or if they are right as they stand, add a row for node {without_row}"
    )
