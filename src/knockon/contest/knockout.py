"""Knockout: the best and worst rank that a bracket's results allow each asked player."""

from knockon._kernels import bracket, buffers, forest
from knockon._wording import counted
from knockon.contest.numbers import Numbers, formatted
from knockon.errors import InputError

MAX_ROUNDS = 30
_OPENING = b"Player "
_GAPS = (b" can be ranked as high as ", b" or as low as ", b".\n" + _OPENING)


class Case:
    """One validated bracket, read from `start` up to `end`. Node p - 1 is player p, under whoever beat them."""

    def __init__(self, numbers: Numbers, start: int) -> None:
        rounds = numbers.one(start, "the number of rounds", 1, MAX_ROUNDS)
        players = 1 << rounds
        self.winners = numbers.values[start + 1 : start + players]
        announced = f"{counted(players - 1, 'winner')} for {counted(rounds, 'round')}"
        if len(self.winners) < players - 1:
            raise numbers.cut_short(f"expected {announced}, found {len(self.winners):,}")
        _expect_line(numbers, start + 1, players - 1, announced)
        self.parents, self._order = buffers.int32s(players), buffers.int32s(players)
        bout, left, right = bracket.play_bouts(self.winners, self.parents, self._order)
        if bout >= 0:
            raise numbers.error(
                start + 1 + bout,
                f"winner {self.winners[bout]} was not in bout {bout + 1}, which is between {left} and {right}",
            )
        count = numbers.one(start + players, "the number of players asked about", 0)
        self.end = start + players + 1 + count
        if self.end <= len(numbers):
            _expect_line(numbers, start + players, count + 1, f"the count and {counted(count, 'player')}")
        self.asked = numbers.ids(start + players + 1, count, "player", players)

    def bounds(self) -> tuple[memoryview, memoryview]:
        """Every player's best and worst rank."""
        best, worst = buffers.int32s(len(self.parents)), buffers.int32s(len(self.parents))
        forest.rank_bounds(self.parents, self._order, best, worst)
        return best, worst

    def sentences(self) -> bytes:
        answers = buffers.int32s(3 * len(self.asked))
        bracket.gather_answers(self.asked, *self.bounds(), answers)
        return (_OPENING + formatted(answers, *_GAPS))[: -len(_OPENING)]


def read_cases(numbers: Numbers) -> list[Case]:
    """The cases, whether a count leads them, a 0 follows them, or the file just ends."""
    if len(numbers) < 2 or numbers.line_end(0) != 1 or numbers.line_end(1) != 2:
        return _uncounted_cases(numbers)
    # Two lone numbers are a count and the first rounds, or else a bracket of two players and its winner.
    try:
        return _counted_cases(numbers)
    except InputError as error:
        if numbers.values[0] != 1:
            raise
        faults = {"the count of cases": error}
    try:
        return _uncounted_cases(numbers)
    except InputError as error:
        faults["the number of rounds"] = error
    # Lead with the reading that got further.
    (meaning, fault), (other_meaning, other) = sorted(faults.items(), key=lambda item: -(item[1].line or 0))
    fault.cause += f" (taking the first 1 as {meaning}; as {other_meaning}, line {other.line}: {other.cause})"
    raise fault


def _counted_cases(numbers: Numbers) -> list[Case]:
    count = numbers.one(0, "the number of cases", 0)
    cases: list[Case] = []
    position = 1
    while len(cases) < count:
        if position == len(numbers):
            raise numbers.cut_short(f"expected {counted(count, 'case')}, found {len(cases):,}")
        cases.append(Case(numbers, position))
        position = cases[-1].end
    numbers.expect_end(position, counted(count, "case"))
    return cases


def _uncounted_cases(numbers: Numbers) -> list[Case]:
    cases = []
    position = 0
    while position < len(numbers) and numbers.values[position] != 0:
        cases.append(Case(numbers, position))
        position = cases[-1].end
    numbers.expect_end(position + 1, "the closing 0")
    return cases


def _expect_line(numbers: Numbers, start: int, count: int, what: str) -> None:
    """A list may wrap but must end with a line, or one that is short would borrow from the next."""
    if numbers.line_end(start + count - 1) != start + count:
        found = counted(numbers.line_end(start) - start, "number")
        raise numbers.error(start, f"expected {what}, but this line has {found}")


def answer(numbers: Numbers) -> memoryview:
    return memoryview(b"\n".join([case.sentences() for case in read_cases(numbers)]))
