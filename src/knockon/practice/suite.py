"""The inputs that a program is checked on, from the samples up to the limits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from knockon._language import tr
from knockon._support.arguments import whole_number
from knockon.practice.folders import check_answers, inputs_in
from knockon.practice.inputs import Input, KnockoutCase, KnockoutInput, OwnInput, RumorInput, SlowdownInput
from knockon.practice.limits import EVERY_FRAMING, FRAMINGS, LIMITS
from knockon.practice.shapes import SHAPES, generated

SAMPLE = "sample"  # stands for the shape of a statement's own input
_SAMPLES: dict[str, list[Input]] = {
    "rumor": [
        RumorInput(7, np.array([[1, 2], [1, 3], [2, 3], [3, 4], [4, 5]]), np.array([1, 6])),
        RumorInput(
            7, np.array([[1, 2], [1, 4], [2, 3], [3, 5], [4, 5], [4, 6], [5, 6], [5, 7], [6, 7]]), np.array([6])
        ),
    ],
    "slowdown": [SlowdownInput(np.array([[1, 4], [5, 4], [1, 3], [2, 4]]), np.array([4, 2, 1, 5, 3]))],
    "knockout": [KnockoutInput([KnockoutCase([2, 3, 6, 7, 3, 6, 6], [6, 3, 1]), KnockoutCase([1, 4, 4], [2])])],
}


class _Small(NamedTuple):
    """The sizes of a problem's small inputs, and how many more are drawn at each size."""

    sizes: tuple[int, ...]
    redraws: int  # of the first shape at each size, since it is the most varied


_SMALL_INPUTS = _Small((1, 2, 3, 4, 5, 6, 7, 8, 13, 30), redraws=5)
_SMALL_KNOCKOUTS = _Small((2, 4, 8, 16, 64, 128), redraws=3)
_FIRST_VARIED_SIZE = 4  # smaller inputs hardly differ from one draw to the next
_FEW_SIZES = (8, 64)  # between the smallest and the largest, in a suite that is written to files


@dataclass(frozen=True)
class Recipe:
    """How to make one input. A sample's `rng` is its number. A user's own `file` counts as a sample."""

    problem: str
    shape: str
    size: int
    rng: int
    framing: str
    file: Path | None = None

    def make(self) -> Input:
        if self.file:
            return OwnInput(self.file)
        if self.shape != SAMPLE:
            return generated(self.problem, self.shape, self.size, self.rng, self.framing)
        sample = _SAMPLES[self.problem][self.rng - 1]
        return replace(sample, framing=self.framing) if isinstance(sample, KnockoutInput) else sample

    def __str__(self) -> str:
        if self.file:
            return str(self.file)
        framing = f" --framing {self.framing}" if self.problem == "knockout" else ""
        if self.shape == SAMPLE:
            return tr("sample {}, with{}", self.rng, framing) if framing else tr("sample {}", self.rng)
        return f"--shape {self.shape} --size {self.size} --rng {self.rng}{framing}"


def samples(problem: str, framing: str) -> list[Recipe]:
    """Return a recipe for each sample input of the problem's statement."""
    return [Recipe(problem, SAMPLE, sample.size, number, framing) for number, sample in enumerate(_SAMPLES[problem], 1)]


def own_tests(problem: str, folder: Path) -> Iterator[Recipe]:
    """Yield a recipe for each .in file in or below a folder.

    A wrong .out or .ans file beside one is an error, as it would fail a right program.
    """
    for path in inputs_in(folder):
        check_answers(problem, path)
        yield Recipe(problem, SAMPLE, size=0, rng=0, framing=FRAMINGS[0], file=path)


def recipes(problem: str, rng: int, framing: str, many_small: bool, max_size: int | None = None) -> Iterator[Recipe]:
    """Yield the recipes of a test suite: the samples, every shape at small sizes, and every shape at the largest.

    `many_small` asks for more sizes and more draws. With the framing "all", the three framings take turns. `max_size`
    lowers the largest size, but does not apply to the samples.
    """
    largest = LIMITS[problem].size
    if max_size is not None:
        largest = min(largest, whole_number(max_size, "max_size", 2))
        if problem == "knockout":
            largest = 1 << (largest.bit_length() - 1)  # rounded down to a power of two
    rng = whole_number(rng, "rng", 0)
    framings = cycle(FRAMINGS if framing == EVERY_FRAMING else [framing])
    shapes = list(SHAPES[problem])
    small = _SMALL_KNOCKOUTS if problem == "knockout" else _SMALL_INPUTS
    for sample in samples(problem, framing):
        yield replace(sample, framing=next(framings))
    sizes = small.sizes if many_small else (small.sizes[0], *_FEW_SIZES)
    for size in (size for size in sizes if size < largest):
        for shape in shapes:
            yield Recipe(problem, shape, size, rng, next(framings))
        if many_small and size >= _FIRST_VARIED_SIZE:
            for turn in range(1, small.redraws + 1):
                yield Recipe(problem, shapes[0], size, rng + turn, next(framings))
    for shape in shapes:
        yield Recipe(problem, shape, largest, rng, next(framings))
