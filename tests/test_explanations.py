import random
import re

import pytest

from knockon import InputError, Network, explain, rank, solve, spread
from knockon.practice import generate
from tests import inputs
from tests.conftest import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:.*expected ranks are left empty:knockon.Notice")


def test_the_story_of_the_first_rumor_sample():
    assert explain("rumor", (ROOT / "examples/rumor.in").read_text()).splitlines() == [
        "Minute 0: people 1 and 6 start the rumour.",
        "  Person 6 has no acquaintances to tell.",
        "Minute 1:",
        "  Person 2 starts to believe: 1 of 2 acquaintances believes (person 1), and it takes 1.",
        "  Person 3 does not believe: 1 of 3 acquaintances believes (person 1), and it takes 2.",
        "Minute 2:",
        "  Person 3 starts to believe: 2 of 3 acquaintances believe (people 1 and 2), and it takes 2.",
        "Minute 3:",
        "  Person 4 starts to believe: 1 of 2 acquaintances believes (person 3), and it takes 1.",
        "Minute 4:",
        "  Person 5 starts to believe: 1 of 1 acquaintance believes (person 4), and it takes 1.",
        "After that, nothing changes.",
        "  Person 7 never believes, having no acquaintances.",
        "Answer: 0 1 2 3 4 0 -1",
    ]


@pytest.mark.parametrize("seed", range(15))
def test_stories_agree_with_the_answers(seed):
    rumor = generate("rumor", "sparse", 12, rng=seed).decode()
    assert explain("rumor", rumor).endswith("Answer: " + solve("rumor", rumor))
    for verdict, had, needed in re.findall(
        r"(starts to|does not) believe: (\d+) .* takes (\d+)", explain("rumor", rumor)
    ):
        assert (verdict == "starts to") == (int(had) >= int(needed))

    slowdown = generate("slowdown", rng=seed).decode()
    met = [str(len(re.findall(r"cow \d+ in", line))) for line in explain("slowdown", slowdown).splitlines()[:-1]]
    assert met == solve("slowdown", slowdown).split()

    knockout = generate("knockout", rng=seed).decode()
    assert re.findall(r"Player .*", explain("knockout", knockout)) == solve("knockout", knockout).splitlines()


def test_large_inputs_get_a_bounded_summary_and_single_questions():
    path = [(node, node + 1) for node in range(1, 5000)]
    large = {
        "rumor": (inputs.rumor_text(5000, path, [1]), 4000, "at minute 3999"),
        "slowdown": (inputs.slowdown_text(path, range(1, 5001)), 4000, "slows down 3,999 times"),
        "knockout": (generate("knockout", "full", 256), "20:9", "Player 9 can"),
    }
    for problem, (text, item, fact) in large.items():
        assert len(explain(problem, text)) < 8000
        assert "why=" in explain(problem, text)
        assert fact in explain(problem, text, why=item)
        with pytest.raises(InputError, match="numbered from 1"):
            explain(problem, text, why=9999)


def test_why_a_node_believes_or_not():
    edges = [("a", "z", 0.1), ("b", "z", 0.2), ("c", "z", 0.4), ("a", "b", 1)]
    network = Network.from_edges(edges, directed=True, weight=True)
    assert spread(network, ["a"], blocked=["c"]).why("z").splitlines() == [
        "z never believes. In the end, the neighbours who believed weighed 0.3 out of 0.7, and it takes 0.35.",
        "  Believing: a (0.1) and b (0.2)",
        "  Blocked: c (0.4)",
    ]
    cascade = spread(network, ["a"], count=0.3)
    assert "Convinced by: b (0.2)\n  Believed earlier: a (0.1)" in cascade.why("z")
    assert "seed" in cascade.why("a")
    assert "nobody to hear it from" in cascade.why("c")


@pytest.mark.parametrize(
    ("weights", "rule", "reason"),
    [
        ((500, 500), {"more_than": True}, "500 out of 1,000, and it takes more than 500."),
        ((500, 500), {"more_than": True, "threshold": "3/4"}, "500 out of 1,000, and it takes more than 750."),
        (("1", "1.00000000000000002"), {}, "1 out of 2, and it takes 1. The two figures differ by 1e-17."),
        ((0, 3), {"threshold": 0}, "0 out of 3, and it takes any weight above 0."),
        ((0, 0), {}, "0 out of 0, and it takes any weight above 0."),
        ((1, 1), {"count": 3}, "1 out of 2, and it takes 3. That is more than all the neighbours together."),
    ],
)
def test_why_not_at_the_edges_of_the_rule(weights, rule, reason):
    network = Network.from_edges([("a", "z"), ("b", "z")], directed=True, weight=list(weights))
    opening = spread(network, ["a"], **rule).why("z").splitlines()[0]
    assert opening == f"z never believes. In the end, the neighbours who believed weighed {reason}"


def test_a_neighbour_of_no_weight_tips_nobody():
    network = Network.from_edges([("a", "z", 1), ("b", "z", 0)], directed=True, weight=True)
    told = spread(network, ["a", "b"]).why("z").splitlines()
    assert told[1:] == ["  Convinced by: a (1)", "  Carrying no weight: b (0)"]


def test_a_cycle_is_told_with_its_results():
    told = rank([("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")], cycles="tie").why("a")
    assert re.findall(r"\w beat \w", told) == ["c beat d", "a beat b", "b beat c", "c beat a"]


@pytest.mark.parametrize("function", [solve, explain])
def test_a_path_in_place_of_the_input_gets_the_way_out(function):
    with pytest.raises(InputError, match="read_bytes"):
        function("rumor", ROOT / "examples/rumor.in")


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.filterwarnings("ignore:.*players are unbeaten:knockon.Notice")
def test_attaining_rankings_are_valid_and_attain_their_bounds(seed):
    rng, cyclic = random.Random(seed), seed % 4 == 0
    names = rng.sample(range(99), 14)
    pairs = [rng.sample(range(14), 2) for _ in range(rng.randint(1, 25))]
    results = [[names[end] for end in (pair if cyclic else sorted(pair))] for pair in pairs]
    ranking = rank(results, cycles="tie")
    bounds = dict(zip(ranking.players, zip(ranking.best, ranking.worst, strict=True), strict=True))
    for player in bounds:
        for order, bound in zip(ranking.attaining(player), bounds[player], strict=True):
            assert sorted(order) == sorted(bounds)
            assert order.index(player) + 1 == bound
            for winner, loser in results:
                assert order.index(winner) < order.index(loser) or (cyclic and bounds[winner] == bounds[loser])
            assert f"One possible ranking with {player} at {bound}:" in ranking.why(player)


def test_names_stay_text_in_a_terminal_and_a_notebook(command, saved):
    told = command("rank", saved("winner,loser\n[/red],<b>\x1b\n"), "--why", "[/red]").out
    assert r"[/red] beat <b>\x1b (line 2)" in told
    html = spread([("<b>$x$", f"n{number}") for number in range(50)], [])._repr_html_()
    assert "&lt;b&gt;<span>$</span>x" in html
    assert html.count("<tr>") == 11
