"""Adding up the signs for a guess. A point is about one natural unit of evidence: a factor of e in the odds."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Guess = TypeVar("Guess")
Sign = Callable[[Guess], float]  # gives points for a guess, or against it if they are negative

CLEAR_LEAD = 2.5  # points; a guess with less than this over its rival is only asked about


def score(guess: Guess, signs: Iterable[Sign[Guess]]) -> float:
    return sum(sign(guess) for sign in signs)
