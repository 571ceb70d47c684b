"""The one table reader: delimited text, JSON records, spreadsheets and Parquet, as named columns of text."""

from knockon._arguments import option
from knockon._notices import notify
from knockon.files.options import TableOptions
from knockon.files.source import Container, Source
from knockon.files.tables.header import Expected
from knockon.files.tables.layout import text_table
from knockon.files.tables.records import holds_records, open_records
from knockon.files.tables.table import Table


def open_table(source: Source, expected: Expected, options: TableOptions) -> Table:
    if source.container is Container.PARQUET:
        from knockon.files.tables.parquet import open_parquet

        report_unused(options, ["header", "delimiter", "encoding", "sheet"], "Parquet", source.name)
        return open_parquet(source, options)
    if source.container is Container.WORKBOOK:
        from knockon.files.tables.workbook import open_sheet

        report_unused(options, ["delimiter", "encoding"], "a spreadsheet", source.name)
        return open_sheet(source, expected, options)
    if holds_records(source.head):
        report_unused(options, ["delimiter", "sheet"], "JSON", source.name)
        return open_records(source, expected, options)
    report_unused(options, ["sheet"], "a text file", source.name)
    return text_table(source.name, source.text.blocks(), expected, options)


def report_unused(options: TableOptions, names: list[str], kind: str, source: str) -> None:
    for name in names:
        if options.get(name) is not None:
            notify(f"{option(name)} does not apply to {kind}, and was not used", source)
