"""Numbered runs as the job that threads or a cluster's workers share out."""

import math
from dataclasses import dataclass, field

from knockon._kernels.diffusion.runs import LANES, Runs
from knockon._kernels.diffusion.words import Words
from knockon.networks.models.base import Model, Setting
from knockon.networks.simulation.tally import Tally, Traces


@dataclass(frozen=True)
class Series:
    """The runs with these `numbers`, in steps of one run or of one word, so that no batch ends within a word.

    Its tallies fill the `traces`, and keep the outcomes of the first `kept_words`.
    """

    model: Model
    setting: Setting
    numbers: range
    traces: Traces = field(default_factory=Traces.empty)
    kept_words: int = 0

    @property
    def steps(self) -> int:
        return math.ceil(self.numbers.stop / self._stride) - self.numbers.start // self._stride

    def numbers_in(self, first_step: int, last_step: int) -> range:
        """Return the runs of the steps first_step..last_step - 1."""
        base = self.numbers.start - self.numbers.start % self._stride
        first = max(base + first_step * self._stride, self.numbers.start)
        return range(first, min(base + last_step * self._stride, self.numbers.stop))

    def empty_tally(self) -> Tally:
        model = self.model
        return Tally.empty(len(model.graph), model.periods.count, model.counts_spreaders, self.kept_words, self.traces)

    def runner(self) -> "_Stepper":
        return _Stepper(self, self.model.runner_of_many(self.setting))

    @property
    def _stride(self) -> int:
        return LANES if self.setting.by_words else 1


@dataclass(frozen=True)
class _Stepper:
    series: Series
    kernel: Runs | Words

    def run(self, first_step: int, last_step: int, tally: Tally) -> None:
        numbers = self.series.numbers_in(first_step, last_step)
        self.kernel.run(numbers.start, numbers.stop, tally)
