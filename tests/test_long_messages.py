"""No message echoes a huge value."""

import pytest

from knockon import InputError, Notice, choose_seeds, rank, read_network, simulate, spread

EDGES = [("a", "b")]
BY_NODE = dict.fromkeys(range(4000), 0.1)
TEXT = "x" * 50_000


@pytest.mark.parametrize(
    "keywords",
    [
        {"model": "sir", "probability": 0.1, "recovery": BY_NODE},
        {"model": "independent", "probability": BY_NODE},
        {"runs": BY_NODE},
        {"model": TEXT},
        {"blocked": [TEXT]},
    ],
)
def test_a_huge_argument_is_shown_in_brief(keywords):
    with pytest.raises(InputError) as caught:
        simulate(EDGES, ["a"], **keywords)
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize(
    ("call", "ending"),
    [
        (lambda: rank([(TEXT, TEXT)]), "two players need two names"),
        (lambda: spread([("a", TEXT)], [TEXT], blocked=[TEXT]), "it can be only one"),
        (lambda: read_network(TEXT), ""),
        (lambda: choose_seeds(EDGES, BY_NODE), ""),
    ],
)
def test_any_long_error_keeps_its_way_out(call, ending):
    with pytest.raises(InputError, match=f"{ending}$") as caught:
        call()
    assert len(str(caught.value)) < 2000


def test_a_notice_is_bounded_too():
    with pytest.warns(Notice, match="skipped 1 label") as caught:
        spread(EDGES, ["a"], threshold={"a": 1, "b": 1, TEXT: 1})
    assert len(str(caught[0].message)) < 2000
