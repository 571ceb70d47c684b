"""Results as organisers write them: conditions, scores, legs, repechage and double elimination."""

import random

import pytest

from knockon import InputError, Notice, rank
from knockon.rankings.scores import parse_score

pytestmark = pytest.mark.filterwarnings(
    "ignore:.*(players are unbeaten|expected ranks are left empty|skipped):knockon.Notice"
)
JUDO = """Quarter-final,A,H Quarter-final,D,E Quarter-final,B,G Quarter-final,C,F Repechage,E,H Repechage,F,G
    Semi-final,A,D Semi-final,B,C Bronze,C,E Bronze,F,D Final,A,B"""


def table(header, rows):
    return dict(zip(header.split(","), map(list, zip(*(row.split(",") for row in rows), strict=True)), strict=True))


def column(ranking, name):
    return dict(zip(ranking.players.tolist(), ranking.to_dict()[name], strict=True))


SEASONS = table(
    "stage,year,day,winner,loser",
    ["group,999,2021-12-31,B,A", "cup,2022,2022-01-01 18:00,A,B", "cup,2023,20230105,A,C", "cup,,,D,A"],
)


@pytest.mark.parametrize(
    ("where", "players"),
    [
        (["stage!=group"], "DABC"),
        (["year>=2022"], "ABC"),
        (["year > 2022"], "AC"),
        (["year<2022"], "BA"),
        (["year>999", "year<=2022"], "AB"),
        (["day>=2022-01-01", "day<=2022-01-01"], "AB"),
        (["year=2022", "year=2023"], "ABC"),
        ("day>2022-01-01 17:59", "ABC"),
    ],
)
def test_conditions(where, players):
    assert "".join(rank(SEASONS, where=where).players) == players


@pytest.mark.parametrize(
    ("where", "cause"),
    [("stage>cup", "needs a number, or a date"), ("stage>1", "'group' is not a number"), ("year>3000", "no row left")],
)
def test_conditions_that_cannot_hold(where, cause):
    with pytest.raises(InputError, match=cause):
        rank(SEASONS, where=where)


@pytest.mark.parametrize(
    ("text", "lead"),
    [
        *[(text, 1) for text in ("1-1 (4-3)", "2-1 aet", "4-6 6-3 6-2", "7-6(4), 6-7(7-9), [10-8]", "W-FF", "2½-1½")],
        *[(text, -1) for text in ("3-3 (2-3) pens", "3-3 pens (2-3)", "3-3 (1-0) pens [2-3]", "1-1\xa0(2-4)")],
        *[(text, -1) for text in ("3-3 (2-3 pens)", "0:0 a.e.t. (3:5)", "1-2 (1-0)", "6-0 6-7 6-7", "1-1, 2-4 p")],
        *[(text, -1) for text in ("7-8 (pen.)", "3-4 on pens", "2:4 n.E.", "(3) 1–1 (4)", "1 (3) - 1 (4)", "2-3 SO")],
        *[(text, 0) for text in ("1/2-1/2", "½-½", "1-1 (1-0)", "0.5-0.5")],
    ],
)
def test_scores_as_people_write_them(text, lead):
    ranking = rank({"a": ["A"], "b": ["B"], "score": [text]}, sides=("a", "b"), scores="score")
    assert column(ranking, "best") == {"A": 1 + (lead < 0), "B": 1 + (lead > 0)}


@pytest.mark.parametrize(
    ("text", "cause"), [("3-3 (3-2)", "half-time"), ("6-1 2-0 RET", "does not say who won"), ("2024-01-02", "not like")]
)
def test_a_score_that_does_not_tell_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        rank({"a": ["A"], "b": ["B"], "score": [text]}, sides=("a", "b"), scores="score")
    assert parse_score("two-one") is None


def test_a_named_winner_settles_what_the_score_does_not():
    games = table("a,b,score,won", ["A,B,2-0,", "C,D,1-1,D", "A,D,6-1 2-0 RET,D"])
    assert column(rank(games, sides=("a", "b"), scores="score", winner="won"), "best") == {
        "D": 1,
        "A": 2,
        "B": 3,
        "C": 2,
    }
    with pytest.raises(InputError, match="lost by the score"):
        rank(table("a,b,score,won", ["A,B,2-0,B"]), sides=("a", "b"), scores="score", winner="won")


def test_a_flag_letters_and_byes():
    with pytest.warns(Notice, match="took 1 or true"):
        flagged = rank({"a": ["A", "C"], "b": ["B", "A"], "won": [True, False]}, sides=("a", "b"), winner="won")
    assert column(flagged, "best") == {"A": 1, "B": 2, "C": 2}
    games = table("a,b,x,y", ["A,B,FF,W", "B,C,2,1", "C,libre,,", "A,C,pp,pp"])
    ranking = rank(games, sides=("a", "b"), scores=("x", "y"), missing=["Libre", "pp"])
    assert column(ranking, "best") == {"B": 1, "A": 2, "C": 2}


def test_legs_add_up_and_a_shoot_out_settles_them():
    legs = table("round,a,b,score", ["SF,A,B,3-0", "SF,B,A,1-0", "SF,C,D,1-0", "SF,D,C,1-0 (3-4)", "F,A,C,2-1"])
    ranking = rank(legs, sides=("a", "b"), scores="score", round="round", aggregate=True)
    assert column(ranking, "place") == {"A": 1, "C": 2, "B": 3, "D": 3}


