"""JSON as a table: a list of records, one record on each line, or a list of rows. Numbers stay as written."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from knockon._data.notation import Notation
from knockon._guessing.header import Expected
from knockon._guessing.preview import SAMPLE_ROWS
from knockon.errors import InputError
from knockon.files.io.source import Source
from knockon.files.io.text import Composer
from knockon.files.tables.delimited import to_batch
from knockon.files.tables.dialect import BLANKS
from knockon.files.tables.layout import table_from_rows
from knockon.files.tables.table import RowBatch, Table

_LIST = re.compile(r'\s*\[\s*(?:\{\s*["}]|\[\s*["\d-]|"[^"]*"\s*[,\]]|[\d\s,-]*\]\s*\Z)')
_ONE_PER_LINE = re.compile(r'\s*\{ *".*\}[ \t]*\n\s*\{ *"')
_NOT_BLANK = re.compile(r"\S")
_DEEPEST_TUPLE = 8
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")  # half of an emoji, as left by cutting a text short


class WrittenNumber(str):
    """A number kept as the text that the file has, so that no float has rounded it."""


# NaN and the infinities become None.
_DECODER = json.JSONDecoder(parse_int=WrittenNumber, parse_float=WrittenNumber, parse_constant=lambda name: None)


def holds_records(head: str) -> bool:
    """Tell whether a text starts like a table in JSON: a list, or one object on each line."""
    return bool(_LIST.match(head) or _ONE_PER_LINE.match(head))


def open_records(source: Source, expected: Expected) -> Table:
    """Open JSON as a table. Objects give a column for each key, and lists or plain values are taken as rows."""
    text = source.text.read()
    # The parser tells no places, so the items of a list go by their numbers.
    unit = "item" if _LIST.match(text) else "line"
    if unit == "item":
        items = list(enumerate(parse_json(text, source.name), 1))
    else:
        items = list(_line_items(text, source.name))
    composer = Composer(source.name)
    records = [(line, item) for line, item in items if isinstance(item, dict)]
    if items and not records:
        lists = ((line, item if isinstance(item, list) else [item]) for line, item in items)
        rows = [(line, [cell_text(value, composer) for value in values]) for line, values in lists]
        table = table_from_rows(source.name, [row for row in rows if any(row[1])], expected, source.options)
        return replace(table, notation=Notation(typed_columns=range(len(table.names))), unit=unit)
    if len(records) < len(items):
        line = next(line for line, item in items if not isinstance(item, dict))
        raise InputError(f"{unit} {line} is not a record like the others, with names and values", source.name)

    # An empty list names no columns, and is what -o writes for an empty list of nodes.
    keys = list(dict.fromkeys(key for _, record in records for key in record)) or ["node"]
    rows = [(line, [cell_text(record.get(key), composer) for key in keys]) for line, record in records]

    def columns_holding(*kinds: type) -> set[int]:
        return {at for at, key in enumerate(keys) if any(isinstance(record.get(key), kinds) for _, record in records)}

    def batches(columns: Sequence[int]) -> Iterator[RowBatch]:
        batch = to_batch(rows, len(keys), source.name, "").without_empty_rows()
        yield replace(batch, columns=[batch.columns[column] for column in columns])

    names = [cell_text(key, composer) for key in keys]
    sample = [cells for _, cells in rows[:SAMPLE_ROWS]]
    notation = Notation(source.options.get("decimal"), typed_columns=columns_holding(WrittenNumber))
    return Table(source.name, names, True, sample, notation, batches, nested=columns_holding(list, dict), unit=unit)


def _line_items(text: str, source: str) -> Iterator[tuple[int, object]]:
    """Yield each JSON value of a text, with the line on which it starts.

    A value may span lines, and joining files may leave two on a line.
    """
    text = text.rstrip()
    line = 1
    start = end = 0
    with _refusing(source):
        while opening := _NOT_BLANK.search(text, end):
            line += text.count("\n", start, opening.start())
            start = opening.start()
            item, end = _DECODER.raw_decode(text, start)
            yield line, item


def parse_json(text: str, source: str) -> Any:
    """Parse one JSON value, and keep its numbers as written. Bad JSON raises InputError."""
    with _refusing(source):
        return _DECODER.decode(text.rstrip())  # or a text that is cut short would be faulted past its last line


@contextmanager
def _refusing(source: str) -> Iterator[None]:
    """Turn the JSON parser's errors within a `with` block into InputError."""
    try:
        yield
    except json.JSONDecodeError as error:
        raise InputError(f"this is not valid JSON: {error.msg.lower()}", source, error.lineno) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply", source) from None


def cell_text(value: object, composer: Composer) -> str:
    """Turn a JSON value into the trimmed text of a cell, with "" for null."""
    if value is None:
        return ""
    text = _spelt_out(value).strip(BLANKS)
    return text if text.isascii() else composer.composed(_LONE_SURROGATE.sub("\ufffd", text))


def _spelt_out(value: object, depth: int = 0) -> str:
    """Write a JSON value as text: a list as (a, b), and an object as {...}.

    NetworkX saves a node that is a tuple as a list, so a list is spelt as Python prints that tuple.
    """
    if isinstance(value, list) and depth < _DEEPEST_TUPLE:
        return f"({', '.join(_spelt_out(item, depth + 1) for item in value)})"
    return "{...}" if isinstance(value, list | dict) else str(value)
