import itertools

import pytest

from knockon import InputError, explain, solve
from tests.inputs import knockout_text, random_winners
from tests.oracles import bouts, ranks_attained


def sentence(player, best, worst):
    return f"Player {player} can be ranked as high as {best} or as low as {worst}.\n"


def every_bracket(standing):
    if len(standing) == 1:
        yield []
        return
    for winners in itertools.product(*zip(standing[::2], standing[1::2], strict=True)):
        yield from ([*winners, *later] for later in every_bracket(winners))


def framings(cases):
    text = "".join(cases)
    return [text, text + "0\n", f"{len(cases)}\n{text}"]


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_every_bracket_against_every_valid_ranking(rounds):
    players = range(1, 2**rounds + 1)
    for winners in every_bracket(players):
        ranks = ranks_attained(players, list(bouts(winners)))
        expected = "".join(sentence(player, min(ranks[player]), max(ranks[player])) for player in players)
        assert solve("knockout", knockout_text(winners, players)) == expected


@pytest.mark.parametrize("rounds", range(4, 10))
def test_random_brackets_follow_chains_of_wins(rounds):
    winners = random_winners(rounds, rounds)
    players = range(1, 2**rounds + 1)
    below = {player: set() for player in players}
    for winner, loser in bouts(winners):
        below[winner] |= {loser} | below[loser]
    expected = (
        sentence(player, 1 + sum(player in beaten for beaten in below.values()), len(players) - len(below[player]))
        for player in players
    )
    assert solve("knockout", knockout_text(winners, players)) == "".join(expected)


def test_framings_agree_and_cases_share_no_state():
    small = [
        knockout_text(winners, asked)
        for players in (range(1, 3), range(1, 5))
        for winners in every_bracket(players)
        for asked in ([], [1], [2], [2, 1], [1, 2, 2])
    ]
    for cases in [*itertools.product(small, repeat=1), *itertools.product(small, repeat=2)]:
        expected = "\n".join(solve("knockout", f"1\n{case}") for case in cases)
        assert [solve("knockout", text) for text in framings(cases)] == [expected] * 3


def test_four_lone_lines_are_one_counted_case():
    assert solve("knockout", "1\n1\n2\n1 1\n") == sentence(1, 2, 2)


def test_a_list_may_wrap():
    assert solve("knockout", "2\n1 3\n3\n2\n1 4\n") == sentence(1, 2, 3) + sentence(4, 2, 4)


@pytest.mark.parametrize(
    ("text", "at", "cause"),
    [
        ("2\n1 2 1\n1 1\n", 2, "winner 2 was not in bout 2, which is between 3 and 4"),
        ("2\n1 3 4\n1 1\n", 2, "winner 4 was not in bout 3, which is between 1 and 3"),
        ("1\n3\n1 1\n", 3, "expected 7 winners .* line 2: winner 3 was not in bout 1"),
        ("2\n1 3 1\n1 5\n", 3, "player 5 is out of range"),
        ("2\n1 3\n3 2 1 2\n", 2, "expected 3 winners for 2 rounds, but this line has 2"),
        ("2\n1 3 1\n1 1 2\n", 3, "expected the count and 1 player, but this line has 3"),
        ("2\n1 3 1\n2 1\n", 3, "cut short"),
        ("2\n1 3 1\n", 2, "cut short"),
        ("3\n1\n1\n1 1\n", 4, "expected 3 cases, found 1"),
        ("1\n2\n1 3 1\n1 1\n2\n", 5, "left over after 1 case"),
        ("2\n1 3 1\n1 1\n0\n2\n", 5, "left over after the closing 0"),
        ("30\n1 3\n", 2, "expected 1,073,741,823 winners"),
        ("31\n1 3\n", 1, "at most 30"),
    ],
)
def test_wrong_input(text, at, cause):
    with pytest.raises(InputError, match=cause) as caught:
        solve("knockout", text)
    assert caught.value.line == at


def test_a_long_story_says_how_to_ask_by_keyword_or_by_flag(command, saved):
    text = knockout_text(random_winners(0, 5), range(1, 33))
    assert explain("knockout", text).endswith("12 questions. To ask about one player, pass why='CASE:PLAYER'.\n")
    assert command("solve", "knockout", saved(text), "--explain").out.endswith("pass --why CASE:PLAYER.\n")
