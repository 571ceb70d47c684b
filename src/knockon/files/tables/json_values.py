"""JSON values as cells, with every number kept as it was written."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from knockon.errors import InputError
from knockon.files.tables.dialect import BLANKS
from knockon.files.text import Composer

_DEEPEST_TUPLE = 8
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")  # half of an emoji, as left by cutting a text short


class Number(str):
    """The digits of a number, which no float has rounded."""


@contextmanager
def decoding(source: str) -> Iterator[json.JSONDecoder]:
    """A decoder whose failures become InputErrors. NaN and the infinities become None."""
    try:
        yield json.JSONDecoder(parse_int=Number, parse_float=Number, parse_constant=lambda name: None)
    except json.JSONDecodeError as error:
        raise InputError(f"this is not valid JSON: {error.msg.lower()}", source, error.lineno) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply", source) from None


def cell_text(value: object, composer: Composer) -> str:
    if value is None:
        return ""
    text = _spelt_out(value).strip(BLANKS)
    return text if text.isascii() else composer.composed(_LONE_SURROGATE.sub("\ufffd", text))


def _spelt_out(value: object, depth: int = 0) -> str:
    """NetworkX saves a node that is a tuple as a list. It is spelt as Python prints that tuple."""
    if isinstance(value, list) and depth < _DEEPEST_TUPLE:
        return f"({', '.join(_spelt_out(item, depth + 1) for item in value)})"
    return "{...}" if isinstance(value, list | dict) else str(value)