def test_several_columns_part_the_events():
    ranking = rank(table("year,sex,winner,loser", ["1,M,A,B", "1,F,C,D", "2,M,B,A"]), by=["year", "sex"])
    assert list(zip(*list(ranking.to_dict().values())[:3], strict=True))[::2] == [
        ("1", "F", "C"),
        ("1", "M", "A"),
        ("2", "M", "B"),
    ]
    assert ranking.why("A").count("In the event") == 2


def test_repechage_gives_two_bronzes_and_exact_expected_ranks():
    ranking = rank(table("round,winner,loser", JUDO.split()), round="round")
    assert column(ranking, "place") == {"A": 1, "B": 2, "C": 3, "F": 3, "D": 5, "E": 5, "G": 7, "H": 7}
    assert column(ranking, "expected") == {"A": 1, "B": 2, "C": 3, "D": 5.25, "E": 6.5, "F": 4, "G": 6.5, "H": 7.75}


@pytest.mark.parametrize("lower", ["L{}", "-{}", "Losers Round {}"])
@pytest.mark.parametrize("seed", range(8))
def test_double_elimination_places_follow_the_order_of_going_out(seed, lower):
    rng, rows, out = random.Random(seed), [], []

    def play(name, players):
        pairs = [rng.sample(players[at : at + 2], 2) for at in range(0, len(players), 2)]
        rows.extend(f"{name},{winner},{loser}" for winner, loser in pairs)
        return map(list, zip(*pairs, strict=True))

    def play_lower(players):
        winners, losers = play(lower.format(len(out) + 1), players)
        out.append(losers)
        return winners

    upper, alive = play("1", list("ABCDEFGHIJKLMNOP"))
    for number in (2, 3, 4):
        upper, dropped = play(str(number), upper)
        alive = play_lower([player for pair in zip(play_lower(alive), dropped, strict=True) for player in pair])
    champion, second = play("5", upper + alive)
    if champion == alive:
        champion, second = play("5", upper + alive)
    rng.shuffle(rows)
    tiers = [champion, second, *out[::-1]]
    expected = {player: 1 + sum(map(len, tiers[:at])) for at, tier in enumerate(tiers) for player in tier}
    assert column(rank(table("round,winner,loser", rows), round="round", cycles="tie"), "place") == expected


def test_a_large_bracket_with_a_third_place_match_has_expected_ranks():
    results = [(player & player - 1, player) for player in range(1, 1024)]
    expected = column(rank([*results, (256, 768)]), "expected")
    assert sum(expected.values()) == pytest.approx(1024 * 1025 / 2)
    assert expected[256] < column(rank(results), "expected")[256]


def test_empty_expected_ranks_get_their_reason():
    with pytest.warns(Notice, match="left empty, because some players beat one another"):
        rank([("A", "B"), ("B", "A")], cycles="tie")


@pytest.mark.parametrize("leg", ["{} | Leg {}", "{}, leg {}", "{} ({}. leg)", "{} - Game {}"])
def test_a_round_may_name_its_leg(leg):
    first, second = (leg.format("Semi", number).replace(",", ";") for number in (1, 2))
    legs = table("round,a,b,score", [f"{first},A,B,1-0", f"{second},B,A,2-0", "Final,B,C,0-1"])
    ranking = rank(legs, sides=("a", "b"), scores="score", round="round", aggregate=True)
    assert column(ranking, "place") == {"C": 1, "B": 2, "A": 3}


def test_aggregating_nothing_gets_a_notice():
    with pytest.warns(Notice, match="no two sides that met twice"):
        rank(table("a,b,score", ["A,B,1-0"]), sides=("a", "b"), scores="score", aggregate=True)


@pytest.mark.parametrize(
    ("remark", "winner"),
    [
        ("Korea win on penalties (4 - 3)", "Korea"),
        ("North Korea won 4-3", "North Korea"),
        ("North Korea 4-3 on pens", "North Korea"),
        ("After extra time; Korea beat North Korea", "Korea"),
        ("Korea retired", None),
        ("Korea lost on penalties", None),
        ("Korea 3-4 North Korea", None),
    ],
)
def test_a_remark_may_name_the_winner(remark, winner):
    games = table("a,b,score,remark", [f"Korea,North Korea,1-1,{remark}", "C,D,2-1,after extra time", "C,E,0-0,C"])
    if winner is None:
        with pytest.raises(InputError, match="neither of the two sides"):
            rank(games, sides=("a", "b"), scores="score", winner="remark")
    else:
        best = column(rank(games, sides=("a", "b"), scores="score", winner="remark"), "best")
        assert {player for player in best if best[player] == 1} == {winner, "C"}


@pytest.mark.parametrize("names", [("Ash (1)", "Ash (2)"), ("[3] Ash", "Ash")])
def test_names_that_differ_by_a_number_are_pointed_out(command, saved, names):
    assert "differ only" in command("rank", saved("winner,loser\n{},Bay\n{},Cob\n".format(*names))).err


def test_a_heading_may_be_a_value_too(command, saved):
    with pytest.raises(InputError, match="the columns are 'home', 'away', 'result'"):
        command("rank", saved("home,away,result\nA,B,home\nB,C,away\n"))
