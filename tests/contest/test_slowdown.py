import itertools
import random

import pytest

from knockon import InputError, explain, solve
from knockon.practice.shapes import SHAPES, generated
from tests.inputs import slowdown_text
from tests.oracles import walk_to_the_root


def passed(edges, destinations):
    return [int(word) for word in solve("slowdown", slowdown_text(edges, destinations)).split()]


def is_tree(edges):
    reached = {1}
    for _ in edges:
        reached |= {end for edge in edges if reached & set(edge) for end in edge}
    return len(reached) == len(edges) + 1


def test_sample():
    assert solve("slowdown", b"5\n1 4\n5 4\n1 3\n2 4\n4\n2\n1\n5\n3\n") == b"0\n1\n0\n2\n1\n"


@pytest.mark.parametrize("size", range(1, 6))
def test_every_small_case(size):
    pastures = range(1, size + 1)
    orders = list(itertools.product(pastures, repeat=size) if size < 5 else itertools.permutations(pastures))
    possible = list(itertools.combinations_with_replacement(pastures, 2))
    for edges in itertools.combinations_with_replacement(possible, size - 1):
        if is_tree(edges):
            assert all(passed(edges, order) == walk_to_the_root(edges, order) for order in orders)
        else:
            with pytest.raises(InputError, match="not a tree"):
                passed(edges, pastures)


@pytest.mark.parametrize("shape", SHAPES["slowdown"])
@pytest.mark.parametrize("seed", range(8))
def test_random_cases(shape, seed):
    rng = random.Random(seed)
    size = rng.randint(6, 150)
    edges, destinations = (
        generated("slowdown", shape, size, seed).edges.tolist(),
        rng.choices(range(1, size + 1), k=size),
    )
    assert passed(edges, destinations) == walk_to_the_root(edges, destinations)


def test_edges_lead_both_ways():
    assert passed([(2, 1), (3, 2)], [1, 2, 3]) == [0, 1, 2]


def test_a_cow_counts_others_at_her_destination_but_not_herself():
    assert passed([(1, 2), (2, 3)], [2, 2, 3]) == [0, 1, 2]


def test_siblings_do_not_count():
    assert passed([(1, 2), (1, 3)], [2, 3, 1]) == [0, 0, 0]


def test_deep_path():
    pastures = range(1, 300_001)
    assert passed(list(itertools.pairwise(pastures)), pastures) == list(range(300_000))


def test_wide_star_fills_the_whole_tour():
    pastures = range(1, 100_001)
    assert passed([(1, leaf) for leaf in pastures[1:]], pastures) == [0] + [1] * 99_999


@pytest.mark.parametrize(
    ("text", "at", "cause"),
    [
        ("0\n", 1, "number of pastures is 0"),
        ("2\n1 3\n1\n2\n", 2, "pasture 3 is out of range"),
        ("2\n1 2\n1\n0\n", 4, "pasture 0 is out of range"),
        ("3\n1 2\n3 3\n1\n2\n3\n", 3, "3 3 joins a pasture to itself"),
        ("3\n1 2\n2 1\n1\n2\n3\n", 3, "2 1 closes a cycle"),
        ("5\n2 3\n3 4\n4 2\n1 5\n1\n2\n3\n4\n5\n", 4, "4 2 closes a cycle"),
        ("2\n1 2\n1\n", 3, "cut short"),
        ("2\n1 2\n1\n2\n1\n", 5, "left over"),
        ("2000000000\n1 2\n", 2, "line 1 announces 2,000,000,000 pastures"),
    ],
)
def test_wrong_input(text, at, cause):
    with pytest.raises(InputError, match=cause) as caught:
        solve("slowdown", text)
    assert caught.value.line == at


def test_a_long_story_says_how_to_ask_by_keyword_or_by_flag(command, saved):
    pastures = range(1, 41)
    text = slowdown_text(list(itertools.pairwise(pastures)), pastures)
    assert explain("slowdown", text).endswith("pass why=COW.\n")
    assert command("solve", "slowdown", saved(text), "--explain").out.endswith("pass --why COW.\n")
