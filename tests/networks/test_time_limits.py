"""A long limit never delays a good answer, and HiGHS never holds one up."""

import subprocess
import sys
import threading
from itertools import islice

import highspy
import networkx as nx
import pytest

from knockon import Network, Notice, choose_seeds, compare
from knockon._parallel.overdue import unless_overdue
from knockon._parallel.stopping import stopping_on_ctrl_c
from knockon.choosing import effort as efforts
from knockon.choosing.effort import Effort

RING = Network.from_networkx(nx.watts_strogatz_graph(1200, 6, 0.1, seed=1))
GRID = nx.grid_2d_graph(8, 8)


@pytest.fixture
def clock(monkeypatch):
    """A list whose one number is the time."""
    now = [efforts.time.monotonic()]
    monkeypatch.setattr(efforts, "time", type("Clock", (), {"monotonic": staticmethod(lambda: now[0])}))
    return now


def attempt_lengths(seconds, clock, pace=1):
    whole = Effort(seconds=seconds, work=1)
    whole.start = clock[0]
    for attempt in whole.attempts():
        attempt.start = clock[0]
        clock[0] += pace * attempt.seconds
        yield attempt.seconds


def test_attempts_grow_and_the_last_gets_most_of_the_time(clock):
    assert list(attempt_lengths(60, clock)) == pytest.approx([1, 3, 9, 47])
    assert list(attempt_lengths(3, clock)) == pytest.approx([3])
    assert list(islice(attempt_lengths(3600, clock), 3)) == pytest.approx([1, 3, 9])


def test_no_attempt_starts_that_could_only_be_worse_or_the_same(clock):
    assert list(attempt_lengths(5, clock, pace=4)) == pytest.approx([1])
    assert list(attempt_lengths(3600, clock, pace=0.01)) == pytest.approx([1, 3599.99])


@pytest.fixture
def interrupted_in_the_second_attempt(monkeypatch):
    attempts = Effort.attempts

    def interrupting(self):
        for number, attempt in enumerate(attempts(self)):
            if number:
                stop.set()
            yield attempt

    monkeypatch.setattr(Effort, "attempts", interrupting)
    monkeypatch.setattr(efforts, "_IDLE_ATTEMPT", 0)
    with stopping_on_ctrl_c() as stop, pytest.warns(Notice, match="interrupted"):
        yield


@pytest.mark.usefixtures("interrupted_in_the_second_attempt")
@pytest.mark.parametrize("goal", [{}, {"reach": "50%", "model": "linear"}], ids=str)
def test_an_interruption_keeps_the_finished_attempt(goal):
    """With no time at all, either takes over 300 seeds."""
    assert len(choose_seeds(RING, seconds=3600, rng=1, **goal).seeds) < 200


@pytest.mark.usefixtures("interrupted_in_the_second_attempt")
def test_an_interrupted_comparison_keeps_its_runs():
    assert "over 40 runs" in compare(RING, 3, model="linear", runs=40, seconds=3600, rng=1).summary()


def test_a_call_that_outlasts_the_time_is_left_behind():
    release = threading.Event()
    assert unless_overdue(release.wait, lambda: True) is None
    release.set()
    assert unless_overdue(lambda: 7, lambda: True) == 7


def test_the_command_does_not_wait_for_such_a_call():
    script = """if True:
        import threading, knockon.cli.main
        from knockon._parallel.overdue import unless_overdue
        knockon.cli.main.main = lambda: unless_overdue(threading.Event().wait, lambda: True) or 3
        knockon.cli.main.run_and_exit()
    """
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 3


def dominated():
    return choose_seeds(GRID, count=1, rounds=1, prove=True, jobs=1, rng=1)


def test_an_error_of_highs_proves_nothing(monkeypatch):
    run = highspy.Highs.run
    assert dominated().optimal
    monkeypatch.setattr(highspy.Highs, "run", lambda self: run(self) and highspy.HighsStatus.kError)
    assert not dominated().optimal


def test_the_callers_own_highs_is_kept_apart(capfd):
    def use_highs():
        highs = highspy.Highs()
        highs.silent()
        highs.setOptionValue("threads", 3)
        highs.addVariable(1, 2)
        return highs.run()

    def around_a_search():
        return use_highs(), dominated().optimal, use_highs()

    ok = highspy.HighsStatus.kOk
    assert unless_overdue(around_a_search, lambda: False) == (ok, True, ok)
    assert capfd.readouterr().out == ""
