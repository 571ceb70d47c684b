import _thread
import threading

import pytest

from knockon._parallel.aside import Aside


def fail(cause):
    raise ValueError(cause)


def test_a_long_task_runs_during_the_block():
    ran = threading.Event()
    with Aside(ran.set, is_long=True):
        assert ran.wait(timeout=60)


@pytest.mark.parametrize("is_long", [False, True])
def test_the_task_runs_once(is_long):
    runs = []
    for number in range(200):
        with Aside(lambda number=number: runs.append(number), is_long=is_long):
            pass
    assert runs == list(range(200))


@pytest.mark.parametrize("is_long", [False, True])
def test_the_error_of_the_task_wins(is_long):
    with pytest.raises(ValueError, match="task"), Aside(lambda: fail("task"), is_long=is_long):
        fail("block")
    with pytest.raises(ValueError, match="block"), Aside(list, is_long=is_long):
        fail("block")


def test_the_task_runs_where_threads_are_refused(monkeypatch):
    def refuse(*_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(_thread, "start_new_thread", refuse)
    with pytest.raises(ValueError, match="task"), Aside(lambda: fail("task"), is_long=True):
        pass


def test_ctrl_c_does_not_wait_for_the_task():
    runs = []
    with pytest.raises(KeyboardInterrupt), Aside(lambda: runs.append(1), is_long=False):
        raise KeyboardInterrupt
    assert not runs
