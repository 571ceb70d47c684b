"""Running one task on a second core.

It avoids `threading`, which takes longer to import than a contest input takes to solve.
"""

import _thread
from _contextvars import copy_context

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Aside:
    """Runs `task` during a `with` block, on another thread if `is_long`, since a short one is not worth starting it.

    The outcome is as if the task came first: it is done when the block ends, and its error wins over the block's.
    """

    def __init__(self, task: "Callable[[], object]", *, is_long: bool) -> None:
        self._task: Callable[[], object] | None = task
        self._context = copy_context()  # which holds the language of its error
        self._is_long = is_long
        self._running = _thread.allocate_lock()
        self._error: Exception | None = None

    def __enter__(self) -> None:
        if self._is_long:
            try:  # noqa: SIM105 (contextlib is slow to import)
                _thread.start_new_thread(self._run_once, ())
            except RuntimeError:
                pass  # the system allows no more threads, so the task runs when the block ends

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, KeyboardInterrupt):
            return
        self._run_once()
        if self._error:
            raise self._error from None

    def _run_once(self) -> None:
        """Run the task unless it has been run, and keep its error. A thread that comes second waits for the first."""
        with self._running:
            task, self._task = self._task, None
            try:
                if task:
                    self._context.run(task)
            except Exception as error:
                self._error = error
