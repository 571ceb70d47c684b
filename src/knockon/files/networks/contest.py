"""A rumor input as a network."""

import numpy as np

from knockon._data.arrays import edge_sources
from knockon._data.labels import Labels
from knockon._data.origin import Origin
from knockon.contest.numbers import Numbers
from knockon.contest.rumor import Rumor
from knockon.files.networks.request import numbered
from knockon.networks.edges import Edges


def rumor_edges(numbers: Numbers) -> tuple[Edges, Labels]:
    """The acquaintances, and the spreaders."""
    rumor = Rumor(numbers)
    labels = numbered(rumor.people, 1)
    sources, targets = edge_sources(np.asarray(rumor.offsets)), np.asarray(rumor.targets)
    edges = Edges(labels, sources, targets, origin=Origin(numbers.source)).take(np.flatnonzero(sources < targets))
    return edges, labels.take(np.asarray(rumor.spreaders))
