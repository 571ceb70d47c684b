"""How people and programs save a table: index columns, headings, titles, delimiters and encodings."""

import csv
import io
from random import Random
from typing import NamedTuple

from .columns import DECIMALS

_TITLES = ["Table S2. List of links", "Exported on 12 March 2021", "Datos de la red", "Netzwerk, Stand 2020"]
_COMMENTS = [["# Undirected graph: network.txt", "# Saved from the 2018 crawl"], ["% sym positive"]]


class Column(NamedTuple):
    role: str
    heading: str
    cells: list[str]


class Saved(NamedTuple):
    name: str
    content: bytes
    encoding: str
    delimiter: str
    header: bool
    roles: list[str]


def save(rng: Random, columns: list[Column], unnamed: bool) -> Saved:
    """Write the columns as a file. If they are `unnamed`, it has meaningless headings or none."""
    count, header, quoting = len(columns[0].cells), not unnamed or rng.random() < 0.25, csv.QUOTE_MINIMAL
    numeric = all(column.cells[0].replace(".", "").lstrip("-").isdigit() for column in columns)
    if unnamed:
        # Above numbers, nobody could tell the headings 0 and 1 from an edge.
        pattern, first = rng.choice([("V{}", 1), ("Column{}", 1), ("X{}", 1), ("col{}" if numeric else "{}", 0)])
        columns = [column._replace(heading=pattern.format(first + index)) for index, column in enumerate(columns)]
    elif rng.random() < 0.15:
        recase = rng.choice([str.upper, str.lower, str.title])
        columns = [column._replace(heading=recase(column.heading)) for column in columns]
    if header and rng.random() < 0.16:
        heading, first = rng.choice([("", 0), ("", 0), ("", 1), ("", 1), ("Unnamed: 0", 0), ("index", 0)])
        numbers = range(count) if rng.random() < 0.75 else sorted(rng.sample(range(2 * count), count))
        columns = [Column("index", heading, [str(first + number) for number in numbers]), *columns]
        quoting = csv.QUOTE_ALL if first else quoting
    texts = [text for column in columns for text in (*column.cells, *[column.heading] * header)]
    spaces = 0 if any(not text or " " in text for text in texts) else 1 if header else 7
    delimiter = rng.choices(",;\t ", [6, 1.5, 2.5, spaces])[0]
    if delimiter == ";":
        columns = [_with_commas(column) if column.role in DECIMALS else column for column in columns]
    out, line_end = io.StringIO(), rng.choice(["\n", "\n", "\r\n"])
    writer = csv.writer(out, delimiter=delimiter, quoting=quoting, lineterminator=line_end)
    if delimiter in "\t " and rng.random() < (0.1 if header else 0.35):
        out.writelines(line + line_end for line in _COMMENTS[numeric and rng.random() < 0.5])
    elif header and delimiter != " " and rng.random() < 0.07:
        padding = [""] * rng.choice([0, len(columns) - 1])
        writer.writerows([[rng.choice(_TITLES), *padding], ["", *padding] if padding else []][: rng.randint(1, 2)])
    if header:
        writer.writerow(column.heading for column in columns)
    writer.writerows(zip(*(column.cells for column in columns), strict=True))
    encoding = rng.choice(["utf-8", "utf-8-sig", "cp1252"]) if line_end == "\r\n" else "utf-8"
    name = "table" + {"\t": rng.choice([".tsv", ".txt"]), " ": ".txt"}.get(delimiter, ".csv")
    return Saved(name, out.getvalue().encode(encoding), encoding, delimiter, header, [each.role for each in columns])


def _with_commas(column: Column) -> Column:
    return column._replace(cells=[cell.replace(".", ",") for cell in column.cells])
