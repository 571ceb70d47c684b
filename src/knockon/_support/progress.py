"""Long jobs say how far they are, and readers what they found. Only the command line shows it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Report = Callable[[float], None]
Display = Callable[[str, float | None], AbstractContextManager[Report]]

display: ContextVar[Display] = ContextVar("display", default=lambda title, total: nullcontext(lambda done: None))
_listener: ContextVar[Callable[[str], None]] = ContextVar("listener", default=lambda line: None)


def progress(title: str, total: float | None = None) -> AbstractContextManager[Report]:
    """Open a progress display for a `with` block, which gets a function to call with the amount done so far."""
    return display.get()(title, total)


def announce(line: str) -> None:
    """Tell the user what was read, if a listener is set. Unlike a notice, this casts no doubt on the input."""
    _listener.get()(line)


@contextmanager
def announcing(listener: Callable[[str], None]) -> Iterator[None]:
    """Send each line from `announce` to this listener, for the length of a `with` block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
