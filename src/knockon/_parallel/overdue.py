"""Calling a library that cannot be stopped at once, without making the user wait for it."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

T = TypeVar("T")

_THREAD_NAME = "knockon-overdue"
# A call gets this long to end by itself once time is up. It is also the pause between looks at the time.
_GRACE_SECONDS = 0.2


def unless_overdue(call: Callable[[], T], is_out_of_time: Callable[[], bool]) -> T | None:
    """Make a call on a new thread. If it outlasts the time, leave it to end by itself and return None."""
    pool = ThreadPoolExecutor(1, _THREAD_NAME)
    outcome = pool.submit(call)
    pool.shutdown(wait=False)
    is_last_wait = False
    while not outcome.done() and not is_last_wait:
        is_last_wait = is_out_of_time()
        wait([outcome], _GRACE_SECONDS)
    return outcome.result() if outcome.done() else None


def is_any_left_running() -> bool:
    """Tell whether a call from `unless_overdue` is still running, which Python would wait for before it exits."""
    return any(thread.name.startswith(_THREAD_NAME) for thread in threading.enumerate())
