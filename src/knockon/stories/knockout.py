"""Knockout: the chain above each asked player, and the players below."""

from collections.abc import Iterator

import numpy as np

from knockon._data.prose import joined, page
from knockon._notices import notify
from knockon._wording import counted
from knockon.contest.knockout import Case, read_cases
from knockon.contest.numbers import Numbers
from knockon.errors import InputError
from knockon.rankings.ranking import Ranking, rank
from knockon.rankings.why import Standing
from knockon.stories.asking import asked_index

_MOST_QUESTIONS = 20


class KnockoutStory:
    def __init__(self, numbers: Numbers, why: str | None) -> None:
        self._cases = read_cases(numbers)
        self._asked: tuple[int, int] | None = None
        if why is not None:
            case, _, player = why.rpartition(":")
            index = asked_index(case or "1", "case", len(self._cases))
            self._asked = index, asked_index(player, "player", len(self._cases[index].parents))

    def picture(self) -> Ranking:
        if not self._cases:
            raise InputError("there is no case to draw")
        if self._asked is None and len(self._cases) > 1:
            notify(f"drew the first of {len(self._cases)} cases; --why CASE:PLAYER chooses another")
        return _ranking(self._cases[self._asked[0] if self._asked else 0])

    def text(self) -> str:
        if self._asked is not None:
            return page(_player(_ranking(self._cases[self._asked[0]]), self._asked[1]))
        lines, room = [], _MOST_QUESTIONS
        for number, case in enumerate(self._cases[:_MOST_QUESTIONS], 1):
            if room:
                lines.append(f"Case {number}: player {case.winners[-1]} wins among {len(case.parents):,}.")
                ranking, asked = _ranking(case), case.asked[:room]
                lines += ["  " + line for player in asked for line in _player(ranking, player - 1)]
                room -= len(asked)
        if more := sum(len(case.asked) for case in self._cases) - (_MOST_QUESTIONS - room):
            lines.append(f"That leaves {counted(more, 'question')}. To ask about one player, pass --why CASE:PLAYER.")
        return page(lines)


def _ranking(case: Case) -> Ranking:
    parents = np.asarray(case.parents)
    losers = np.flatnonzero(parents >= 0)
    return rank(np.column_stack([parents[losers], losers]) + 1)


def _player(ranking: Ranking, player: int) -> Iterator[str]:
    standing, row = Standing(ranking._events[0], player), int((ranking.players == player + 1).argmax())
    best, worst, size = ranking.best[row], ranking.worst[row], len(ranking.players)
    yield f"Player {player + 1} can be ranked as high as {best} or as low as {worst}."
    if len(standing.above):
        chain = ", who lost to ".join(str(other + 1) for other in standing.above)
        yield f"  Above: {player + 1} lost to {chain}. So the best rank is 1 + {len(standing.above)} = {best}."
    else:
        yield "  Above: nobody, so the best rank is 1."
    if len(standing.below):
        beaten = joined(sorted((standing.below + 1).tolist()))
        yield f"  Below, by direct wins or a chain: {beaten}. So the worst is {size} - {len(standing.below)} = {worst}."
    else:
        yield f"  Below: nobody, so the worst is {size}."
