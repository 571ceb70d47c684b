import itertools
import random

import pytest

from knockon import InputError, solve
from knockon.practice.shapes import SHAPES, generated
from tests.inputs import line, rumor_text
from tests.oracles import minute_by_minute


def minutes(people, pairs, spreaders):
    return [int(word) for word in solve("rumor", rumor_text(people, pairs, spreaders)).split()]


def subsets(items):
    return (subset for size in range(len(items) + 1) for subset in itertools.combinations(items, size))


def test_samples():
    assert solve("rumor", b"7\n2 3 0\n1 3 0\n1 2 4 0\n3 5 0\n4 0\n0\n0\n2\n1 6") == b"0 1 2 3 4 0 -1\n"
    second = b"7\n2 4 0\n1 3 0\n2 5 0\n1 5 6 0\n3 4 6 7 0\n4 5 7 0\n5 6 0\n1\n6"
    assert solve("rumor", second) == b"4 4 3 3 2 0 1\n"


@pytest.mark.parametrize("people", range(1, 6))
def test_every_small_case(people):
    everyone = range(1, people + 1)
    for pairs in subsets(list(itertools.combinations(everyone, 2))):
        for spreaders in subsets(everyone):
            expected = line(minute_by_minute(people, pairs, spreaders))
            assert solve("rumor", rumor_text(people, pairs, spreaders)) == expected


@pytest.mark.parametrize("shape", SHAPES["rumor"])
@pytest.mark.parametrize("seed", range(8))
def test_random_cases(shape, seed):
    given = generated("rumor", shape, random.Random(seed).randint(10, 200), seed)
    expected = minute_by_minute(given.size, given.pairs.tolist(), given.spreaders.tolist())
    assert solve("rumor", given.text()).decode() == line(expected)


def test_half_rounds_up():
    assert minutes(4, [(1, 2), (1, 3), (1, 4)], [2]) == [-1, 0, -1, -1]


def test_a_believer_counts_from_the_next_minute():
    assert minutes(4, [(1, 2), (1, 3), (2, 3), (3, 4)], [1]) == [0, 1, 2, 3]


def test_an_isolated_person_never_believes():
    assert minutes(2, [], [1]) == [0, -1]


def test_joined_layers_queue_nobody_twice():
    pairs = [(2 * layer + a, 2 * layer + b) for layer in range(39) for a in (1, 2) for b in (3, 4)]
    assert minutes(80, pairs, [1, 2]) == [person // 2 for person in range(80)]


def test_large_star():
    size = 300_001
    star = [(1, leaf) for leaf in range(2, size + 1)]
    assert minutes(size, star, range(2, 150_002)) == [1] + [0] * 150_000 + [2] * 150_000


def test_a_large_network_of_many_copies():
    given = generated("rumor", "random", 60, 1)
    expected = minute_by_minute(given.size, given.pairs.tolist(), given.spreaders.tolist())
    assert max(expected) > 2
    shifts = range(0, 300_000, given.size)
    pairs = [(a + shift, b + shift) for a, b in given.pairs.tolist() for shift in shifts]
    spreaders = [person + shift for person in given.spreaders.tolist() for shift in shifts]
    assert minutes(300_000, pairs, spreaders) == expected * len(shifts)


def test_long_path():
    size = 300_000
    assert minutes(size, itertools.pairwise(range(1, size + 1)), [1]) == list(range(size))


@pytest.mark.parametrize(
    ("text", "at", "cause"),
    [
        ("0\n", 1, "number of people is 0"),
        ("2\n3 0\n1 0\n1\n1\n", 2, "acquaintance 3 is out of range"),
        ("2\n2 0\n-1 0\n1\n1\n", 3, "acquaintance -1 is out of range"),
        (
            "3\n2 0\n1 0\n1 0\n1\n1\n",
            4,
            r"one-sided .* person 3 lists 1, but person 1 \(line 2\) does not list 3$",
        ),
        ("3\n2 0\n3 0\n1 0\n1\n1\n", 2, "one-sided"),
        ("2\n2 2 0\n1 1 0\n1\n1\n", 2, "person 1 lists 2 twice$"),
        ("2\n2 0\n1 2 0\n1\n1\n", 3, "person 2 lists themself$"),
        ("3\n2\n1 3 0\n2 0\n1\n1\n", 3, "line 2 does not end with 0"),
        ("3\n2 0\n1 3 0\n2\n1\n3\n", 6, "line 4 does not end with 0"),
        ("2\n2 0\n1 0\n2\n1 1\n", 5, "spreader 1 is repeated"),
        ("2\n2 0\n1 0\n1\n3\n", 5, "spreader 3 is out of range"),
        ("2\n2 0\n1 0\n3\n1 2 1\n", 4, "number of spreaders is 3"),
        ("2\n2 0\n1", 3, "cut short: the list of person 2"),
        ("2\n2 0\n1 0\n", 3, "cut short: the number of spreaders"),
        ("2\n2 0\n1 0\n2\n1\n", 5, "cut short: expected 2 spreaders, found 1"),
        ("2\n2 0\n1 0\n1\n1\n\n2\n", 7, "left over"),
        ("2000000000\n2 0\n", 2, "line 1 announces 2,000,000,000 people"),
    ],
)
def test_wrong_input(text, at, cause):
    with pytest.raises(InputError, match=cause) as caught:
        solve("rumor", text)
    assert caught.value.line == at


@pytest.mark.parametrize("spreaders", ["1\n1\n", "2\n1 1\n"])
@pytest.mark.parametrize(("last_list", "cause"), [("1 0", "one-sided"), ("1 1 0", "twice"), ("1 1 -5 0", "twice")])
def test_the_first_fault_of_a_large_input_is_named(last_list, cause, spreaders):
    text = "100000\n" + "0\n" * 99_999 + f"{last_list}\n{spreaders}"
    with pytest.raises(InputError, match=cause) as caught:
        solve("rumor", text)
    assert caught.value.line == 100_001


def test_every_one_sided_network_of_four_is_refused():
    for arcs in subsets(list(itertools.permutations(range(1, 5), 2))):
        if set(arcs) != {(b, a) for a, b in arcs}:
            lists = "".join(line([b for a, b in arcs if a == person] + [0]) for person in range(1, 5))
            with pytest.raises(InputError, match="one-sided"):
                solve("rumor", f"4\n{lists}1\n1\n")
