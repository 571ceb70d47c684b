"""`open_table`, which hands a file to the reader for its kind of table."""

from knockon._guessing.header import Expected
from knockon.files.io.foreign import refuse_markup
from knockon.files.io.source import Container, Source
from knockon.files.tables.layout import text_table
from knockon.files.tables.records import holds_records, open_records
from knockon.files.tables.table import Table


def open_table(source: Source, expected: Expected) -> Table:
    """Open Parquet, a spreadsheet, JSON or delimited text as a table. Options that do not apply get a notice."""
    if source.container is Container.PARQUET:
        from knockon.files.tables.parquet import open_parquet

        source.report_unused(["header", "delimiter", "encoding", "sheet"], "Parquet")
        return open_parquet(source)
    if source.container is Container.WORKBOOK:
        from knockon.files.tables.workbook import open_sheet

        source.report_unused(["delimiter", "encoding"], "a spreadsheet")
        return open_sheet(source, expected)
    if holds_records(source.head):
        source.report_unused(["delimiter", "sheet"], "JSON")
        return open_records(source, expected)
    if source.options.get("delimiter") is None:
        refuse_markup(source.head, source.name)
    source.report_unused(["sheet"], "a text file")
    return text_table(source.name, source.text.blocks(), expected, source.options)
