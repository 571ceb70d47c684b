"""The one table writer."""

import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import text_buffers
from knockon._progress import progress
from knockon.errors import InputError

_BATCH = 1 << 17


def write_table(table: pa.Table, path: Path) -> None:
    """Write in the format that the extension names."""
    extension = path.suffix.lower()
    with replacing(path) as stream:
        if extension == ".parquet":
            import pyarrow.parquet

            pyarrow.parquet.write_table(table, stream)
        elif extension == ".json":
            _write_json(table, stream)
        else:
            write_delimited(table, stream, "\t" if extension == ".tsv" else ",")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose content takes the place of `path` only once it is complete."""
    target = path.resolve()
    partial = target.with_name(f".knockon-{secrets.token_hex(6)}.partial")
    try:
        if target.exists() and not target.is_file():
            raise InputError("cannot be written: it is a folder or a device; name a file", str(path))
        try:
            with open(partial, "xb") as stream:
                yield stream
            if target.exists():
                shutil.copymode(target, partial)
            os.replace(partial, target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", str(path)) from None


def write_delimited(table: pa.Table, stream: IO[bytes], delimiter: str = ",") -> None:
    """UTF-8, quoted only where needed. pyarrow's own writer quotes either all text or none."""
    heading = pa.record_batch([pa.array([name]) for name in table.column_names], table.column_names)
    for batch in (heading, *table.to_batches(_BATCH)) if len(table) <= _BATCH else _tracked(heading, table):
        if not len(batch):
            continue
        cells = [_cells(column) for column in batch.columns]
        cells[-1] = pc.binary_join_element_wise(cells[-1], "", "\n")
        offsets, text = text_buffers(pc.binary_join_element_wise(*cells, delimiter))
        rest = text[offsets[0] : offsets[-1]].data
        while rest:  # an unbuffered stream may take only a part
            rest = rest[stream.write(rest) :]


def _tracked(heading: pa.RecordBatch, table: pa.Table) -> Iterator[pa.RecordBatch]:
    yield heading
    with progress("Writing", len(table)) as report:
        for done, batch in enumerate(table.to_batches(_BATCH)):
            report(done * _BATCH)
            yield batch


def _cells(column: pa.Array) -> pa.Array:
    texts = column.cast(pa.string()).fill_null("")
    if not pa.types.is_string(column.type) or pc.all(pc.utf8_is_alnum(texts)).as_py():
        return texts
    formula = pc.and_not(
        pc.match_substring_regex(texts, r"^'*[-=+@\t\r]"),
        pc.match_substring_regex(texts, r"^[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"),
    )
    texts = pc.if_else(formula, pc.binary_join_element_wise("'", texts, ""), texts)
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
    # Whatever could pass for a delimiter or a comment is quoted too, so that the file reads back.
    return pc.if_else(pc.match_substring_regex(texts, r'[",;|\t\r\n]|^([#% ]|//|```)| $'), quoted, texts)


def _write_json(table: pa.Table, stream: IO[bytes]) -> None:
    opening = b"[\n"
    for batch in table.to_batches(_BATCH):
        for record in batch.to_pylist():
            stream.write(opening + json.dumps(record, ensure_ascii=False).encode())
            opening = b",\n"
    stream.write(b"\n]\n" if len(table) else b"[]\n")
