"""Nodes that a format numbers, and the labels that it may give them."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Ids, first_true, plain_integers
from knockon._data.columns import is_integer
from knockon._data.labels.labels import Labels
from knockon._data.origin import Origin
from knockon.errors import InputError

MAX_UNLISTED_NODES = 10_000_000
_NUMBER = re.compile(r"\d{1,18}")  # that many digits always fit 64 bits


def numbered(count: int, first: int) -> Labels:
    """Make `count` text labels that are the numbers from `first` on."""
    return Labels(pa.array(np.arange(first, first + count)).cast(pa.string()))


def check_declared(nodes: int, mentions: int, source: str, line: int | None) -> None:
    """Refuse a declared count of nodes that is far above the most that the file mentions, before memory is taken."""
    if nodes > mentions + MAX_UNLISTED_NODES:
        cause = f"{nodes:,} nodes are declared, but at most {MAX_UNLISTED_NODES:,} may be without edges"
        raise InputError(cause, source, line)


def node_numbers(cells: pa.ChunkedArray, nodes: int, origin: Origin) -> Ids:
    """Turn cells that hold node numbers from 1 to `nodes` into ids from 0. Any other cell is an error."""
    numbers = np.asarray(cells) if is_integer(cells) else plain_integers(cells.combine_chunks())
    if numbers is None:
        texts = cells.to_pylist()
        numbers = np.array([int(text) if _NUMBER.fullmatch(text) else 0 for text in texts], np.int64)
    row = first_true((numbers < 1) | (numbers > nodes))
    if row is not None:
        raise origin.error(row, f"{str(cells[row])!r} is not a node: they are numbered from 1 to {nodes}")
    ids: Ids = (numbers - 1).astype(np.int32)
    return ids


def named(ids: Labels, names: Sequence[str | None], origin: Origin) -> Labels:
    """Label the nodes by their names, or by id where one has none. If two would share a label, all keep their ids."""
    if not any(names):
        return ids
    labels = [name or ids[at] for at, name in enumerate(names)]
    if len(set(labels)) == len(labels):
        return Labels(pa.array(labels, pa.string()))
    origin.notify("some nodes share a label, so all go by their ids")
    return ids
