"""Places and group stages, against events that are played out here and so know their own places."""

import itertools
import random
from statistics import mean

import pytest

from knockon import InputError, Notice, rank
from tests.oracles import ranks_attained

pytestmark = pytest.mark.filterwarnings("ignore:.*expected ranks are left empty:knockon.Notice")


def table(rows):
    return dict(zip(("round", "winner", "loser"), map(list, zip(*rows, strict=True)), strict=True))


def column(ranking, name):
    return dict(zip(ranking.players.tolist(), ranking.to_dict()[name], strict=True))


def play_out(rng, players, first, name, plays_on, rows):
    """The places from `first` on. The losers of a round play on among themselves if `plays_on` says so."""
    if len(players) == 1:
        return {players[0]: first}
    players = rng.sample(players, len(players))
    half = len(players) // 2
    winners, losers = players[:half], players[half:]
    rows += [(name(first, first + len(players) - 1), *pair) for pair in zip(winners, losers, strict=True)]
    lower = play_out(rng, losers, first + half, name, plays_on, rows) if plays_on() else {}
    return play_out(rng, winners, first, name, plays_on, rows) | dict.fromkeys(losers, first + half) | lower


def usual_name(first, last):
    if first == 1:
        return "Final" if last == 2 else f"Last {last}"
    return f"Place {first}" if last == first + 1 else f"{first}th-{last}th"


@pytest.mark.parametrize("name", [usual_name, lambda first, last: f"x{last * 7919 % 97}y{first}z"])
@pytest.mark.parametrize("seed", range(20))
def test_any_places_may_be_played_for(seed, name):
    rng, rows = random.Random(seed), []
    expected = play_out(rng, list(range(2 ** rng.randint(2, 5))), 1, name, lambda: rng.random() < 0.6, rows)
    assert column(rank(table(rng.sample(rows, len(rows))), round="round"), "place") == expected


@pytest.mark.parametrize("seed", range(5))
def test_the_matches_for_all_places_may_share_numbered_rounds(seed):
    rows = []

    def name(first, last):
        return f"Round {5 - (last - first).bit_length()}"

    expected = play_out(random.Random(seed), list(range(16)), 1, name, lambda: True, rows)
    assert column(rank(table(rows), round="round"), "place") == expected


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("missing", range(12))
def test_a_missing_result_gives_no_wrong_place(noticed, seed, missing):
    rng, rows = random.Random(seed), []
    expected = play_out(rng, list(range(8)), 1, usual_name, lambda: True, rows)
    _, winner, loser = rows.pop(missing)
    ranking, _ = noticed(lambda: rank(table(rows), round="round"))
    assert column(ranking, "place") in (dict.fromkeys(expected), expected, expected | {loser: expected[winner]})


@pytest.mark.parametrize("seed", range(20))
def test_groups_lead_to_a_knockout_and_to_matches_for_lower_places(seed):
    rng, players = random.Random(seed), list(range(20))
    rows = [(f"Group {a % 4}", *rng.sample([a, b], 2)) for a, b in itertools.combinations(players, 2) if a % 4 == b % 4]
    rng.shuffle(players)
    expected = {}
    for size in rng.choice([[8], [2, 2], [4, 4], [4, 2, 2, 4], [8, 4, 2], [2, 2, 2, 2]]):
        field, players = players[:size], players[size:]
        expected |= play_out(rng, field, len(expected) + 1, usual_name, lambda: rng.random() < 0.7, rows)
    expected |= dict.fromkeys(players, len(expected) + 1)
    groups = [f"Group {number}" for number in range(4)]
    assert column(rank(table(rng.sample(rows, len(rows))), round="round", group_stage=groups), "place") == expected


