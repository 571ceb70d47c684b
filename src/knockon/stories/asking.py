"""Reading which item a question is about."""

from knockon.errors import InputError


def asked_index(text: str, what: str, count: int) -> int:
    """The zero-based index of the `what` with this number."""
    if not (text.strip().isdecimal() and len(text) < 20 and 1 <= int(text) <= count):
        raise InputError(f"there is no {what} {text!r}; they are numbered from 1 to {count}")
    return int(text) - 1
