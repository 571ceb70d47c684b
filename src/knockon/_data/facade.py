"""Public objects that wrap a private record of their data.

A public attribute can never be withdrawn, so a public class shows few. The rest of knockon reads its record instead.
"""

from typing import Generic, TypeVar

Record = TypeVar("Record", covariant=True)


class Facade(Generic[Record]):
    """The base of a public class that keeps its data in a private record, which `record_of` gives."""

    __slots__ = ("_record",)
    _record: Record

    def __init__(self, record: Record) -> None:
        object.__setattr__(self, "_record", record)  # a subclass may forbid assignment


def record_of(facade: Facade[Record]) -> Record:
    """Return the private record that a public object wraps."""
    return facade._record  # noqa: SLF001 (the one way behind a facade)
