"""The one table writer."""

import json
import os
import secrets
import shutil
import signal
import tempfile
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from threading import current_thread, main_thread
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import text_buffers
from knockon._language import tr
from knockon._support.progress import progress
from knockon._support.streams import unwritable
from knockon.errors import InputError

_BATCH_ROWS = 1 << 17  # enough to hide the cost of a call, and few enough to keep their text small
_WORKBOOK_BATCH_ROWS = 1 << 14  # fewer, since each cell becomes a Python object and takes far longer
# These end a process without running its `finally` blocks. Windows has no SIGHUP.
_ENDING_SIGNALS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
_temporary: list[Path] = []  # the files and folders to remove if such a signal comes

# A spreadsheet would run such a cell, so it gets an apostrophe. One that has some already gets another, to read back.
_FORMULA = r"^'*[-=+@\t\r]"
_SIGNED_NUMBER = r"^[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
# Whatever could pass for a delimiter, a comment or padding is quoted, so that the file reads back.
_NEEDS_QUOTES = r'[",;|\t\r\n]|^([#% ]|//|```)| $'


def write_table(table: pa.Table, path: Path) -> None:
    """Write a table as a workbook, Parquet, JSON, TSV or CSV, as the path's extension says."""
    check_table(table, path)
    extension = path.suffix.lower()
    with replacing(path) as stream:
        if extension == ".xlsx":
            from knockon.files.writers.workbook import write_workbook

            scratch = Path(tempfile.mkdtemp(prefix="knockon-"))
            with _removed_at_the_end(scratch), closing(_batches(table, _WORKBOOK_BATCH_ROWS)) as batches:
                write_workbook(table, batches, stream, scratch)
        elif extension == ".parquet":
            import pyarrow.parquet

            pyarrow.parquet.write_table(table, stream)
        elif extension == ".json":
            _write_json(table, stream)
        elif extension == ".tsv":
            write_delimited(table, stream, "\t")
        else:
            write_delimited(table, stream, ",")


def check_table(table: pa.Table, path: Path) -> None:
    """Raise InputError if the path's format cannot hold the whole table. Only a workbook has such limits."""
    if path.suffix.lower() == ".xlsx":
        from knockon.files.writers.workbook import check_fit

        check_fit(table, path)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yield a stream to a temporary file, which replaces `path` only if the `with` block ends without an error."""
    target = path.resolve()
    partial = target.with_name(f".knockon-{secrets.token_hex(6)}.partial")
    try:
        if target.exists() and not target.is_file():
            raise InputError(tr("cannot be written: it is a folder or a device; name a file"), str(path))
        with _removed_at_the_end(partial):
            with open(partial, "xb") as stream:
                yield stream
            if target.exists():
                shutil.copymode(target, partial)
            os.replace(partial, target)
    except OSError as error:
        raise unwritable(str(path), error) from None


@contextmanager
def _removed_at_the_end(path: Path) -> Iterator[None]:
    """Remove the file or folder when the `with` block ends, even if SIGTERM or SIGHUP ends the process.

    A signal that is ignored or has a handler, as under nohup, is left alone. Blocks may be nested.
    """

    def remove_and_end(number: int, frame: object) -> None:
        for each in _temporary:
            _remove(each)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    may_handle = current_thread() is main_thread()
    handled = [number for number in _ENDING_SIGNALS if may_handle and signal.getsignal(number) is signal.SIG_DFL]
    _temporary.append(path)
    try:
        for number in handled:
            signal.signal(number, remove_and_end)
        yield
    finally:
        _remove(path)
        _temporary.remove(path)
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)  # Windows keeps a file that is still open
    else:
        path.unlink(missing_ok=True)


def write_delimited(table: pa.Table, stream: IO[bytes], delimiter: str = ",") -> None:
    """Write a table and its header as UTF-8, with quotes only where needed.

    The writer in pyarrow is not used, since it quotes either all text or none.
    """
    heading = pa.record_batch([pa.array([name]) for name in table.column_names], table.column_names)
    _write_rows(heading, stream, delimiter)
    for batch in _batches(table):
        if len(batch):
            _write_rows(batch, stream, delimiter)


def _batches(table: pa.Table, rows: int = _BATCH_ROWS) -> Generator[pa.RecordBatch, None, None]:
    """Yield the table in pieces of at most `rows`, with a progress bar if it is longer."""
    batches = table.to_batches(rows)
    if len(table) <= rows:
        yield from batches
        return
    with progress("Writing", len(table)) as report:
        for done, batch in enumerate(batches):
            report(done * rows)
            yield batch


def _write_rows(batch: pa.RecordBatch, stream: IO[bytes], delimiter: str) -> None:
    """Write each row of the batch as one line of delimited text."""
    cells = [_cells(column) for column in batch.columns]
    cells[-1] = _concatenated(cells[-1], "\n")
    lines = pc.binary_join_element_wise(*cells, delimiter)
    offsets, text = text_buffers(lines)
    unwritten = text[offsets[0] : offsets[-1]].data
    while unwritten:  # an unbuffered stream may take only a part
        written = stream.write(unwritten)
        unwritten = unwritten[written:]


def _cells(column: pa.Array) -> pa.Array:
    """Convert a column to the text of its CSV cells, with quotes and guards against formulas where needed."""
    texts = column.cast(pa.string()).fill_null("")
    if not pa.types.is_string(column.type) or pc.all(pc.utf8_is_alnum(texts)).as_py():
        return texts
    return _with_quotes(_with_formulas_guarded(texts))


def _with_formulas_guarded(texts: pa.Array) -> pa.Array:
    """Put an apostrophe before each cell that a spreadsheet would run as a formula. Signed numbers are left alone."""
    is_formula = pc.and_not(pc.match_substring_regex(texts, _FORMULA), pc.match_substring_regex(texts, _SIGNED_NUMBER))
    return pc.if_else(is_formula, _concatenated("'", texts), texts)


def _with_quotes(texts: pa.Array) -> pa.Array:
    quoted = _concatenated('"', pc.replace_substring(texts, '"', '""'), '"')
    return pc.if_else(pc.match_substring_regex(texts, _NEEDS_QUOTES), quoted, texts)


def _concatenated(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")  # the last argument is the separator


def _write_json(table: pa.Table, stream: IO[bytes]) -> None:
    """Write a table as a JSON list of records, one on each line."""
    if not len(table):
        stream.write(b"[]\n")
        return
    keys = _json_texts(table.column_names)
    before_batch = "[\n"
    for batch in filter(len, _batches(table)):
        columns = [
            [f"{key}: {text}" for text in _json_texts(column.to_pylist())]
            for key, column in zip(keys, batch.columns, strict=True)
        ]
        records = ["{" + ", ".join(members) + "}" for members in zip(*columns, strict=True)]
        stream.write((before_batch + ",\n".join(records)).encode())
        before_batch = ",\n"
    stream.write(b"\n]\n")


def _json_texts(values: Sequence[object]) -> list[str]:
    """Encode one or more single values in one call, which is several times faster than a call for each.

    A line end can part them, since JSON escapes any that is inside a text.
    """
    listed = json.dumps(values, ensure_ascii=False, separators=("\n", ":"), default=_as_json_text)
    return listed[1:-1].split("\n")


def _as_json_text(value: object) -> str:
    """Convert a value of a type that JSON lacks to text, with a date in ISO 8601."""
    return value.isoformat() if isinstance(value, date) else str(value)
