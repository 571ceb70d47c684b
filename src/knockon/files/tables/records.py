"""JSON as a table: a list of records, one record on each line, or a list of rows."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from knockon._data.notation import Notation
from knockon.errors import InputError
from knockon.files.options import TableOptions
from knockon.files.source import Source
from knockon.files.tables.delimited import to_batch
from knockon.files.tables.header import Expected
from knockon.files.tables.json_values import Number, cell_text, decoding
from knockon.files.tables.layout import table_from_rows
from knockon.files.tables.table import SAMPLE_ROWS, Batch, Table
from knockon.files.text import Composer

_LIST = re.compile(r'\s*\[\s*(?:\{\s*["}]|\[\s*["\d-]|"[^"]*"\s*[,\]]|[\d\s,-]*\]\s*\Z)')
_ONE_PER_LINE = re.compile(r'\s*\{ *".*\}[ \t]*\n\s*\{ *"')
_SPACE = re.compile(r"\s*")


def holds_records(head: str) -> bool:
    return bool(_LIST.match(head) or _ONE_PER_LINE.match(head))


def open_records(source: Source, expected: Expected, options: TableOptions) -> Table:
    items = list(_items(source.text.read(), source.name))
    composer = Composer(source.name)
    records = [(line, item) for line, item in items if isinstance(item, dict)]
    if items and not records:
        lists = ((line, item if isinstance(item, list) else [item]) for line, item in items)
        rows = [(line, [cell_text(value, composer) for value in values]) for line, values in lists]
        table = table_from_rows(source.name, [row for row in rows if any(row[1])], expected, options)
        return replace(table, notation=Notation(typed_columns=range(len(table.names))))
    if len(records) < len(items):
        line = next(line for line, item in items if not isinstance(item, dict))
        raise InputError("this item is not a record like the others, with names and values", source.name, line)

    # An empty list names no columns, and is what -o writes for an empty list of nodes.
    keys = list(dict.fromkeys(key for _, record in records for key in record)) or ["node"]
    rows = [(line, [cell_text(record.get(key), composer) for key in keys]) for line, record in records]

    def columns_holding(*kinds: type) -> set[int]:
        return {at for at, key in enumerate(keys) if any(isinstance(record.get(key), kinds) for _, record in records)}

    def batches(columns: Sequence[int]) -> Iterator[Batch]:
        batch = to_batch(rows, len(keys), source.name, "").without_empty_rows()
        yield replace(batch, columns=[batch.columns[column] for column in columns])

    names = [cell_text(key, composer) for key in keys]
    sample = [cells for _, cells in rows[:SAMPLE_ROWS]]
    notation = Notation(options.get("decimal"), typed_columns=columns_holding(Number))
    return Table(source.name, names, True, sample, notation, batches, nested=columns_holding(list, dict))


def _items(text: str, source: str) -> Iterator[tuple[int, object]]:
    """Each item of the list, or each value where they stand one on a line, with the line on which it starts."""
    line = 1
    counted_to = 0
    with decoding(source) as decoder:
        items = _list_items(text, decoder) if _LIST.match(text) else _values(text, decoder)
        for start, item in items:
            line += text.count("\n", counted_to, start)
            counted_to = start
            yield line, item


def _values(text: str, decoder: json.JSONDecoder) -> Iterator[tuple[int, object]]:
    start = _after_space(text, 0)
    while start < len(text):
        value, end = decoder.raw_decode(text, start)
        yield start, value
        start = _after_space(text, end)


def _list_items(text: str, decoder: json.JSONDecoder) -> Iterator[tuple[int, object]]:
    start = _after_space(text, text.index("[") + 1)
    while not text.startswith("]", start):
        item, end = decoder.raw_decode(text, start)
        yield start, item
        start = _after_space(text, end)
        if text.startswith(",", start):
            start = _after_space(text, start + 1)
        elif not text.startswith("]", start):
            raise json.JSONDecodeError("Expecting ',' or ']'", text, end)
    rest = _after_space(text, start + 1)
    if rest < len(text):
        raise json.JSONDecodeError("Extra data", text, rest)


def _after_space(text: str, start: int) -> int:
    return next(_SPACE.finditer(text, start)).end()
