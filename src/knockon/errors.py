"""How knockon reports bad input, and what it did with doubtful input."""

from knockon._language import tr

_INNER_PACKAGES = ("knockon", "contextlib")
# A message has its subject at the start and its way out at the end. Both ends together hold a list of 60 columns.
_KEPT_AT_EACH_END = 800


class InputError(ValueError):
    """Input that cannot be answered. `cause` says why; `source` and `line` say where, when known.

    If the input could be read in several ways, `readings` holds the keywords that choose each, the likeliest first.
    """

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        cause = _abridged(cause)
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line
        self.readings: list[dict[str, object]] = []
        self._line_words = tr("line {}")  # now, while the language is still that of the cause

    def __str__(self) -> str:
        line = self._line_words.format(self.line) if self.line else None
        place = ", ".join(filter(None, [self.source and _abridged(self.source), line]))
        return f"{place}: {self.cause}" if place else self.cause


class Notice(UserWarning):
    """Something in the input was skipped, merged, rounded or guessed. The answer holds if that was right."""


def notify(message: str, source: str | None = None) -> None:
    """Issue a `Notice`, attributed to the nearest caller outside knockon."""
    import inspect  # `solve` has no use for these, and must start quickly
    import warnings

    frame, level = inspect.currentframe(), 1
    while frame and frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in _INNER_PACKAGES:
        frame = frame.f_back
        level += 1
    message = _abridged(message)
    warnings.warn(f"{source}: {message}" if source else message, Notice, stacklevel=level)


def _abridged(message: str) -> str:
    """Leave out the middle of a very long message, such as one that quotes a huge cell, label or argument."""
    gap = " [...] "
    if len(message) <= 2 * _KEPT_AT_EACH_END + len(gap):
        return message
    return message[:_KEPT_AT_EACH_END] + gap + message[-_KEPT_AT_EACH_END:]
