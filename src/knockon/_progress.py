"""Long jobs say how far they are. Nothing is shown unless the command line installs a display."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Report = Callable[[float], None]
Display = Callable[[str, float | None], AbstractContextManager[Report]]


@contextmanager
def _silent(title: str, total: float | None) -> Iterator[Report]:
    yield lambda done: None


display: ContextVar[Display] = ContextVar("display", default=_silent)


def progress(title: str, total: float | None = None) -> AbstractContextManager[Report]:
    """A context that gives a function to call with the amount done so far."""
    return display.get()(title, total)
