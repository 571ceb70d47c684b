"""The result of `fit`."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from knockon._data.arrays import Array
from knockon._data.facade import Facade
from knockon._data.results import Counts, Result, ResultColumn, exact_percent, figure, interval_columns
from knockon._support.messages import counted, how_to_repeat, joined, option, phrased, sentence
from knockon.networks.graph import Graph
from knockon.networks.observed.cascades import Cascades
from knockon.networks.observed.check import Check
from knockon.networks.observed.estimating import Rates
from knockon.networks.observed.periods import StudyPeriods
from knockon.networks.observed.replicas import Replicas
from knockon.networks.observed.risk import RiskTable, edges_from_adopters
from knockon.networks.simulation.intervals import rough_means

_LEVEL = 0.05  # the significance level of the shuffle test


@dataclass(frozen=True)
class FitRecord:
    """The fitted rates, the data, and the settings for simulating them. `table` is of the fitted periods."""

    graph: Graph
    cascades: Cascades
    periods: StudyPeriods
    table: RiskTable
    rates: Rates
    p_value: float
    runs: int
    rng: int
    jobs: int

    @cached_property
    def fitted(self) -> Cascades:
        """The cascades as far as they were fitted."""
        return self.cascades.until(self.periods.last_fitted)

    @cached_property
    def check(self) -> Check:
        return Check.of(self._from_the_start, self.table)

    @property
    def fitted_chances(self) -> Array:
        """The model's chance of adopting in a period, for each of the table's `neighbours`.

        With recovery it depends on how long ago those adopted, so it is taken from replicas, and NaN if none had it.
        """
        rates, neighbours = self.rates.chances, self.table.neighbours
        if "recovery" not in rates:
            return 1 - (1 - rates["outside"]) * (1 - rates["probability"]) ** neighbours
        at_risk, adopted = self.check.pooled.at_risk[neighbours], self.check.pooled.adopted[neighbours]
        chances: Array = adopted / np.where(at_risk > 0, at_risk, np.nan)
        return chances

    @cached_property
    def curves(self) -> Array:
        """The model's mean adoptions by each fitted period, above the ends of their band."""
        return self._from_the_start.curves(self.runs)

    @cached_property
    def forecast(self) -> Array:
        """The same rows for the later periods, given all that had happened before them."""
        last_fitted = self.periods.last_fitted
        known = self.cascades.with_followers_until(last_fitted)
        activity = np.ones(len(known.nodes))
        activity[known.periods <= last_fitted] = self.rates.activity
        replicas = replace(self._from_the_start, known=known, known_until=last_fitted, activity=activity)
        return replicas.curves(self.runs)[:, last_fitted + 1 :]

    @property
    def constant_forecast(self) -> Array:
        """The mean adoptions by each later period, if everyone had the same chance in each whatever the network."""
        last_fitted = self.periods.last_fitted
        known = self.cascades.with_followers_until(last_fitted)
        known_until = np.maximum(known.first_periods, last_fitted)
        joining = np.bincount(known_until, len(self.graph) - known.sizes, known.last + 1)[last_fitted:]
        staying = (1 - self.table.constant_chance) ** np.arange(len(joining))
        adoptions: Array = known.curve[last_fitted:] + np.convolve(joining, 1 - staying)[: len(joining)]
        return adoptions[1:]

    @property
    def rates_in_words(self) -> str:
        return joined([f"{name} {rate:.4g}" for name, rate in self.rates.chances.items()])

    @property
    def _from_the_start(self) -> Replicas:
        """Replicas of the fitted periods, in which only each cascade's first adopters are known."""
        known, work = self.fitted.with_followers_until(0), edges_from_adopters(self.graph, self.fitted)
        return Replicas(self.graph, known, 0, np.ones(len(known.nodes)), self.rates.chances, work, self.rng, self.jobs)


