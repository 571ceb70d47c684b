"""`fit`: the model "sir" without recovery, estimated from times of adoption and checked against them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from knockon._data.accepted import Nodes, Rng
from knockon._data.arrays import Array, Int64s
from knockon._data.facade import Facade
from knockon._data.results import Counts, Result, ResultColumn, figure, interval_columns
from knockon._data.times.values import Moment
from knockon._parallel.streams import random_seed
from knockon._parallel.threads import thread_count
from knockon._support.arguments import whole_number
from knockon._support.messages import counted, option, phrased
from knockon.errors import InputError, notify
from knockon.networks.graph import Graph
from knockon.networks.models.sir import SirModel
from knockon.networks.network import NetworkLike, labelled_graph
from knockon.networks.node_columns import ByNode
from knockon.networks.observed.adoption_times import observed_adoptions
from knockon.networks.observed.likelihood import OUTSIDE, PROBABILITY, Estimate, RiskTable
from knockon.networks.observed.periods import AdoptionPeriods
from knockon.networks.observed.shuffle_test import shuffle_test
from knockon.networks.simulation.experiment import Experiment
from knockon.networks.simulation.intervals import rough_means
from knockon.networks.simulation.simulate import checked_runs
from knockon.networks.timing.timeline import Length

_LEVEL = 0.05  # the significance level of the shuffle test


@dataclass(frozen=True)
class FitRecord:
    """The fitted rates, the data that they were fitted to, and the settings for simulating them."""

    graph: Graph
    periods: AdoptionPeriods
    table: RiskTable
    outside: Estimate
    probability: Estimate
    p_value: float
    runs: int
    rng: int
    jobs: int

    @property
    def observed(self) -> Int64s:
        """Count the adopters by the end of each period."""
        return np.cumsum(np.bincount(self.periods.of_node[self.periods.of_node >= 0]))

    @property
    def fitted_chances(self) -> Array:
        """Return the model's chance of adopting in a period, for each number of adopting neighbours in the table."""
        chances: Array = 1 - (1 - self.outside.estimate) * (1 - self.probability.estimate) ** self.table.neighbours
        return chances

    @cached_property
    def forecast(self) -> Array:
        """Simulate the periods after the fitted ones. The rows are the mean adopters and the ends of their band."""
        return self.simulated(self.periods.last_fitted, self.periods.last)[:, 1:]

    def simulated(self, first: int, last: int) -> Array:
        """Simulate the fitted model from those who had adopted by period `first`, up to period `last`.

        The result has a column for each period, and three rows: the mean adopters, and the low and high ends of their
        band.
        """
        of_node, rounds = self.periods.of_node, last - first
        seeds = np.flatnonzero((of_node >= 0) & (of_node <= first)).astype(np.int32)
        model = SirModel(self.graph, rounds, self.probability.estimate, recovery=0, outside=self.outside.estimate)
        record = Experiment.of(model, self.rng, seeds).run(self.runs, self.jobs)
        curves = np.vstack([record.adoption_curve()[1], record.band()])
        return np.pad(curves, ((0, 0), (0, rounds + 1 - curves.shape[1])), "edge")


class Fit(Facade[FitRecord], Result):
    """The rates that make the observed adoptions most likely. Its table has their 95% intervals."""

    @property
    def outside(self) -> float:
        """A node's chance in each period of adopting on its own."""
        return self._record.outside.estimate

    @property
    def probability(self) -> float:
        """The chance in each period that one adopting neighbour convinces a node."""
        return self._record.probability.estimate

    @property
    def p_value(self) -> float:
        """The chance that shuffled times follow the network as closely as the true ones; NaN without shuffles."""
        return self._record.p_value

    @property
    def options(self) -> dict[str, Any]:
        """The fitted model, as keywords for `simulate` and `choose_seeds`. Add `rounds`, which counts periods."""
        return {"model": "sir", "probability": self.probability, "outside": self.outside}

    @property
    def forecast_errors(self) -> tuple[float, float] | None:
        """With `until`, the mean absolute error of the later totals: the model's, and that of a constant rate."""
        record = self._record
        known, *later = record.observed[record.periods.last_fitted :]
        if not later:
            return None
        nodes, ahead = len(record.graph), 1 + np.arange(len(later))
        constant = nodes - (nodes - known) * (1 - record.table.constant_chance) ** ahead
        return float(np.abs(record.forecast[0] - later).mean()), float(np.abs(constant - later).mean())

    def by_round(self) -> Result:
        """A table of each period's time, the adopters by its end, and the model's mean with its 5% and 95% quantiles.

        The runs start from the first period's adopters. After `until`, they start from all who had adopted by then.
        """
        record, periods = self._record, self._record.periods
        curves = record.simulated(0, periods.last_fitted)
        mean, low, high = np.hstack([curves, record.forecast]) if periods.last_fitted < periods.last else curves
        model = {"mean": rough_means(mean, record.runs), "low": low.astype(np.int64), "high": high.astype(np.int64)}
        return Counts(self.summary(), {"time": periods.starts, "observed": record.observed, **model}, whole=self)

    def summary(self) -> str:
        record, periods = self._record, self._record.periods
        adoptions = counted(int(record.table.adopted.sum()), "adoption")
        rates = f"outside {self.outside:.4g} and probability {self.probability:.4g}"
        fitted = f"{adoptions} in {counted(periods.last_fitted, 'period')} after the first give {rates}"
        flags = {name: value if name == "model" else float(f"{value:.4g}") for name, value in self.options.items()}
        comma = phrased(in_python=", ", on_command_line=" ")
        use = comma.join(option(*flag) for flag in (*flags.items(), ("rounds", periods.last)))
        parts = [fitted, self._test_in_words(), self._forecast_in_words(), f"rng {record.rng}", f"to use it: {use}"]
        return "; ".join(filter(None, parts))

    def _test_in_words(self) -> str:
        """Say what the shuffle test found, or return "" if it was not run."""
        if np.isnan(self.p_value):
            return ""
        if self.p_value > _LEVEL:
            return f"the timing shows no sign of contagion: shuffled times do as well (p = {self.p_value:.2g})"
        found = f"adoptions follow the network more closely than shuffled times do (p = {self.p_value:.2g})"
        return f"{found}, though like-minded neighbours can pass this test without influencing each other"

    def _forecast_in_words(self) -> str:
        """Say how far off the forecast was, or return "" if there is none."""
        if (errors := self.forecast_errors) is None:
            return ""
        own, constant = map(figure, errors)
        later = counted(self._record.periods.last - self._record.periods.last_fitted, "later period")
        return f"the forecast of {later} is off by {own} adopters on average, and a constant rate by {constant}"

    def _columns(self) -> dict[str, ResultColumn]:
        estimates = np.transpose([self._record.outside, self._record.probability])
        return {"term": np.array(["outside", "probability"]), **interval_columns(estimates, "estimate")}


