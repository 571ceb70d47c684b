"""Asking running tasks to end early."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

import numpy as np


class Stop:
    """A request to stop. It is kept in the one byte of `flag`, which kernels read without the GIL."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, np.uint8)

    def set(self) -> None:
        self.flag[0] = True

    def is_set(self) -> bool:
        return bool(self.flag[0])


@contextmanager
def stopping_on_ctrl_c(stop: Stop) -> Iterator[None]:
    """Let a first Ctrl-C set `stop` in place of raising, wherever it falls. A second raises as usual."""
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield  # the signal is somebody else's to handle
        return

    def handle(number: int, frame: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