class Fit(Facade[FitRecord], Result):
    """The rates that make the observed adoptions most likely. Its table has their 95% intervals."""

    @property
    def outside(self) -> float:
        """A node's chance in each period of adopting on its own."""
        return self._record.rates.chances["outside"]

    @property
    def probability(self) -> float:
        """The chance in each period that one adopting neighbour convinces a node."""
        return self._record.rates.chances["probability"]

    @property
    def recovery(self) -> float:
        """The chance in each period that an adopter stops spreading. It is 0 unless the data plainly reject that."""
        return self._record.rates.chances.get("recovery", 0.0)

    @property
    def p_value(self) -> float:
        """The chance that shuffled times follow the network as closely as the true ones; NaN without shuffles."""
        return self._record.p_value

    @property
    def misfits(self) -> list[str]:
        """What the data show that the fitted model does not produce, in words. It is empty if the model passes."""
        record = self._record
        curve = record.check.curve_misfit(record.fitted, record.periods.starts)
        return [misfit for misfit in (curve, record.check.chance_misfit(record.table)) if misfit]

    @property
    def options(self) -> dict[str, Any]:
        """The fitted model, as keywords for `simulate` and `choose_seeds`. Add `rounds`, which counts periods."""
        stopping = {"recovery": self.recovery} if self.recovery else {}
        return {"model": "sir", "probability": self.probability, "outside": self.outside, **stopping}

    @property
    def forecast_errors(self) -> tuple[float, float] | None:
        """With `until`, the mean absolute error of the later totals: the model's, and that of a constant rate."""
        record = self._record
        later = record.cascades.curve[record.periods.last_fitted + 1 :]
        if not len(later):
            return None
        return float(np.abs(record.forecast[0] - later).mean()), float(np.abs(record.constant_forecast - later).mean())

    def by_round(self) -> Result:
        """A table of each period's time, the adopters by its end, and the model's mean with its 5% and 95% quantiles.

        The runs start from the first period's adopters. After `until`, they start from all who had adopted by then.
        Many cascades are added up.
        """
        record, periods = self._record, self._record.periods
        has_forecast = periods.last_fitted < periods.last
        mean, low, high = np.hstack([record.curves, record.forecast]) if has_forecast else record.curves
        model = {"mean": rough_means(mean, record.runs), "low": low.astype(np.int64), "high": high.astype(np.int64)}
        columns = {"time": periods.starts, "observed": record.cascades.curve, **model}
        return Counts(self._sentences(), columns, whole=self)

    def _sentences(self) -> list[str]:
        misfits = self.misfits
        parts = [
            self._rates_in_words(),
            f"do not plan with this model, since it misses the data: {', and '.join(misfits)}" if misfits else "",
            self._data_in_words(),
            self._end_in_words(),
            self._test_in_words(),
            self._forecast_in_words(),
            "" if misfits else self._use_in_words(),
        ]
        return [*map(sentence, filter(None, parts)), how_to_repeat(self._record.rng)]

    def _rates_in_words(self) -> str:
        length = self._record.periods.length
        rates = [
            f"an adopter convinces each neighbour with a chance of {_as_percent(self.probability)}",
            f"a node adopts on its own with a chance of {_as_percent(self.outside)}",
        ]
        if self.recovery:
            rates.append(f"an adopter stops spreading with a chance of {_as_percent(self.recovery)}")
        return f"in each period{length and f' of {length}'}, {', '.join(rates[:-1])}, and {rates[-1]}"

    def _data_in_words(self) -> str:
        record = self._record
        adoptions = counted(int(record.table.adopted.sum()), "adoption")
        cascades = f"{len(record.fitted):,} cascades and " if len(record.fitted) > 1 else ""
        span = counted(record.periods.last_fitted, "period")
        doubt = "; the intervals are rough, since adopters may also stop spreading" if record.rates.are_rough else ""
        return f"this rests on {adoptions} in {cascades}{span} after the first{doubt}"

    def _end_in_words(self) -> str:
        """Say which end of the study was taken. A spread that fizzled looks far stronger without its quiet end."""
        periods = self._record.periods
        end = periods.starts[periods.last_fitted]
        if periods.is_end_named:
            return f"the fitted periods end with {end}"
        return f"the study is taken to end with the last adoption, at {end}; {option('until')} names a later end"

    def _test_in_words(self) -> str:
        """Say what the shuffle test found, or return "" if it was not run."""
        if np.isnan(self.p_value):
            return ""
        p_value = f"(p = {self.p_value:.2g})"
        if self.p_value > _LEVEL:
            return f"a test could not tell whether neighbours matter, since shuffled times may fit as well {p_value}"
        found = f"adoptions follow the network more closely than shuffled times do {p_value}"
        return f"{found}, though neighbours may be alike without influencing each other"

    def _forecast_in_words(self) -> str:
        """Say how far off the forecast was, or return "" if there is none."""
        if (errors := self.forecast_errors) is None:
            return ""
        own, constant = map(figure, errors)
        later = counted(self._record.periods.last - self._record.periods.last_fitted, "later period")
        plain = f"one that ignores the network by {constant}"
        return f"the forecast of {later} is off by {own} adopters on average, and {plain}"

    def _use_in_words(self) -> str:
        """Give the model as options to paste. Words follow them, so that the full stop is not pasted too."""
        flags = {name: value if name == "model" else float(f"{value:.4g}") for name, value in self.options.items()}
        comma = phrased(in_python=", ", on_command_line=" ")
        use = comma.join(option(*flag) for flag in (*flags.items(), ("rounds", self._record.periods.last)))
        return f"pass {use} to plan with this model"

    def _columns(self) -> dict[str, ResultColumn]:
        estimates = self._record.rates.estimates
        figures = np.transpose(list(estimates.values()))
        return {"term": np.array(list(estimates)), **interval_columns(figures, "estimate")}


def _as_percent(chance: float) -> str:
    """Write a fitted chance with three digits, which show even a tiny one."""
    return exact_percent(float(f"{chance:.3g}"))
