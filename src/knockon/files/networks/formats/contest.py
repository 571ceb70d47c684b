"""A rumor input as a network."""

import io
import re

import numpy as np

from knockon._data.arrays import edge_sources
from knockon._data.labels.labels import Labels
from knockon._data.origin import Origin
from knockon.contest.numbers import ContestNumbers
from knockon.contest.rumor import read_rumor
from knockon.files.io.source import Source
from knockon.files.networks.numbering import numbered
from knockon.files.networks.request import Format, Listing, Request
from knockon.networks.building.edges import Edges


def rumor_edges(numbers: ContestNumbers) -> tuple[Edges, Labels]:
    """Read an input to the contest problem "rumor". Return its edges, and the people who believe at the start."""
    lists, spreaders = read_rumor(numbers)
    labels = numbered(lists.people, 1)
    sources = edge_sources(np.asarray(lists.offsets[1:]))
    targets = np.asarray(numbers.values[1 : lists.end]) - 1
    once_each = np.flatnonzero(sources < targets)  # which leaves out the closing zeros too
    edges = Edges(labels, sources, targets, origin=Origin(numbers.source)).take(once_each)
    return edges, labels.take(np.asarray(spreaders) - 1)


def _recognises(source: Source) -> bool:
    """Tell whether the text is a rumor input: a lone count, and then that many lines that each end in 0."""
    lines = source.first_words()
    if len(lines) < 2 or len(lines[0]) != 1 or not re.fullmatch(r"[1-9]\d{0,18}", lines[0][0]):
        return False
    return all(words[-1] == "0" and "0" not in words[:-1] for words in lines[1 : 1 + int(lines[0][0])])


def _read(source: Source, request: Request) -> Listing:
    edges, spreaders = rumor_edges(ContestNumbers(io.BytesIO(source.text.read().encode()), source.name))
    return Listing(edges, spreaders=spreaders)


FORMAT = Format("a contest input", _recognises, _read)
