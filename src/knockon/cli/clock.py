"""`--seconds` covers a whole command: reading its files, and each of its steps."""

import math
import time

_LEAST_SHARE = 0.1  # of the seconds, that a step gets even if those before it took them all


class Clock:
    """Shares the time that `--seconds` allows among the steps of a command, counting from when it is made."""

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._start = time.monotonic()

    def seconds_left(self, share: float = 1) -> float | None:
        """Return this share of the seconds that are left, which never count as less than a tenth of them all.

        None, or a limit that is not a positive finite number, is returned as it is for the library to judge.
        """
        if self._seconds is None or not 0 < self._seconds < math.inf:
            return self._seconds
        return share * max(self._seconds - (time.monotonic() - self._start), _LEAST_SHARE * self._seconds)
