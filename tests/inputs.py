"""Inputs from plain Python structures, and back. In contest text, ids count from 1."""

from fractions import Fraction

import numpy as np
import pytest

from knockon._data.facade import record_of
from knockon.practice.inputs import KnockoutCase, KnockoutInput, RumorInput, SlowdownInput
from knockon.practice.shapes import generated

# For tests on random lists of edges.
# For a test that takes the fixture `kernel`, of a model that has just one kind of words.
EITHER_KERNEL = pytest.mark.parametrize("kernel", ["single runs", "counting words"], indirect=True)
REPEATS_ARE_MEANT = pytest.mark.filterwarnings(
    r"ignore:(merged \d+ repeated edge|dropped \d+ self-loop):knockon.Notice"
)


def line(numbers):
    return " ".join(map(str, numbers)) + "\n"


def rumor_text(people, pairs, spreaders):
    return RumorInput(people, np.array(list(pairs)), list(spreaders)).text().decode()


def slowdown_text(edges, destinations):
    return SlowdownInput(np.array(edges).reshape(-1, 2), destinations).text().decode()


def knockout_text(winners, asked):
    return KnockoutInput([KnockoutCase(winners, list(asked))]).text().decode()


def random_winners(seed, rounds):
    return generated("knockout", "random", 2**rounds, seed).cases[0].winners


def arcs_of(network):
    """A Network's content: (source, target) to weight, with both directions of an undirected edge."""
    nodes, graph = network.nodes.tolist(), record_of(network).graph
    lists = graph.outgoing
    return {
        (nodes[source], nodes[target]): int(weight) * Fraction(10) ** int(graph.units[target]) if graph.weighted else 1
        for source, target, weight in zip(lists.owners, lists.neighbours, lists.weights_or_ones(), strict=True)
    }


def both_ways(arcs):
    arcs = arcs if isinstance(arcs, dict) else dict.fromkeys(map(tuple, arcs), 1)
    return arcs | {(target, source): weight for (source, target), weight in arcs.items()}
