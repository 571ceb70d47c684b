"""Public objects as faces of plain records.

Whatever is public stays for good, so a public class shows little. The rest of knockon reads the record behind it.
"""

from typing import Generic, TypeVar

Record = TypeVar("Record", covariant=True)


class Facade(Generic[Record]):
    __slots__ = ("_record",)
    _record: Record

    def __init__(self, record: Record) -> None:
        object.__setattr__(self, "_record", record)  # a subclass may forbid assignment


def record_of(facade: Facade[Record]) -> Record:
    return facade._record  # noqa: SLF001 (the one way behind a facade)
