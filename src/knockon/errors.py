"""How knockon reports bad input, and what it did with doubtful input."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_SPELT_OUT = {code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160))}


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


class Notice(UserWarning):
    """Something in the input was skipped, merged, rounded or guessed. The answer stands, on that reading."""


def unreadable(source: str, error: OSError) -> InputError:
    """Restate the operating system's refusal to read `source`."""
    if isinstance(error, FileNotFoundError):
        return InputError("no such file; check the name and the folder you are in", source)
    if isinstance(error, IsADirectoryError):
        return InputError("this is a folder; name a file in it", source)
    return InputError(f"cannot be read: {error.strerror or error}", source)


def whole_number(value: object, name: str, lowest: int, highest: int | None = None) -> int:
    """An argument that must be an integer of any type, or a float such as 1e4, within these bounds."""
    is_whole_float = isinstance(value, float) and value.is_integer()
    number: int | None = getattr(value, "__int__" if is_whole_float else "__index__", lambda: None)()
    if number is None or number < lowest or (highest is not None and number > highest):
        bounds = f"from {lowest} up" if highest is None else f"from {lowest} to {highest:,}"
        raise InputError(f"{name} must be a whole number {bounds}, not {value!r}")
    return number


def positive_number(value: object, name: str) -> float:
    """An argument that must be a finite number of any type, above 0."""
    number: float = getattr(value, "__float__", lambda: 0.0)()
    if not 0 < number < float("inf"):
        raise InputError(f"{name} must be a number above 0, not {value!r}")
    return number


def missing_extra(extra: str, feature: str) -> ImportError:
    return ImportError(f'{feature} needs the extra {extra!r}: in a clone of knockon, run pip install ".[{extra}]"')


def counted(count: int, singular: str, plural: str = "") -> str:
    """A count with its noun, for messages.

    >>> counted(1, "edge"), counted(2000, "person", "people")
    ('1 edge', '2,000 people')
    """
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def listed(names: "Sequence[object]", most: int = 12) -> str:
    """Names in quotes, for messages.

    >>> listed(["a", "b", 3], most=2)
    "'a', 'b' and 1 more"
    """
    shown = ", ".join(repr(name)[:80] for name in names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def described(value: object) -> str:
    """An object's type with its library, for messages.

    >>> described(3), described(Notice())
    ('an object of type int', 'an object of type knockon.Notice')
    """
    kind = type(value)
    library = kind.__module__.partition(".")[0]
    return f"an object of type {kind.__name__ if library == 'builtins' else f'{library}.{kind.__name__}'}"


def printable(text: str) -> str:
    r"""Text with control characters spelt out, so that a label cannot steer the terminal.

    >>> printable("a\x1b[31m")
    'a\\x1b[31m'
    """
    return text.translate(_SPELT_OUT)


def notify(message: str, source: str | None = None) -> None:
    """Issue a `Notice`, attributed to the nearest caller outside knockon."""
    import warnings

    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in ("knockon", "contextlib"):
        frame, level = frame.f_back, level + 1
    warnings.warn(f"{source}: {message}" if source else message, Notice, stacklevel=level)