@pytest.mark.parametrize("seed", range(10))
def test_ranks_after_two_group_stages_against_enumeration(seed):
    rng = random.Random(seed)
    players = rng.sample("abcdefg", 7)
    top, second, first = players[:3], players[3:5], players[5:]
    groups = {"one": players, "two": top + second}
    rows = [(name, *rng.sample(pair, 2)) for name, field in groups.items() for pair in itertools.combinations(field, 2)]
    knockout = [(rng.choice(top[:2]), top[2]), (top[0], top[1])]
    rows += [("SF", *knockout[0]), ("F", *knockout[1])]
    ranking = rank(table(rows), round="round", group_stage=rng.sample(list(groups), 2))

    valid = [*knockout, *itertools.product(top, second), *itertools.product(second, first)]
    ranks = ranks_attained(set(players), valid)
    assert column(ranking, "place") == dict(zip(players, [1, 2, 3, 4, 4, 6, 6], strict=True))
    assert column(ranking, "best") == {player: min(ranks[player]) for player in players}
    assert column(ranking, "worst") == {player: max(ranks[player]) for player in players}
    assert column(ranking, "expected") == pytest.approx({player: mean(ranks[player]) for player in players})
    for player in players:
        bounds = min(ranks[player]), max(ranks[player])
        opening = "certain to rank {} " if bounds[0] == bounds[1] else "as high as {} or as low as {} "
        assert opening.format(*bounds) in ranking.why(player)
        for order, bound in zip(ranking.attaining(player), bounds, strict=True):
            assert order.index(player) + 1 == bound
            assert all(order.index(above) < order.index(below) for above, below in valid)


def test_the_days_of_uneven_groups_are_one_stage():
    rows = [row.split(",") for row in ["1,A,B", "2,B,C", "3,C,A", "1,D,E", "Final,A,D"]]
    ranking = rank(table(rows), round="round", group_stage=[1, 2, 3])
    assert column(ranking, "place") == {"A": 1, "D": 2, "B": 3, "C": 3, "E": 3}


def test_both_bronzes_may_go_to_the_repechage():
    rows = ["QF,A,H", "QF,D,E", "QF,B,G", "QF,C,F", "SF,A,D", "SF,B,C", "Final,A,B"]
    rows += ["Repechage,E,H", "Repechage,F,G", "Final 3-5,E,C", "Final 3-5,F,D"]
    ranking = rank(table([row.split(",") for row in rows]), round="round", cycles="tie")
    assert column(ranking, "place") == {"A": 1, "B": 2, "E": 3, "F": 3, "C": 5, "D": 5, "G": 7, "H": 7}


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (["Group,A,B", "Group,B,C", "Group,A,C"], "no knockout match"),
        (["Group,A,B", "Group,C,D", "Final,A,C", "5th place,B,D"], "played for place 5"),
        (["Group,A,B", "Group,C,D", "Final,A,C", "Friendly,B,D"], "no single unbeaten"),
    ],
)
def test_groups_that_lead_to_no_places(noticed, rows, reason):
    ranking, notices = noticed(lambda: rank(table([row.split(",") for row in rows]), round=1, group_stage="Group"))
    assert set(column(ranking, "place").values()) == {None}
    assert reason in notices


def test_a_group_stage_must_be_a_round(command, saved):
    path = saved("round,winner,loser\nGroup,A,B\nGroup,B,C\nGroup,C,A\nFinal,A,B\n")
    assert [row[-1] for row in command("rank", path, "--round", "round", "--group-stage", "Group").rows[1:]] == [*"123"]
    for flags, cause in [
        ([], "cycle.*--group-stage"),
        (["--group-stage", "Group"], "--group-stage needs --round"),
        (["--round", "round", "--group-stage", "Groups"], "its values are 'Group', 'Final'"),
    ]:
        with pytest.raises(InputError, match=cause):
            command("rank", path, *flags)


def test_many_events_share_one_notice():
    games = {"cup": [*range(30)] * 2, "winner": ["A"] * 30 + ["C"] * 30, "loser": ["B"] * 60}
    with pytest.warns(Notice, match="in 0, 2 players are unbeaten.*29 other events") as caught:
        rank(games, by="cup")
    assert len(caught) == 1


def test_the_match_for_third_place_may_be_round_0():
    rows = [row.split(",") for row in ["0,C,D", "1,B,E", "2,A,D", "2,B,C", "3,A,B"]]
    assert column(rank(table(rows), round="round"), "place") == {"A": 1, "B": 2, "C": 3, "D": 4, "E": 5}
