"""Who went on from the groups, in events that are unfinished or that play for the lower places."""

from itertools import combinations

import pytest

from knockon import InputError, Notice, rank

pytestmark = pytest.mark.filterwarnings("ignore::knockon.Notice")


def groups(*fields, name="group"):
    return [f"{name},{home},{away},1-0" for field in fields for home, away in combinations(field, 2)]


def ranked(rows, group_stage="group", **options):
    return rank([row.split(",") for row in rows], round=1, sides=(2, 3), scores=4, group_stage=group_stage, **options)


def column(ranking, name):
    """The values in the alphabetical order of the players."""
    return [value for _, value in sorted(zip(ranking.players, ranking.to_dict()[name], strict=True))]


@pytest.mark.parametrize("to_come", [["SF,D,B,"], ["SF,D,B,", "Final,A,TBD,"], ["SF,D,TBD,", "SF,Winner 3,B,"]])
def test_a_match_yet_to_be_played_shows_who_went_on(to_come):
    ranking = ranked([*groups("ABC", "DEF"), "SF,A,E,2-0", *to_come])
    assert column(ranking, "best") == [1, 1, 5, 1, 2, 5]
    assert column(ranking, "worst") == [3, 4, 6, 4, 4, 6]
    assert column(ranking, "place") == [None] * 6


def test_a_bye_shows_who_went_on():
    ranking = ranked([*groups("ABC", "DEF"), "Round 1,A,bye,", "Round 1,D,B,1-0"])
    assert column(ranking, "best") == [1, 2, 4, 1, 4, 4]


def test_a_second_group_that_is_yet_to_be_played():
    rows = [*groups("ABC", "DEF"), "second,A,D,", "second,A,B,", "second,B,D,"]
    assert column(ranked(rows, ["group", "second"]), "best") == [1, 1, 4, 1, 4, 4]


@pytest.mark.parametrize("to_come", [[], ["SF,TBD,TBD,"], ["Final,A,TBD,"]])
def test_nobody_is_out_while_the_knockout_has_room(to_come):
    with pytest.warns(Notice, match="anyone in the last groups may yet go on"):
        ranking = ranked([*groups("ABC", "DEF"), "SF,A,E,2-0", *to_come])
    assert column(ranking, "best") == [1, 1, 1, 1, 2, 1]
    assert column(ranking, "place") == [None] * 6


def test_a_match_yet_to_be_played_counts_in_its_own_event_only():
    first = [f"{row},x" for row in [*groups("ABC", "DEF"), "Final,A,D,1-0"]]
    second = [f"{row},y" for row in [*groups("ABC"), "Final,B,C,", "Friendly,F,TBD,"]]
    table = ranked([*first, *second, "Final,E,F,,z"], by=5).to_dict()
    on_top = {(event, player) for event, player, best, *_ in zip(*table.values(), strict=True) if best == 1}
    assert on_top == {("x", "A"), ("y", "B"), ("y", "C")}


@pytest.mark.parametrize(
    ("lower", "best", "worst"),
    [
        (["7th place,G,H,1-0"], [1, 3, 3, 2, 3, 3, 7, 8], [1, 6, 6, 2, 6, 6, 7, 8]),
        (["7th place,G,H,"], [1, 3, 3, 2, 3, 3, 7, 7], [1, 6, 6, 2, 6, 6, 8, 8]),
        (["3rd place,E,B,1-0"], [1, 4, 5, 2, 3, 5, 5, 5], [1, 4, 8, 2, 3, 8, 8, 8]),
        (["3rd place,E,B,1-0", "7th place,H,G,1-0"], [1, 4, 5, 2, 3, 5, 8, 7], [1, 4, 6, 2, 3, 6, 8, 7]),
    ],
)
def test_a_match_for_a_lower_place_is_not_going_on(lower, best, worst):
    ranking = ranked([*groups("ABCG", "DEFH"), "Final,A,D,1-0", *lower])
    assert (column(ranking, "best"), column(ranking, "worst"), column(ranking, "place")) == (best, worst, best)
    for player, high, low in zip("ABCDEFGH", best, worst, strict=True):
        assert [order.index(player) + 1 for order in ranking.attaining(player)] == [high, low]


def test_a_place_amid_those_out_in_the_groups_is_refused_with_a_way_out():
    rows = [*groups("ABCG", "DEFH"), "Final,A,D,1-0", "5th place,C,F,1-0"]
    with pytest.raises(InputError, match=r"nothing tells who .* where='1!=5th place'"):
        ranked(rows)
    assert column(ranked(rows, where="1!=5th place"), "place") == [1, 3, 3, 2, 3, 3, 3, 3]


def test_a_group_stage_in_two_spellings_is_one_stage():
    rows = [*groups("ABC", "DEF"), *groups("ABC", name="Group"), "Final,A,D,1-0"]
    assert column(ranked(rows), "place") == [1, 3, 3, 2, 3, 3]
