"""Inputs from plain Python structures, and back. In contest text, ids count from 1."""

from fractions import Fraction


def line(numbers):
    return " ".join(map(str, numbers)) + "\n"


def rumor_text(people, pairs, spreaders):
    knows = [[] for _ in range(people + 1)]
    for first, second in pairs:
        knows[first].append(second)
        knows[second].append(first)
    lists = "".join(line([*others, 0]) for others in knows[1:])
    return f"{people}\n{lists}{len(spreaders)}\n{line(spreaders)}"


def slowdown_text(edges, destinations):
    return f"{len(destinations)}\n" + "".join(map(line, edges)) + "".join(f"{end}\n" for end in destinations)


def knockout_text(winners, asked):
    return f"{len(winners).bit_length()}\n{line(winners)}{line([len(asked), *asked])}"


def random_pairs(rng, people, count):
    pairs = {}
    while len(pairs) < count:
        first, second = rng.randint(1, people), rng.randint(1, people)
        if first != second:
            pairs[min(first, second), max(first, second)] = None
    return list(pairs)


def shuffled_tree(rng, size, parent_of):
    """The tree in which node i hangs under parent_of(i) < i, relabelled below the root, its edges in any order."""
    labels = [1, *rng.sample(range(2, size + 1), size - 1)]
    edges = [(labels[node], labels[parent_of(node)])[:: rng.choice((1, -1))] for node in range(1, size)]
    rng.shuffle(edges)
    return edges


def random_winners(rng, rounds):
    winners, standing = [], range(1, 2**rounds + 1)
    while len(standing) > 1:
        standing = [rng.choice(standing[at : at + 2]) for at in range(0, len(standing), 2)]
        winners += standing
    return winners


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
