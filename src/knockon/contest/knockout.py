"""Knockout: the best and worst rank that a bracket's results allow each asked player."""

from knockon._kernels import buffers
from knockon._kernels.contest import bracket
from knockon._kernels.trees import forest
from knockon._language import tr
from knockon._support.messages import counted
from knockon.contest.numbers import ContestNumbers, formatted
from knockon.errors import InputError

MAX_ROUNDS = 30
_OPENING = b"Player "
# What follows each of a sentence's three numbers: the player, the best rank and the worst.
_GAPS = (b" can be ranked as high as ", b" or as low as ", b".\n" + _OPENING)


class Case:
    """One validated tournament of the input, whose numbers run from position `start` up to `end`.

    It is kept as a tree in which node p - 1 is player p, and a player's parent is whoever beat them.
    """

    def __init__(self, numbers: ContestNumbers, start: int) -> None:
        rounds = numbers.one(start, tr("the number of rounds"), 1, MAX_ROUNDS)
        players = 1 << rounds
        winners_start = start + 1
        self.winners = _read_winners(numbers, winners_start, rounds)
        self.parents = buffers.int32s(players)
        self._order = buffers.int32s(players)
        bout, left, right = bracket.play_bouts(self.winners, self.parents, self._order)
        if bout >= 0:
            winner = self.winners[bout]
            cause = tr("winner {} was not in bout {}, which is between {} and {}", winner, bout + 1, left, right)
            raise numbers.error(winners_start + bout, cause)
        questions_start = winners_start + len(self.winners)
        self.asked = _read_questions(numbers, questions_start, players)
        self.end = questions_start + 1 + len(self.asked)

    def sentences(self) -> bytes:
        """Return this case's output: a sentence with the best and worst rank of each asked player."""
        best = buffers.int32s(len(self.parents))
        worst = buffers.int32s(len(self.parents))
        forest.rank_bounds(self.parents, self._order, best, worst)
        answers = buffers.int32s(len(_GAPS) * len(self.asked))
        bracket.gather_answers(self.asked, best, worst, answers)
        # Each sentence ends with the opening of the next, which the last one does not need.
        return (_OPENING + formatted(answers, *_GAPS)).removesuffix(_OPENING)


def _read_winners(numbers: ContestNumbers, start: int, rounds: int) -> memoryview:
    """Read the winner of each of the 2**rounds - 1 bouts, from position `start` on."""
    bouts = (1 << rounds) - 1
    winners = numbers.values[start : start + bouts]
    announced = tr("1 winner for 1 round") if rounds == 1 else tr("{:,} winners for {} rounds", bouts, rounds)
    if len(winners) < bouts:
        raise numbers.cut_short(tr("expected {}, found {:,}", announced, len(winners)))
    _expect_line(numbers, start, bouts, announced)
    return winners


def _read_questions(numbers: ContestNumbers, start: int, players: int) -> memoryview:
    """Read the players who are asked about. Their count stands at position `start`, and they follow it."""
    count = numbers.one(start, tr("the number of players asked about"), 0)
    if start + 1 + count <= len(numbers):
        _expect_line(numbers, start, 1 + count, tr("the count and {}", counted(count, "player")))
    return numbers.ids(start + 1, count, "player", players)


def read_cases(numbers: ContestNumbers) -> list[Case]:
    """Read every case of the input, whether their count comes first, a 0 follows them, or the file just ends."""
    opens_with_two_lone_numbers = len(numbers) >= 2 and numbers.line_end(0) == 1 and numbers.line_end(1) == 2
    if not opens_with_two_lone_numbers:
        return _uncounted_cases(numbers)
    if numbers.values[0] != 1:
        return _counted_cases(numbers)
    # The first 1 may count the cases, or be the rounds of a bracket of two players, whose winner comes next.
    try:
        return _counted_cases(numbers)
    except InputError as error:
        as_count = error
    try:
        return _uncounted_cases(numbers)
    except InputError as error:
        as_rounds = error
    raise _neither_reading(as_count, as_rounds)


def _neither_reading(as_count: InputError, as_rounds: InputError) -> InputError:
    """Merge the errors from reading a first 1 as the count of cases and as the number of rounds.

    The reading that got further into the file comes first in the message.
    """
    readings = [(tr("the count of cases"), as_count), (tr("the number of rounds"), as_rounds)]
    if (as_rounds.line or 0) > (as_count.line or 0):
        readings.reverse()
    (meaning, fault), (other_meaning, other) = readings
    fault.cause += tr(
        " (taking the first 1 as {}; as {}, line {}: {})", meaning, other_meaning, other.line, other.cause
    )
    return fault


def _counted_cases(numbers: ContestNumbers) -> list[Case]:
    """Read an input that starts with the number of its cases."""
    count = numbers.one(0, tr("the number of cases"), 0)
    cases: list[Case] = []
    position = 1
    while len(cases) < count:
        if position == len(numbers):
            raise numbers.cut_short(tr("expected {}, found {:,}", counted(count, "case"), len(cases)))
        cases.append(Case(numbers, position))
        position = cases[-1].end
    numbers.expect_end(position, counted(count, "case"))
    return cases


def _uncounted_cases(numbers: ContestNumbers) -> list[Case]:
    """Read cases up to a closing 0 or the end of the input."""
    cases = []
    position = 0
    while position < len(numbers) and numbers.values[position] != 0:
        cases.append(Case(numbers, position))
        position = cases[-1].end
    numbers.expect_end(position + 1, tr("the closing 0"))
    return cases


def _expect_line(numbers: ContestNumbers, start: int, count: int, what: str) -> None:
    """Raise InputError unless the `count` numbers from `start` end at the end of a line.

    They may span several lines. Without this check, a list that is too short would borrow from the next one.
    """
    if numbers.line_end(start + count - 1) != start + count:
        found = counted(numbers.line_end(start) - start, "number")
        raise numbers.error(start, tr("expected {}, but this line has {}", what, found))


def answer(numbers: ContestNumbers) -> memoryview:
    """Solve a knockout input, and return its output with a blank line between cases."""
    return memoryview(b"\n".join([case.sentences() for case in read_cases(numbers)]))
