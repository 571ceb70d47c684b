"""`fit`: the model "sir", estimated from times of adoption and checked against them."""

import numpy as np

from knockon._data.accepted import Nodes, Rng, Rows
from knockon._data.results import Result
from knockon._data.times.values import Moment
from knockon._parallel.streams import random_seed
from knockon._parallel.threads import thread_count
from knockon._support.arguments import whole_number
from knockon._support.messages import counted, option
from knockon.errors import InputError, notify
from knockon.networks.labelled import LabelledGraph
from knockon.networks.network import NetworkLike, labelled_graph
from knockon.networks.node_columns import ByNode
from knockon.networks.observed.adoption_times import check_untimed, observed_adoptions
from knockon.networks.observed.cascades import Cascades
from knockon.networks.observed.estimating import Rates
from knockon.networks.observed.events import Events, first_adoptions, observed_events
from knockon.networks.observed.fitted import Fit, FitRecord
from knockon.networks.observed.periods import cut_into_periods
from knockon.networks.observed.risk import RiskTable, RiskTabulator
from knockon.networks.observed.shuffle_test import shuffle_test
from knockon.networks.simulation.simulate import checked_runs
from knockon.networks.timing.timeline import Length


def fit(
    network: NetworkLike,
    adopted: ByNode | None = None,
    *,
    events: Rows | Result | None = None,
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
    1 - (1 - outside) * (1 - probability) ** k. Where the data plainly show that adopters stop spreading, `recovery` is
    estimated too, and only the neighbours who have not stopped count.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes. A node's neighbours are those who influence it.
    adopted, never, date_format
        Each node's time, and how to read it, as in `exposure`.
    events
        In place of `adopted`, many cascades: a table with the columns `run`, `node`, and `round` or `time`, such as
        `Simulation.events` gives, or tuples in that order. `adopted` may then name the column of times.
    until
        A time in the last period to fit. Later adoptions are forecast. If the study went on after the last adoption,
        give its end.
    step
        How long a period is: a number or, for dates, a length such as "1w", "1mo" or "1y". By default it is the longest
        that loses no order.
    time_unit
        What plain numbers count, such as "d", so that `step` may be a length of time.
    shuffles
        How often at most the test shuffles the times. It stops once the verdict is settled. With 0, there is no test.
    runs
        How many cascades make a forecast or a curve.
    rng, jobs
        As in `simulate`.

    Notes
    -----
    The estimates, and each shuffle, take time linear in the edges that leave the adopters.

    Examples
    --------
    >>> fitted = fit([("a", "b"), ("b", "c"), ("c", "d")], {"a": 1, "b": 2, "c": 3})
    >>> fitted.outside, fitted.probability
    (0.0, 1.0)
    """
    labelled = labelled_graph(network)
    graph, rng, jobs = labelled.graph, random_seed(rng), thread_count(jobs)
    runs, shuffles = checked_runs(runs), whole_number(shuffles, "shuffles", 0)
    check_untimed(labelled)
    if events is None:
        observed = _one_cascade(labelled, adopted, never, date_format)
    else:
        observed = observed_events(labelled, events, adopted, never, date_format)
    if graph.weighted:
        notify("the weights were not used, since the fit counts neighbours")

    periods, of_event = cut_into_periods(observed.times, step, until, time_unit)
    rows = slice(None) if events is None else first_adoptions(observed, of_event)
    cascades = Cascades.of(observed.numbers[rows], observed.nodes[rows], of_event[rows], periods.last)
    fitted = cascades.until(periods.last_fitted)
    table = RiskTabulator(graph).table(fitted)
    _check_that_rates_can_be_told(table, is_cut_short=periods.last_fitted < periods.last)
    p_value = shuffle_test(graph, fitted, table, shuffles, rng, jobs)
    return Fit(FitRecord(graph, cascades, periods, table, Rates.of(graph, fitted, table), p_value, runs, rng, jobs))


def _one_cascade(network: LabelledGraph, adopted: ByNode | None, never: Nodes, date_format: str | None) -> Events:
    if adopted is None:
        raise InputError(f"say when each node adopted with {option('adopted')}, or give {option('events')}")
    adoptions = observed_adoptions(network, adopted, never, date_format, only_order=False)
    if unlisted := len(adoptions.unlisted):
        notify(f"{counted(unlisted, 'node with no row counts', 'nodes with no row count')} as never adopting")
    return Events(np.zeros_like(adoptions.adopters), adoptions.adopters, adoptions.times)


def _check_that_rates_can_be_told(table: RiskTable, *, is_cut_short: bool) -> None:
    """Raise an error if the data cannot tell the neighbours' effect from the outside one."""
    if not table.adopted.any():
        later = f"between the first period and {option('until')}" if is_cut_short else "after a cascade's first period"
        raise InputError(f"nobody adopted {later}, so there is nothing to fit")
    if not table.neighbours.any():
        raise InputError("nobody who had yet to adopt had an adopting neighbour, so nothing shows their effect")
    if len(table.neighbours) == 1:
        alike = f"all who had yet to adopt had {counted(int(table.neighbours[0]), 'adopting neighbour')}"
        raise InputError(f"{alike}, so nothing tells the neighbours' effect from the outside one")
