import itertools
import pickle
import random
from statistics import mean

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from knockon import InputError, Notice, rank, read_results
from tests.inputs import random_winners
from tests.oracles import bouts, ranks_attained

# For tests whose results are drawn at random, and so often leave several players unbeaten.
may_have_several_unbeaten = pytest.mark.filterwarnings("ignore:.*players are unbeaten:knockon.Notice")
pytestmark = pytest.mark.filterwarnings("ignore:.*expected ranks are left empty:knockon.Notice")


def by_player(ranking, *columns):
    table = ranking.to_dict()
    return dict(zip(table["player"], zip(*(table[name] for name in columns), strict=True), strict=True))


def check_against_enumeration(results):
    ranks = ranks_attained({player for result in results for player in result}, results)
    assert by_player(rank(results), "best", "worst", "expected") == {
        player: (min(seen), max(seen), pytest.approx(mean(seen))) for player, seen in ranks.items()
    }


@may_have_several_unbeaten
def test_every_set_of_results_among_four():
    possible = list(itertools.combinations(range(4), 2))
    for count in range(1, 7):
        for results in itertools.combinations(possible, count):
            check_against_enumeration(list(results))


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("as_if_large", [False, True])
@may_have_several_unbeaten
def test_random_results_against_enumeration(monkeypatch, as_if_large, seed):
    if as_if_large:
        monkeypatch.setattr("knockon.rankings.bounds._SMALL_EVENT", 0)
    rng = random.Random(seed)
    players = rng.sample("abcdefg", 7)
    tree = [(rng.choice(players[:at]), players[at]) for at in range(1, 7) if at == 1 or rng.random() < 0.8]
    check_against_enumeration(tree + rng.choices(list(itertools.combinations(players, 2)), k=seed % 4))


@pytest.mark.parametrize("pool_players", [10, 4096])
@may_have_several_unbeaten
def test_events_that_are_ranked_together_get_the_ranks_that_they_have_alone(monkeypatch, pool_players):
    monkeypatch.setattr("knockon.rankings.bounds._POOL_PLAYERS", pool_players)
    rng = random.Random(0)
    rows, alone = [], []
    for event, size in enumerate([2, 5, 8, 3, 200, 4, 128, 129, 7, 6, 5, 9]):
        results = [(rng.randrange(player), player) for player in range(1, size)]
        results += [tuple(rng.sample(range(size), 2)) for _ in range(event % 4)]
        rows += [(event, *result) for result in results]
        alone.append(rank(results, cycles="tie"))
    together = rank(pd.DataFrame(rows, columns=["event", "winner", "loser"]), by="event", cycles="tie")
    for column in ("players", "best", "worst", "expected"):
        np.testing.assert_array_equal(
            getattr(together, column), np.concatenate([getattr(one, column) for one in alone])
        )


@pytest.mark.parametrize(("size", "backward"), [(8, 3), (60, 0), (60, 8), (1100, 0), (1100, 30)])
@pytest.mark.parametrize("seed", range(3))
@may_have_several_unbeaten
def test_bounds_agree_with_networkx_across_batches_and_cycles(seed, size, backward):
    rng = random.Random(seed)
    results = [sorted(rng.sample(range(size), 2), reverse=at < backward) for at in range(2 * size)]
    graph, expected = nx.DiGraph(results), {}
    for player in graph:
        above, below = nx.ancestors(graph, player), nx.descendants(graph, player)
        expected[player] = (1 + len(above - below), len(graph) - len(below - above))
    assert by_player(rank(results, cycles="tie"), "best", "worst") == expected


def test_a_long_chain_and_a_long_cycle():
    chain = list(itertools.pairwise(range(100_000)))
    assert (rank(chain).expected == np.arange(1, 100_001)).all()
    with pytest.raises(InputError, match="and 99,988 more"):
        rank([*chain, (99_999, 0)])


def test_a_cycle_is_shown_with_its_lines_and_the_way_out(command, saved):
    path = saved("winner,loser\nA,D\nA,B\nC,A\nB,C\n")
    cycle = r"A beat B \(line 3\), B beat C \(line 5\), C beat A \(line 4\)"
    with pytest.raises(InputError, match=f"{cycle}.*`where`.*`by`.*cycles='tie'"):
        rank(read_results(path))
    with pytest.raises(InputError, match=f"{cycle}.*--where.*--by.*--cycles tie"):
        command("rank", path)


def test_several_unbeaten_players_get_a_notice():
    with pytest.warns(Notice, match="2 players are unbeaten"):
        rank([("Ana", "Bea"), ("ana", "Cruz")])


SCORES = """cup;home;away;hg;ag;hp;ap
x;A;B;10;9;;
x;C;A;1,5;1,50;3;4
x;B;D;0;0;;
x;A;E;;;;
y;B;A;2;0;0;0
"""


def test_scores_tie_breaks_draws_filters_and_events(command, saved):
    arguments = ["rank", saved(SCORES), "--sides", "home,away", "--scores", "hg,ag", "--scores", "hp,ap"]
    result = command(*arguments, "--by", "CUP")
    assert [",".join(row[:4]) for row in result.rows] == [
        *("cup,player,best,worst", "x,A,1,2", "x,D,1,4", "x,B,2,4", "x,C,2,4", "y,B,1,1", "y,A,2,2")
    ]
    assert "skipped 1 draw and 1 unplayed row" in result.err
    assert command(*arguments, "--where", "cup=y").out == "player,best,worst,expected\nB,1,1,1\nA,2,2,2\n"
    with pytest.raises(InputError, match="no row left has cup=z; its values are 'x', 'y'"):
        command(*arguments, "--where", "cup=z")


