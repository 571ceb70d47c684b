"""The one way that knockon reports bad input."""


class InputError(ValueError):
    """Input that cannot be answered. `cause` says why; `source` and `line` say where, when known."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause


def unreadable(source: str, error: OSError) -> InputError:
    """Restate the operating system's refusal to read `source`."""
    if isinstance(error, FileNotFoundError):
        return InputError("no such file; check the name and the folder you are in", source)
    if isinstance(error, IsADirectoryError):
        return InputError("this is a folder; name a file in it", source)
    return InputError(f"cannot be read: {error.strerror or error}", source)


def counted(count: int, singular: str, plural: str = "") -> str:
    """A count with its noun, for messages.

    >>> counted(1, "edge"), counted(2000, "person", "people")
    ('1 edge', '2,000 people')
    """
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
