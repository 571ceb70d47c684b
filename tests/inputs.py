"""Inputs from plain Python structures, and back. In contest text, ids count from 1."""

from fractions import Fraction

import numpy as np

from knockon.practice.inputs import Bracket, KnockoutInput, RumorInput, SlowdownInput
from knockon.practice.shapes import generated


def line(numbers):
    return " ".join(map(str, numbers)) + "\n"


def rumor_text(people, pairs, spreaders):
    return RumorInput(people, np.array(list(pairs)), list(spreaders)).text().decode()


def slowdown_text(edges, destinations):
    return SlowdownInput(np.array(edges).reshape(-1, 2), destinations).text().decode()


def knockout_text(winners, asked):
    return KnockoutInput([Bracket(winners, list(asked))]).text().decode()


def random_winners(seed, rounds):
    return generated("knockout", "random", 2**rounds, seed).cases[0].winners


def arcs_of(network):
    """A Network's content: (source, target) to weight, with both directions of an undirected edge."""
    nodes, adjacency = network.nodes.tolist(), network._adjacency
    return {
        (source, nodes[target]): (
            int(adjacency.weights[edge]) * Fraction(10) ** int(adjacency.units[target]) if network.weighted else 1
        )
        for index, source in enumerate(nodes)
        for edge in range(adjacency.offsets[index], adjacency.offsets[index + 1])
        for target in [adjacency.targets[edge]]
    }


def both_ways(arcs):
    arcs = arcs if isinstance(arcs, dict) else dict.fromkeys(map(tuple, arcs), 1)
    return arcs | {(target, source): weight for (source, target), weight in arcs.items()}
