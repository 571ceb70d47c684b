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
    return Labels(pa.array(np.arange(first, first + count)).cast(pa.string()))


def check_declared(nodes: int, mentions: int, source: str, line: int | None) -> None:
    """Refuse a count of nodes that the file's content comes nowhere near, before memory is taken for them."""
    if nodes > mentions + MAX_UNLISTED_NODES:
        cause = f"{nodes:,} nodes are declared, but at most {MAX_UNLISTED_NODES:,} may be without edges"
        raise InputError(cause, source, line)


def node_numbers(cells: pa.ChunkedArray, nodes: int, origin: Origin) -> Ids:
    """Zero-based ids from cells that must hold 1..nodes."""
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
    """The nodes' names if they tell every node apart, else their ids."""
    if not any(names):
        return ids
    labels = [name or ids[at] for at, name in enumerate(names)]
    if len(set(labels)) == len(labels):
        return Labels(pa.array(labels, pa.string()))
    origin.notify("some nodes share a label, so all go by their ids")
    return ids