def test_a_column_that_names_the_winner():
    table = pd.DataFrame({"p1": ["A", "B", "A"], "p2": ["B", "C", "C"], "won": ["B", "draw", None]})
    with pytest.warns(Notice, match="2 players are unbeaten"), pytest.warns(Notice, match="1 draw and 1 unplayed row"):
        ranking = rank(table, sides=("p1", "p2"), winner="won")
    assert by_player(ranking, "best", "worst") == {"B": (1, 2), "C": (1, 3), "A": (2, 3)}


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("home,away\nA,B\n", {}, "say who won"),
        ("winner,loser\nA,B\nB,B\n", {}, "line 3: 'B' is on both sides"),
        ("team,won,lost\nA,3,0\n", {}, "say who won"),
        ("winner,loser\nA,BYE\n", {}, "no results"),
        ("home,away,h,a\nA,B,1,\n", {"sides": (1, 2), "scores": ("h", "a")}, "line 2: only one side"),
        ("home,away,h,a\nA,B,1,0\nA,C,w/o,0\n", {"sides": (1, 2), "scores": ("h", "a")}, "line 3: the score 'w/o'"),
        ("winner,loser\nA,B\n", {"scores": (1, 2)}, "`scores` needs `sides`"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*was taken as the header:knockon.Notice")
@pytest.mark.filterwarnings("ignore:.*skipped 1 unplayed row:knockon.Notice")
def test_refusals(saved, text, options, cause):
    with pytest.raises(InputError, match=cause):
        rank(read_results(saved(text)), **options)


def places(matches):
    table = dict(zip(("round", "winner", "loser"), map(list, zip(*matches, strict=True)), strict=True))
    return {player: place for player, (place,) in by_player(rank(table, round="round"), "place").items()}


@pytest.mark.parametrize("seed", range(20))
def test_places_whatever_the_order_and_the_names_of_rounds(noticed, seed):
    rng = random.Random(seed)
    names = rng.sample(["uno", "dos", "tres", "cuatro"], 4)
    played = zip([3] * 8 + [2] * 4 + [1] * 2 + [0], bouts(random_winners(seed, 4)), strict=True)
    played = [(stage, *bout) for at, (stage, bout) in enumerate(played) if at < 1 or at > 7 or rng.random() < 0.7]
    expected = {loser: 2**stage + 1 for stage, _, loser in played} | {played[-1][1]: 1}
    matches = [(names[stage], winner, loser) for stage, winner, loser in played]
    if seed % 2:
        matches.append(("bronce", played[-2][2], played[-3][2]))
        expected[played[-3][2]] = 4
    if any(loser == played[0][1] and stage == 2 for stage, _, loser in played):  # else nothing orders the first round
        assert places(rng.sample(matches, len(matches))) == expected
    else:
        found, notices = noticed(places, matches)
        assert found == (dict.fromkeys(expected) if "the places are left empty" in notices else expected)


@pytest.mark.parametrize(
    "rounds", [("QF", "SF", "F"), ("Round 1", "Round 2", "Final"), (1, 2, 3), ("R32", "R16", "QF")]
)
def test_names_order_the_rounds_where_results_do_not(rounds):
    assert places(zip(rounds, "AAA", "DCB", strict=True)) == {"A": 1, "B": 2, "C": 3, "D": 4}


@pytest.mark.parametrize(
    ("matches", "reason"),
    [
        (["xAB", "yAC"], "order of the rounds"),
        (["xAB", "xCD"], "no single unbeaten"),
        (["xAB", "xAC"], "twice in one round"),
        (["xAB", "yAC", "zCB"], "beaten players go on to meet the others"),
    ],
)
def test_places_are_never_guessed(matches, reason):
    with pytest.warns(Notice) as caught:
        assert set(places(matches).values()) == {None}
    assert any(reason in str(warning.message) for warning in caught)


def test_one_column_of_scores_and_a_filter_on_floats():
    table = {"a": list("ABA"), "b": list("BCC"), "score": ["1–10", "2 : 0", "9-0"], "year": [2022.0, 2022.0, None]}
    ranking = rank(table, sides=("a", "b"), scores="score", where={"year": 2022})
    assert by_player(ranking, "best", "worst") == {"B": (1, 1), "A": (2, 3), "C": (2, 3)}


@pytest.mark.parametrize(
    ("table", "sides"),
    [
        ({"home": ["A"], "away": ["B"], "score": ["2-1"], "1": ["6-4"], "2": ["3-6"]}, ("home", "away")),
        ({"2": ["A"], "1": ["B"], "score": ["2-1"]}, ("2", "1")),
    ],
)
def test_one_column_of_scores_beside_columns_headed_by_numbers(table, sides):
    assert by_player(rank(table, sides=sides, scores="score"), "best", "worst") == {"A": (1, 1), "B": (2, 2)}


def test_one_column_of_scores_by_its_number():
    assert rank([("A", "B", "0-1")], sides=(1, 2), scores=3).players.tolist() == ["B", "A"]


def test_who_won_is_asked_by_keyword_or_by_flag(command, saved):
    with pytest.raises(InputError, match="with `winner` and `loser` or with `sides` and `scores`"):
        rank({"home": ["A"], "away": ["B"]})
    with pytest.raises(InputError, match="with --winner COL --loser COL or with --sides A,B --scores A,B"):
        command("rank", saved("home,away\nA,B\n"))


def test_a_ranking_survives_pickling():
    ranking = rank([(1, 2), (2, 3), (3, 1)], cycles="tie")
    assert pickle.loads(pickle.dumps(ranking)).why(1) == ranking.why(1)
