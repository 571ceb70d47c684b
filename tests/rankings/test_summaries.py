"""What a ranking says of itself, and the digits that it prints."""

from decimal import Decimal
from fractions import Fraction

import pytest

from knockon import rank

pytestmark = pytest.mark.filterwarnings("ignore::knockon.Notice")


@pytest.mark.parametrize(
    ("pairs", "first", "certain"),
    [
        (["ab", "bc"], "goes to a", "all 3 players"),
        (["ab"], "goes to a", "both players"),
        (["ab", "ac"], "goes to a", "1 of the 3 players"),
        (["ab", "cd"], "is open between a and c", "none of the 4 players"),
        (["ab", "bc", "ca", "cd"], "is open between a, b and c", "1 of the 4 players"),
        (["az", "bz", "cz", "dz", "ez", "fz"], "is open between a, b, c, d and 2 more", "1 of the 7 players"),
    ],
)
def test_one_event(pairs, first, certain):
    summary = rank([tuple(pair) for pair in pairs], cycles="tie").summary()
    assert summary.startswith(f"First place {first}. After {len(pairs)} result")
    assert summary.endswith(f"the exact rank is certain for {certain}.")


def test_an_official_first_place_counts_although_two_are_unbeaten():
    table = {"winner": ["a", "c"], "loser": ["b", "d"], "round": ["final", "third place"]}
    assert rank(table, round="round").summary().startswith("First place goes to a.")


def test_several_events():
    table = {"winner": ["a", "a", "c", "d"], "loser": ["b", "b", "d", "a"], "year": [1, 2, 2, 3]}
    said = "First place is settled in 2 of the 3 events. After 4 results, 4 of the 8 ranks in those events are certain."
    assert rank(table, by="year").summary() == said


def test_every_digit_of_a_large_expected_rank_is_right():
    players = 1 << 14
    winners = {loser: loser & (loser - 1) for loser in range(1, players)}  # a player's lowest bit counts its subtree
    exact = {0: Fraction(1)}
    for loser, winner in winners.items():
        exact[loser] = exact[winner] + (players + 1 - exact[winner]) / ((loser & -loser) + 1)
    ranking = rank([(winner, loser) for loser, winner in winners.items()])
    for player, expected in zip(ranking.players.tolist(), ranking.expected.tolist(), strict=True):
        printed = Decimal(repr(expected))
        assert abs(Fraction(printed) - exact[player]) < min(1e-9, 10.0 ** printed.as_tuple().exponent)


def test_a_group_stage_is_not_passed_over_in_silence():
    table = {"winner": ["a", "b", "a"], "loser": ["c", "c", "b"], "round": ["group", "group", "final"]}
    assert "After the group stage and 1 result beyond it," in rank(table, round="round", group_stage="group").summary()
