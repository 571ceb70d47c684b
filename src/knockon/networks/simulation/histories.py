"""A simulation's runs one by one: their sizes and peaks, who told whom, and the curves of their spreaders."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from operator import length_hint

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.diffusion.edge_words import EdgeWords
from knockon._kernels.diffusion.history import History
from knockon._kernels.diffusion.lanes import LaneRuns
from knockon._kernels.diffusion.runs import LANES, Runs
from knockon._parallel.stopping import Stop
from knockon._parallel.threads import in_threads
from knockon._support.messages import option
from knockon._support.progress import progress
from knockon.errors import InputError
from knockon.networks.models.base import Model, Setting
from knockon.networks.simulation.experiment import MOST_TRACED_RUNS, SimulationRecord

_MOST_ROWS = 100_000_000  # of a table, which then takes about 4 GB
_BATCH_WORK = 1_000_000  # edges in the runs that a thread takes at once, so that Ctrl-C is heard within moments


@dataclass(frozen=True)
class Events:
    """A row for each believer of each run. Runs count from 1, and a source of -1 stands for nobody."""

    runs: Int64s
    nodes: Ids
    rounds: Int64s
    sources: Ids


def run_columns(record: SimulationRecord) -> dict[str, Int64s]:
    """Return the columns of a table with a row for each run."""
    _check_rows(record.runs, "runs")
    reached, last_rounds, peaks, peak_rounds = np.zeros((4, record.runs), np.int64)

    def sum_up(history: History, batch: range) -> None:
        history.sum_up(batch.start, batch.stop, reached, last_rounds, peaks, peak_rounds)

    _replay(record, record.runs, sum_up)
    numbers = np.arange(1, record.runs + 1)
    return {"run": numbers, "reached": reached, "last_round": last_rounds, "peak": peaks, "peak_round": peak_rounds}


def events_of(record: SimulationRecord) -> Events:
    """List who told whom. A first pass finds the size of each run, so that any thread can fill any run's rows."""
    rows = int(record.tally.reached.sum())
    _check_rows(max(rows, record.runs), "events")
    runs = run_columns(record)
    starts = np.cumsum(runs["reached"]) - runs["reached"]
    nodes, sources = np.empty((2, rows), np.int32)
    rounds = np.empty(rows, np.int64)

    def list_events(history: History, batch: range) -> None:
        history.list_events(batch.start, batch.stop, starts, nodes, rounds, sources)

    _replay(record, record.runs, list_events)
    return Events(runs["run"].repeat(runs["reached"]), nodes, rounds, sources)


def spreader_curves(record: SimulationRecord, rounds: Int64s) -> tuple[Int64s, Array]:
    """Return the sizes of the first runs, and a row for each with its spreaders after these ascending rounds."""
    runs = min(record.runs, MOST_TRACED_RUNS)
    sizes, curves = np.zeros(runs, np.int64), np.zeros((runs, len(rounds)), np.int32)

    def count_spreaders(history: History, batch: range) -> None:
        for number in batch:
            sizes[number] = history.count_spreaders(number, rounds, curves[number])

    _replay(record, runs, count_spreaders)
    return sizes, curves


def _check_rows(rows: int, what: str) -> None:
    if rows > _MOST_ROWS:
        cause = f"the table of {what} would have over {_MOST_ROWS:,} rows"
        raise InputError(f"{cause}; give fewer {option('runs')}")


def _single_runs(model: Model, setting: Setting) -> Runs:
    """Return a kernel that gives the setting's runs one by one. Words along contacts make the same as single runs."""
    kernel = model.runner_of_many(setting)
    if isinstance(kernel, EdgeWords):
        return LaneRuns(kernel, setting)
    return kernel if isinstance(kernel, Runs) else model.runner(setting)


def _replay(record: SimulationRecord, runs: int, fill: Callable[[History, range], None]) -> None:
    """Call `fill` on batches of the first runs, in threads. Each run has rows of its own, so any thread may take it."""
    model, stop = record.model, Stop()
    step = max(1, int(_BATCH_WORK / max(model.run_work(record.reached), 1)))
    if record.setting.by_words:
        step = LANES * math.ceil(step / LANES)
    waiting = iter(range(0, runs, step))

    def work() -> None:
        history = History(_single_runs(model, record.setting), model.graph.outgoing, model.graph.size)
        while not stop.is_set() and (first := next(waiting, None)) is not None:
            fill(history, range(first, min(first + step, runs)))

    with progress("Tracing", runs) as report:
        in_threads([work] * record.jobs, record.jobs, stop, lambda: report(max(runs - step * length_hint(waiting), 0)))
