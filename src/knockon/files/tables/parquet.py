"""Parquet as a table of text."""

from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from knockon._data.columns import EXACT_FLOATS, as_strings
from knockon._data.notation import Notation
from knockon._data.times.units import ARROW_UNITS
from knockon._guessing.preview import SAMPLE_ROWS
from knockon.errors import InputError
from knockon.files.io.foreign import refusing
from knockon.files.io.source import Source
from knockon.files.tables.dialect import BLANKS
from knockon.files.tables.table import RowBatch, Table

_BATCH_ROWS = 1 << 16
_ERRORS = (pa.ArrowException, KeyError, UnicodeError)


def open_parquet(source: Source) -> Table:
    """Open a Parquet file as a table whose cells are text."""
    with refusing("Parquet file", source.name, *_ERRORS):
        file = pyarrow.parquet.ParquetFile(source.seekable())
        names = file.schema_arrow.names
        types = dict(zip(names, file.schema_arrow.types, strict=True))
        first = next(file.iter_batches(SAMPLE_ROWS), None)
        texts = [_as_text(column).to_pylist() for column in first.columns] if first else []
    if not names:
        raise InputError("the Parquet file has no columns", source.name)
    if texts and texts[-1] == names[:-1][:SAMPLE_ROWS]:
        # pandas stores a matrix's row names last. Elsewhere they come first.
        names = [names[-1], *names[:-1]]
        texts = [texts[-1], *texts[:-1]]
    sample = [list(row) for row in zip(*texts, strict=True)]
    typed = {at for at, name in enumerate(names) if _is_number(types[name])}
    written = [[cell for at, cell in enumerate(row) if at not in typed] for row in sample]

    def batches(columns: Sequence[int]) -> Iterator[RowBatch]:
        wanted = [names[column] for column in columns]
        row = 1
        with refusing("Parquet file", source.name, *_ERRORS):
            for batch in file.iter_batches(_BATCH_ROWS, columns=list(dict.fromkeys(wanted))):
                cells = [_as_text(batch[name]) for name in wanted]
                yield RowBatch(cells, range(row, row + len(batch))).without_empty_rows()
                row += len(batch)

    notation = Notation(source.options.get("decimal"), None, written, typed)
    nested = {at for at, name in enumerate(names) if pa.types.is_nested(types[name])}
    units = {at: ARROW_UNITS[types[name].unit] for at, name in enumerate(names) if pa.types.is_duration(types[name])}
    return Table(source.name, names, True, sample, notation, batches, nested=nested, time_units=units)


def _is_number(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind))


def _as_text(values: pa.Array) -> pa.ChunkedArray:
    """Convert a column of any type to trimmed text, with "" for null."""
    if pa.types.is_floating(values.type):
        values = _floats_as_text(values)
    try:
        texts = values.cast(pa.large_string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # lists, structs and raw bytes
        texts = pa.array([None if value is None else str(value) for value in values.to_pylist()], pa.large_string())
    return pc.utf8_trim(pa.chunked_array(as_strings(texts)).fill_null(""), BLANKS)


def _floats_as_text(values: pa.Array) -> pa.Array:
    """Convert floats to text, with null for NaN.

    A whole number may be an id, so it gets no exponent while its digits can be trusted.
    """
    wide = values.cast(pa.float64())
    is_whole = pc.and_(pc.equal(wide, pc.floor(wide)), pc.less_equal(pc.abs(wide), float(EXACT_FLOATS)))
    wholes = pc.if_else(is_whole, wide, None).cast(pa.int64()).cast(pa.string())
    return pc.if_else(pc.is_nan(wide), None, pc.coalesce(wholes, values.cast(pa.string())))
