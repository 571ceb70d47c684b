"""Checking the arguments that several functions share."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import SupportsFloat, SupportsIndex

from knockon._language import LANGUAGES, language, tr
from knockon._support.messages import option, shown
from knockon.errors import InputError


@contextmanager
def speaking(lang: str | None) -> Iterator[None]:
    """Give messages in the language `lang` for the length of a `with` block. None keeps the current language."""
    if lang not in (None, *LANGUAGES):
        raise InputError(f"there is no language {shown(lang)}; choose from {', '.join(LANGUAGES)}")
    token = language.set(lang or language.get())
    try:
        yield
    finally:
        language.reset(token)


def whole_number(value: object, keyword: str, lowest: int, highest: int | None = None) -> int:
    """Return an argument as an int, or raise InputError unless it is a whole number within the bounds, such as 1e4."""
    number = _as_integer(value)
    if number is None or number < lowest or (highest is not None and number > highest):
        bounds = tr("from {} up", lowest) if highest is None else tr("from {} to {:,}", lowest, highest)
        raise InputError(tr("{} must be a whole number {}, not {}", option(keyword), bounds, shown(value)))
    return number


def positive_number(value: object, keyword: str) -> float:
    """Return an argument as a float, or raise InputError unless it is a finite number above 0."""
    number = _as_float(value)
    if not 0 < number < math.inf:
        raise InputError(tr("{} must be a number above 0, not {}", option(keyword), shown(value)))
    return number


def _as_integer(value: object) -> int | None:
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    try:
        return value.__index__() if isinstance(value, SupportsIndex) else None
    except TypeError:  # an array has the method too
        return None


def _as_float(value: object) -> float:
    try:
        return float(value) if isinstance(value, SupportsFloat) else math.nan
    except (TypeError, OverflowError):  # an array, or an integer beyond the floats
        return math.nan
