"""The inputs that a program is checked on, from the samples up to the limits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np

from knockon._arguments import whole_number
from knockon.practice.inputs import Bracket, Input, KnockoutInput, RumorInput, SlowdownInput
from knockon.practice.limits import FRAMINGS, LIMITS
from knockon.practice.shapes import SHAPES, generated

_SAMPLES: dict[str, list[Input]] = {
    "rumor": [
        RumorInput(7, np.array([[1, 2], [1, 3], [2, 3], [3, 4], [4, 5]]), np.array([1, 6])),
        RumorInput(
            7, np.array([[1, 2], [1, 4], [2, 3], [3, 5], [4, 5], [4, 6], [5, 6], [5, 7], [6, 7]]), np.array([6])
        ),
    ],
    "slowdown": [SlowdownInput(np.array([[1, 4], [5, 4], [1, 3], [2, 4]]), np.array([4, 2, 1, 5, 3]))],
    "knockout": [KnockoutInput([Bracket([2, 3, 6, 7, 3, 6, 6], [6, 3, 1]), Bracket([1, 4, 4], [2])])],
}


@dataclass(frozen=True)
class Recipe:
    """How to make one input. A sample's `rng` is its number."""

    problem: str
    shape: str
    size: int
    rng: int
    framing: str

    def make(self) -> Input:
        if self.shape != "sample":
            return generated(self.problem, self.shape, self.size, self.rng, self.framing)
        sample = _SAMPLES[self.problem][self.rng - 1]
        return replace(sample, framing=self.framing) if isinstance(sample, KnockoutInput) else sample

    def __str__(self) -> str:
        framing = f" --framing {self.framing}" * (self.problem == "knockout")
        if self.shape == "sample":
            return f"sample {self.rng}" + (framing and f", with{framing}")
        return f"--shape {self.shape} --size {self.size} --rng {self.rng}{framing}"


def recipes(problem: str, rng: int, framing: str, many_small: bool) -> Iterator[Recipe]:
    """With the framing "all", the three take turns."""
    rng = whole_number(rng, "rng", 0)
    framings, shapes = cycle(FRAMINGS if framing == "all" else [framing]), list(SHAPES[problem])
    for number, sample in enumerate(_SAMPLES[problem], 1):
        yield Recipe(problem, "sample", sample.size, number, next(framings))
    if problem == "knockout":
        sizes, repeats = [2, 4, 8, 16, 64, 128], 3
    else:
        sizes, repeats = [1, 2, 3, 4, 5, 6, 7, 8, 13, 30], 5
    for size in sizes if many_small else [sizes[0], 8, 64]:
        # The first shape is the most varied, so it is worth drawing again.
        again = [(shapes[0], rng + turn) for turn in range(1, repeats + 1)] * (many_small and size > 3)
        for shape, seed in [(shape, rng) for shape in shapes] + again:
            yield Recipe(problem, shape, size, seed, next(framings))
    for shape in shapes:
        yield Recipe(problem, shape, LIMITS[problem].size, rng, next(framings))
