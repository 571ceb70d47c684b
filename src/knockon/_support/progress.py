"""Long jobs say how far they are, and readers what they found. Only the command line shows it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from knockon.errors import InputError, notify

Report = Callable[[float], None]
Display = Callable[[str, float | None], AbstractContextManager[Report]]

display: ContextVar[Display] = ContextVar("display", default=lambda title, total: nullcontext(lambda done: None))
_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)
_held: ContextVar[list[tuple[str, str | None]] | None] = ContextVar("held", default=None)


def progress(title: str, total: float | None = None) -> AbstractContextManager[Report]:
    """Open a progress display for a `with` block, which gets a function to call with the amount done so far."""
    return display.get()(title, total)


def announce(line: str) -> None:
    """Tell the user what was read, if a listener is set. Unlike a notice, this casts no doubt on the input."""
    if (listener := _listener.get()) is not None:
        listener(line)


def notify_unless_announced(message: str, source: str | None) -> None:
    """Give a notice, unless it is within `before_announcing`, whose caller will announce the same."""
    if (held := _held.get()) is None:
        notify(message, source)
    else:
        held.append((message, source))


@contextmanager
def before_announcing() -> Iterator[Sequence[object]]:
    """Hold back the notices of `notify_unless_announced` if anyone listens, and yield those that are held.

    If the block fails, nothing will be announced, so they are given after all.
    """
    held: list[tuple[str, str | None]] = []
    token = _held.set(None if _listener.get() is None else held)
    try:
        yield held
    except InputError:
        for notice in held:
            notify(*notice)
        raise
    finally:
        _held.reset(token)


@contextmanager
def announcing(listener: Callable[[str], None]) -> Iterator[None]:
    """Send each line from `announce` to this listener, for the length of a `with` block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
