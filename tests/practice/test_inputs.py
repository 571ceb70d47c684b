import itertools

import pytest

from knockon import InputError, Notice, solve
from knockon.contest.problems import PROBLEMS
from knockon.practice import generate, generate_suite, validate
from knockon.practice.limits import FRAMINGS, LIMITS, MAX_PAIRS
from knockon.practice.shapes import SHAPES, generated
from tests.conftest import ROOT

EVERY_SHAPE = [(problem, shape) for problem in PROBLEMS for shape in SHAPES[problem]]


@pytest.mark.parametrize(("problem", "shape"), EVERY_SHAPE)
def test_every_shape_is_valid_and_repeats_and_so_is_all_that_it_shrinks_to(problem, shape):
    sizes = [2, 4, 8] if problem == "knockout" else range(1, 12)
    for size, framing in zip(sizes, itertools.cycle(FRAMINGS if problem == "knockout" else ["eof"])):
        text = generate(problem, shape, size, rng=size, framing=framing)
        assert text == generate(problem, shape, size, rng=size, framing=framing)
        validate(problem, text, framing=framing)
        given = generated(problem, shape, size, size, framing)
        assert given.size == size
        for smaller in given.smaller():
            validate(problem, smaller.text())
            assert len(smaller.text()) < len(text)
            assert problem != "slowdown" or len(set(smaller.destinations)) == smaller.size


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_suite_is_valid_reaches_the_limits_and_loses_nothing(problem, tmp_path):
    paths = generate_suite(problem, tmp_path / "new")
    assert paths[0].read_bytes() == (ROOT / f"examples/{problem}.in").read_bytes()
    assert sum(path.stem.endswith(f"-{LIMITS[problem].size}") for path in paths) == len(SHAPES[problem])
    for path in paths:
        validate(problem, path.read_bytes())
        assert path.with_suffix(".out").read_bytes() == solve(problem, path.read_bytes())
    paths[0].write_text("mine")
    with pytest.raises(InputError, match="would be lost"):
        generate_suite(problem, tmp_path / "new")


def test_the_limit_on_pairs_is_reached_and_enforced():
    assert len(generated("rumor", "dense", 1415, 0).pairs) == MAX_PAIRS
    with pytest.raises(InputError, match="at most 200000"):
        validate("rumor", generated("rumor", "isolated", 200_001, 0).text())
    everyone = "".join(
        " ".join(str(other) for other in range(1, 1416) if other != one) + " 0\n" for one in range(1, 1416)
    )
    with pytest.raises(InputError, match="1,000,405 pairs"):
        validate("rumor", f"1415\n{everyone}1\n1\n")


@pytest.mark.parametrize(
    ("problem", "text", "line", "cause"),
    [
        ("rumor", "1\n0\n0\n", 3, "number of spreaders is 0"),
        ("rumor", "2\n2 0 1 0\n1\n1\n", 2, "has 2 numbers on this line, not 4"),
        ("rumor", "1\r\n0\r\n1\r\n1\r\n", 1, "carriage return"),
        ("slowdown", "2\n1\t2\n1\n2\n", 2, "other than digits"),
        ("slowdown", "2\n1 2 \n1\n2\n", 2, "space too many"),
        ("slowdown", "1\n1\n\n", 3, "blank line"),
        ("slowdown", "1\n01\n", 2, "leading zero"),
        ("slowdown", "2\n1 1\n1\n2\n", 2, "not a tree"),
        ("knockout", "1\n1\n1 1\n" * 21, 1, "21 cases"),
        ("knockout", generated("knockout", "random", 512, 0).text(), 1, "at most 8"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_validate_is_strict(problem, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        validate(problem, text)
    assert caught.value.line == line


def test_what_the_statements_leave_open_gets_a_notice():
    with pytest.warns(Notice, match="destinations repeat"):
        validate("slowdown", "2\n1 2\n1\n1\n")
    with pytest.warns(Notice, match="no line end"):
        validate("slowdown", "1\n1")


def test_a_framing_that_changes_nothing_gets_a_notice():
    with pytest.warns(Notice, match="only knockout has framings"):
        generate("rumor", framing="zero")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("rumor", "ring"), "no shape"),
        (("rumor", "path", 200_001), "200,000"),
        (("knockout", "random", 6), "power of two"),
    ],
)
def test_generate_refuses_what_would_be_invalid(arguments, cause):
    with pytest.raises(InputError, match=cause):
        generate(*arguments)


@pytest.mark.parametrize("other", ["suite", "--size=3", "--shape=path", "--rng=1", "--framing=zero"])
def test_a_list_of_shapes_takes_no_other_option(command, other):
    assert "random" in command("practice", "generate", "knockout", "--list").out
    refused = command("practice", "generate", "knockout", "--list", other)
    assert (refused.status, refused.out) == (2, "")
    assert "--list only lists the shapes" in refused.err


def test_one_input_is_not_taken_for_a_suite(saved):
    with pytest.raises(InputError, match="'all' is for a folder"):
        generate("knockout", framing="all")
    with pytest.raises(InputError, match="this is a file"):
        generate_suite("knockout", saved("1"))
