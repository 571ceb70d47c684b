"""Generators of valid inputs. A function named PROBLEM_SHAPE is a shape, and `check` tries them in this order.

Its docstring says which mistake the shape catches, and `generate --list` shows it.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from knockon._data.arrays import Array
from knockon.contest.problems import PROBLEMS
from knockon.practice.inputs import Input, KnockoutCase, KnockoutInput, RumorInput, SlowdownInput
from knockon.practice.limits import MAX_CASES, MAX_PAIRS

USUAL_SHAPE = "random"  # every problem has it
USUAL_SIZE = 8  # small enough to solve by hand, and a power of two for knockout


def _crowd(size: int, pairs: Array, spreaders: Array | list[int], rng: Generator) -> RumorInput:
    """Make a rumor input from pairs and spreaders that count from 0. It shuffles the people and the pairs."""
    names = rng.permutation(size) + 1
    return RumorInput(size, rng.permutation(names[pairs.reshape(-1, 2)]), names[spreaders])


def _distinct_pairs(size: int, count: int, rng: Generator) -> Array:
    """Draw `count` different pairs among `size` people at random, or every pair if there are fewer."""
    all_pairs = size * (size - 1) // 2
    numbers = rng.choice(all_pairs, min(count, all_pairs), replace=False)
    # The pair (larger, smaller) has the number larger * (larger - 1) / 2 + smaller, which is inverted here.
    larger = ((1 + np.sqrt(1 + 8.0 * numbers)) // 2).astype(np.int64)
    return np.column_stack([larger, numbers - larger * (larger - 1) // 2])


def _tree(parents: Array) -> Array:
    """Return the (child, parent) edges of a tree with root 0, in which node i + 1 has the parent parents[i]."""
    return np.column_stack([np.arange(1, len(parents) + 1), parents]).astype(np.int64)


def _some(size: int, share: float) -> Array:
    """Return the ids of the first `share` of `size` people, and at least one."""
    return np.arange(max(1, int(size * share)))


def rumor_sparse(size: int, rng: Generator) -> RumorInput:
    """Few acquaintances: catches a half rounded down, and a believer who counts in their first minute."""
    pair_count = int(rng.integers(size // 2, size + size // 2 + 1))
    return _crowd(size, _distinct_pairs(size, pair_count, rng), _some(size, 0.25), rng)


def rumor_isolated(size: int, rng: Generator) -> RumorInput:
    """Nobody knows anybody: catches belief without a believing acquaintance."""
    return _crowd(size, _tree(np.arange(0)), [0], rng)


def rumor_everyone(size: int, rng: Generator) -> RumorInput:
    """As many spreaders as people."""
    return _crowd(size, _distinct_pairs(size, size // 2, rng), np.arange(size), rng)


def rumor_layers(size: int, rng: Generator) -> RumorInput:
    """Fully joined layers of two: catches queueing someone twice, which takes exponential time."""
    people = np.arange(2, size)
    pairs = np.concatenate([np.column_stack([people, people // 2 * 2 - back]) for back in (1, 2)])
    return _crowd(size, pairs, np.arange(min(size, 2)), rng)


def rumor_star(size: int, rng: Generator) -> RumorInput:
    """A hub that stays one believer short: catches recounting someone's acquaintances."""
    return _crowd(size, _tree(np.zeros(size - 1)), np.arange(1, size // 2) if size > 3 else [0], rng)


def rumor_hub(size: int, rng: Generator) -> RumorInput:
    """A hub that gains one believer a minute until it tips: catches counting in 16 bits, and recounting each minute."""
    chain = np.arange(2, size)  # each knows the spreader 0, the hub 1 and the next
    pairs = [(chain, np.zeros_like(chain)), (chain, np.ones_like(chain)), (chain[:-1], chain[1:])]
    return _crowd(size, np.concatenate(pairs, axis=1).T, [0, *chain[:1]], rng)


def rumor_path(size: int, rng: Generator) -> RumorInput:
    """One person a minute: catches rescanning everyone each minute."""
    return _crowd(size, _tree(np.arange(size - 1)), [0], rng)


def rumor_dense(size: int, rng: Generator) -> RumorInput:
    """As many pairs as are allowed, among as few people as possible."""
    core = min(size, int((2 * MAX_PAIRS) ** 0.5) + 1)
    return _crowd(size, _distinct_pairs(core, MAX_PAIRS, rng), _some(core, 0.5), rng)


def rumor_random(size: int, rng: Generator) -> RumorInput:
    """Five pairs per person, and 30% spreaders."""
    return _crowd(size, _distinct_pairs(size, min(5 * size, size * size // 4), rng), _some(size, 0.3), rng)


def _farm(parents: Array, rng: Generator) -> SlowdownInput:
    """Make a slowdown input from a tree in which node i + 1 has the parent parents[i]. The root becomes pasture 1.

    The other numbers, the edges, their directions and the cows are shuffled.
    """
    names = np.append(1, rng.permutation(len(parents)) + 2)
    edges = rng.permutation(names[_tree(parents)])
    edges = rng.permuted(edges, axis=1)  # turns each edge either way
    return SlowdownInput(edges, rng.permutation(names))


def slowdown_random(size: int, rng: Generator) -> SlowdownInput:
    """Edges in either direction: catches storing them one way, updating before asking, and not undoing."""
    return _farm(rng.integers(np.arange(1, size)), rng)


def slowdown_star(size: int, rng: Generator) -> SlowdownInput:
    """The widest tree: catches a tour array of N where 2N is needed."""
    return _farm(np.zeros(size - 1), rng)


def slowdown_binary(size: int, rng: Generator) -> SlowdownInput:
    """A balanced tree."""
    return _farm(np.arange(size - 1) // 2, rng)


def slowdown_path(size: int, rng: Generator) -> SlowdownInput:
    """The deepest tree: catches recursion, and walking to the root for every cow."""
    return _farm(np.arange(size - 1), rng)


def slowdown_caterpillar(size: int, rng: Generator) -> SlowdownInput:
    """A long path with a leaf at every step."""
    return _farm(np.arange(size - 1) // 2 * 2, rng)


def slowdown_descent(size: int, rng: Generator) -> SlowdownInput:
    """A path filled from the root down, which gives the largest answers."""
    return SlowdownInput(_tree(np.arange(size - 1)) + 1, np.arange(1, size + 1))


def _bracket(players: int, rng: Generator, left_wins: float = 0.5) -> KnockoutCase:
    """Play a random tournament that asks about every player. The lower number wins a bout with chance `left_wins`."""
    standing, winners = np.arange(1, players + 1), []
    while len(standing) > 1:
        standing = np.where(rng.random(len(standing) // 2) < left_wins, standing[::2], standing[1::2])
        winners += standing.tolist()
    return KnockoutCase(winners, (rng.permutation(players) + 1).tolist())


def knockout_random(size: int, rng: Generator) -> KnockoutInput:
    """One case that asks about everyone: catches direct wins only, and arrays sized for 128 players."""
    return KnockoutInput([_bracket(size, rng)])


def knockout_ordered(size: int, rng: Generator) -> KnockoutInput:
    """A case in which the lower number always wins, and one in which the higher does."""
    return KnockoutInput([_bracket(size, rng, 1), _bracket(size, rng, 0)])


def knockout_mixed(size: int, rng: Generator) -> KnockoutInput:
    """Cases of differing sizes, with few questions: catches state left over from the case before."""
    cases = [_bracket(players, rng) for players in [size, *2 ** rng.integers(1, size.bit_length(), 3)]]
    return KnockoutInput([replace(case, asked=case.asked[: rng.integers(1, 5)]) for case in cases])


def knockout_full(size: int, rng: Generator) -> KnockoutInput:
    """As many cases as are allowed, each asking about everyone."""
    return KnockoutInput([_bracket(size, rng) for _ in range(MAX_CASES)])


SHAPES: dict[str, dict[str, Callable[[int, Generator], Input]]] = {
    problem: {name.partition("_")[2]: make for name, make in globals().items() if name.startswith(f"{problem}_")}
    for problem in PROBLEMS
}


def generated(problem: str, shape: str, size: int, rng: int, framing: str = "eof") -> Input:
    """Make an input of this shape and size, even past the statement's limit.

    For knockout the size is a power of two.
    """
    made = SHAPES[problem][shape](size, np.random.default_rng([rng, size]))
    return replace(made, framing=framing) if isinstance(made, KnockoutInput) else made
