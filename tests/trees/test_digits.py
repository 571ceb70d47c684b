"""Sums and products have the digits of exact arithmetic, and no others."""

import math
import random
from fractions import Fraction

import pytest

from knockon import walk


def chain(cells):
    return {"node": range(1, len(cells) + 1), "parent": range(len(cells)), "value": cells}


@pytest.mark.parametrize("seed", range(10))
def test_a_product_is_the_float_nearest_to_the_exact_one(seed):
    rng = random.Random(seed)
    parents = [max(0, node - rng.randint(0, 3)) for node in range(200)]
    places = [rng.choice([1, 2, 17]) for _ in parents]
    cells = [f"{rng.choice('+-')}{rng.uniform(0.5, 1.7):.{count}f}e{rng.randint(-3, 3)}" for count in places]
    exact = [Fraction(1)]
    for parent, cell in zip(parents, cells, strict=True):
        exact.append(exact[parent] * Fraction(cell))
    totals = walk(chain(cells) | {"parent": parents}, product="value").totals
    assert totals.tolist() == [float(product) for product in exact[1:]]


@pytest.mark.parametrize(
    ("cells", "last"),
    [
        (["1.25", "0.8"] * 50_000 + ["0.3"], "0.3"),
        (["94906265", "94906265"], "9007199136250225.0"),
        (["0.1"] * 300, "1e-300"),
        (["3e150", "7e155"], "2.1e+306"),
        (["-1", "0", "-0.7", "-1"], "0.0"),
        (["1e200", "3e200"], repr(math.inf)),
    ],
    ids=["deep", "long", "tiny", "huge", "zero", "overflow"],
)
def test_products_at_the_limits_of_floats(cells, last):
    assert repr(walk(chain(cells), product="value").totals.tolist()[-1]) == last


@pytest.mark.parametrize("exponent", [-40, -25, 25, 40])
def test_sums_of_very_small_or_large_numbers(exponent):
    totals = walk(chain([f"1e{exponent}"] * 99), sum="value").totals
    assert totals.tolist() == [float(f"{count}e{exponent}") for count in range(1, 100)]


def test_the_printed_table_and_the_summary_have_no_noise(command, saved):
    done = command("walk", saved("node,parent,p\na,,0.9\nb,a,0.8\nc,b,0.7\n"), "--product", "p")
    assert done.rows[1:] == [["a", "0.9"], ["b", "0.72"], ["c", "0.504"]]
    assert "'c' has the smallest product of 'p': 0.504." in done.err
