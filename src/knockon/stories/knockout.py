"""Knockout: the chain above each asked player, and the players below."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knockon._data.facade import record_of
from knockon._language import tr
from knockon._support.messages import counted, joined, option, page
from knockon.contest.knockout import Case, read_cases
from knockon.contest.numbers import ContestNumbers
from knockon.contest.problems import asked_index
from knockon.errors import InputError, notify
from knockon.rankings.event import Event
from knockon.rankings.ranking import Ranking, rank
from knockon.rankings.standing import Standing

_MOST_CASES = 20
_MOST_QUESTIONS = 20


class _Question(NamedTuple):
    case: Case
    player: int  # from 0


class KnockoutStory:
    """Explains a knockout input in words or as a picture: all of it, or the one player that `why` asks about."""

    def __init__(self, numbers: ContestNumbers, why: str | None) -> None:
        self._cases = read_cases(numbers)
        self._asked = None if why is None else _read_question(why, self._cases)
        self._how_to_ask = option("why", tr("CASE:PLAYER"))

    def picture(self) -> Ranking:
        """Return the ranking to draw: that of the case that was asked about, or else of the first."""
        if self._asked is not None:
            return _ranking(self._asked.case)
        if not self._cases:
            raise InputError(tr("there is no case to draw"))
        if len(self._cases) > 1:
            notify(tr("drew the first of {} cases; {} chooses another", len(self._cases), self._how_to_ask))
        return _ranking(self._cases[0])

    def text(self) -> str:
        if self._asked is not None:
            return page(_player(_event(self._asked.case), self._asked.player))
        return page(self._first_questions())

    def _first_questions(self) -> Iterator[str]:
        """Yield lines that explain the input's first questions, and then say how many are left."""
        answered = 0
        for number, case in enumerate(self._cases[:_MOST_CASES], 1):
            if answered == _MOST_QUESTIONS:
                break
            yield tr("Case {}: player {} wins among {:,}.", number, case.winners[-1], len(case.parents))
            event = _event(case)
            for player in case.asked[: _MOST_QUESTIONS - answered]:
                yield from (f"  {line}" for line in _player(event, player - 1))
                answered += 1
        left = sum(len(case.asked) for case in self._cases) - answered
        if left:
            yield tr("That leaves {}. To ask about one player, pass {}.", counted(left, "question"), self._how_to_ask)


def _read_question(why: str, cases: list[Case]) -> _Question:
    """Parse "CASE:PLAYER", or "PLAYER" alone for the first case. Both count from 1."""
    case_number, _, player_number = why.rpartition(":")
    case = cases[asked_index(case_number or "1", tr("case"), len(cases))]
    return _Question(case, asked_index(player_number, tr("player"), len(case.parents)))


def _ranking(case: Case) -> Ranking:
    """Rank the players of a case, from the (winner, loser) pair of each bout."""
    parents = np.asarray(case.parents)
    losers = np.flatnonzero(parents >= 0)
    return rank(np.column_stack([parents[losers], losers]) + 1)


def _event(case: Case) -> Event:
    """Return the ranked tournament of a case, in which player p has the id p - 1."""
    return record_of(_ranking(case)).events[0]


def _player(event: Event, player: int) -> Iterator[str]:
    """Yield lines that give a player's best and worst rank, and the players above and below who set them."""
    standing = Standing(event, player)
    best = standing.best
    worst = standing.worst
    size = len(event.players)
    yield tr("Player {} can be ranked as high as {} or as low as {}.", player + 1, best, worst)
    if len(standing.above):
        chain = tr(", who lost to ").join(str(other + 1) for other in standing.above)
        yield tr(
            "  Above: {} lost to {}. So the best rank is 1 + {} = {}.", player + 1, chain, len(standing.above), best
        )
    else:
        yield tr("  Above: nobody, so the best rank is 1.")
    if len(standing.below):
        beaten = joined(sorted((standing.below + 1).tolist()))
        reckoning = f"{size} - {len(standing.below)} = {worst}"
        yield tr("  Below, by direct wins or a chain: {}. So the worst is {}.", beaten, reckoning)
    else:
        yield tr("  Below: nobody, so the worst is {}.", size)