def fit(
    network: NetworkLike,
    adopted: ByNode,
    *,
    until: Moment | None = None,
    step: Length | None = None,
    never: Nodes = (),
    date_format: str | None = None,
    time_unit: str | None = None,
    shuffles: int = 999,
    runs: int = 1000,
    rng: Rng | None = None,
    jobs: int | None = None,
) -> Fit:
    """Estimate how much of an observed adoption came from neighbours, and test whether the network matters at all.

    In each period after the first, a node with k neighbours who adopted in earlier periods adopts with the chance
    1 - (1 - outside) * (1 - probability) ** k.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes. A node's neighbours are those who influence it.
    adopted, never, date_format
        Each node's time, and how to read it, as in `exposure`.
    until
        A time in the last period to fit. The later ones are forecast.
    step
        How long a period is: a number or, for dates, a length such as "1w", "1mo" or "1y". By default it is the longest
        that loses no order.
    time_unit
        What plain numbers count, such as "d", so that `step` may be a length of time.
    shuffles
        How often the test shuffles the times. With 0, there is no test.
    runs
        How many cascades make a forecast or a curve.
    rng, jobs
        As in `simulate`.

    Notes
    -----
    The estimates, and each shuffle, take time linear in the nodes and edges, however many periods there are.

    Examples
    --------
    >>> fitted = fit([("a", "b"), ("b", "c"), ("c", "d")], {"a": 1, "b": 2, "c": 3})
    >>> fitted.outside, fitted.probability
    (0.0, 1.0)
    """
    labelled = labelled_graph(network)
    graph, rng, jobs = labelled.graph, random_seed(rng), thread_count(jobs)
    runs, shuffles = checked_runs(runs), whole_number(shuffles, "shuffles", 0)
    adoptions = observed_adoptions(labelled, adopted, never, date_format, only_order=False)
    unlisted = adoptions.unlisted
    if len(unlisted):
        notify(f"{counted(len(unlisted), 'node with no row counts', 'nodes with no row count')} as never adopting")
    if graph.weighted:
        notify("the weights were not used, since the fit counts neighbours")
    periods = AdoptionPeriods.of(adoptions, step, until, time_unit)
    known = np.where(periods.of_node <= periods.last_fitted, periods.of_node, -1)
    table = RiskTable.of(graph, known, periods.last_fitted)
    _check_that_rates_can_be_told(table)
    p_value = shuffle_test(graph, known, periods.last_fitted, shuffles, rng, jobs)
    estimates = table.estimate(OUTSIDE), table.estimate(PROBABILITY)
    return Fit(FitRecord(graph, periods, table, *estimates, p_value, runs, rng, jobs))


def _check_that_rates_can_be_told(table: RiskTable) -> None:
    """Raise an error if the data cannot tell the neighbours' effect from the outside one."""
    if not table.adopted.any():
        raise InputError(f"nobody adopted between the first period and {option('until')}, so there is nothing to fit")
    if not table.neighbours.any():
        raise InputError("nobody who had yet to adopt had an adopting neighbour, so nothing shows their effect")
    if len(table.neighbours) == 1:
        alike = f"all who had yet to adopt had {counted(int(table.neighbours[0]), 'adopting neighbour')}"
        raise InputError(f"{alike}, so nothing tells the neighbours' effect from the outside one")
