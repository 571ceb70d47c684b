"""Reading which item a question is about."""

from knockon.errors import InputError

_LONGEST_NUMBER = 19  # characters; no count is longer, and int() refuses very long text


def asked_index(text: str, what: str, count: int) -> int:
    """The zero-based index of the `what` with this number."""
    is_number = text.strip().isdecimal() and len(text) <= _LONGEST_NUMBER
    if not is_number or not 1 <= int(text) <= count:
        raise InputError(f"there is no {what} {text!r}; they are numbered from 1 to {count}")
    return int(text) - 1
