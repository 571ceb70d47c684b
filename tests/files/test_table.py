"""However an edge list was saved, it reads the same."""

import bz2
import gzip
import io
import lzma
import random
import zipfile
from contextlib import suppress
from fractions import Fraction

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from knockon import InputError, Notice, read_network
from knockon._kernels.parse.text import scan_rows
from knockon.files.io import source
from knockon.files.io import text as texts
from tests.files.notices import allowing, allowing_any, expecting
from tests.inputs import arcs_of, both_ways

CSV = "source,target,weight\nAna,José,0.5\nJosé,007,1.25\n007,7,1200\nNA,null,2\n"
ROWS = [line.split(",") for line in CSV.splitlines()]
ARCS = {(first, second): Fraction(weight) for first, second, weight in ROWS[1:]}
BODY = CSV.partition("\n")[2]


def workbook():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("edges")
    for row in [["A title"], [], ROWS[0], *([a, 7 if b == "7" else b, float(w)] for a, b, w in ROWS[1:])]:
        sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def parquet():
    stream = io.BytesIO()
    sources, targets, weights = zip(*ROWS[1:], strict=True)
    pq.write_table(pa.table({"weight": list(map(float, weights)), "source": sources, "target": targets}), stream)
    return stream.getvalue()


def zipped():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("edges.csv", CSV)
        archive.writestr("readme.html", "")
    return stream.getvalue()


FORMS = {
    "plain": CSV,
    "no header": BODY,
    "semicolons": CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "bars": CSV.replace(",", "|"),
    "spaces": CSV.replace(",", " "),
    "runs of blanks": CSV.replace(",", "  ").replace("\n", " \n "),
    "decimal commas": CSV.replace(",", ";").replace(".", ","),
    "decimal commas between spaces": BODY.replace(",", " ").replace(".", ","),
    "thousands commas": CSV.replace("1200", '"1,200"'),
    "thousands points": CSV.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "exponents and shares": CSV.replace("1200", "1.2E+03").replace("0.5", "50%").replace("1.25", "5/4"),
    "bom": CSV.encode("utf-8-sig"),
    "utf-16": CSV.replace("\n", "\r\n").encode("utf-16"),
    "windows-1252": CSV.encode("cp1252"),
    "separate accent": CSV.replace("é", "e\u0301", 1),
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "no final newline": CSV.rstrip(),
    "title": "Who knows whom\n\n" + CSV,
    "title in a cell": "Who knows whom,,\n,,\n" + CSV,
    "title and no header": "Who knows whom\n" + BODY,
    "export details": "Exported,2024-01-01\n\n" + CSV,
    "sep line": "sep=;\n" + CSV.replace(",", ";"),
    "comments": "# one\n% two\n" + CSV.replace("NA", "# three, four\nNA"),
    "header in a comment": "# made by hand\n# " + CSV,
    "empty rows": CSV.replace("\n", "\n\n,,\n \n"),
    "capitals": CSV.replace("source,target,weight", "SOURCE ,Target, Weight"),
    "quotes": "".join(", ".join(f'"{cell}"' for cell in row) + "\n" for row in ROWS),
    "reversed columns": "".join(",".join(row[::-1]) + "\n" for row in ROWS),
    "trailing separator": CSV.replace("\n", ",\n"),
    "row numbers": ",a,b,weight\n" + "".join(f"{at},{','.join(row)}\n" for at, row in enumerate(ROWS[1:])),
    "joined files": CSV + CSV,
    "weight in column five": "".join(f"{a},{b},x,y,{weight}\r" for a, b, weight in ROWS),
    "networkx": "".join(f"{a} {b} {{'weight': {weight}, 'kind': 'x'}}\n" for a, b, weight in ROWS[1:]),
    "networkx with tabs": "".join(f"{a}\t{b}\t{{'weight': {weight}}}\n" for a, b, weight in ROWS[1:]),
    "gzip": gzip.compress(CSV.encode()),
    "bzip2": bz2.compress(CSV.encode()),
    "xz": lzma.compress(CSV.encode()),
    "zip": zipped(),
    "xlsx": workbook(),
    "parquet": parquet(),
}
NOTICES = {
    "windows-1252": ["Windows-1252"],
    "separate accent": ["joined to their letters"],
    "title": ["above the table"],
    "title in a cell": ["above the table"],
    "title and no header": ["above the table"],
    "export details": ["above the table"],
    "comments": ["comment among the rows"],
    "networkx with tabs": ["taken as data"],
    "row numbers": ["edges join column 'a' to 'b'"],
    "joined files": ["repeat of the header", "merged 4 repeated edges"],
    "xlsx": ["read sheet 'edges'", "above the table"],
}


@pytest.mark.parametrize("form", FORMS)
def test_saved_forms(saved, form):
    with expecting(NOTICES.get(form, [])):
        assert arcs_of(read_network(saved(FORMS[form]), directed=True, weight="weight", missing="")) == ARCS


@pytest.mark.parametrize("seed", range(24))
@allowing("most nodes are numbers", "holds a line break", "among the rows")
def test_long_files_read_alike_in_both_parsers_and_across_blocks(saved, monkeypatch, seed):
    monkeypatch.setattr(source, "BLOCK", 512)
    rng = random.Random(seed)
    delimiter, ending = ",; \t"[seed % 4], ["\n", "\r\n", "\r"][seed % 3]
    odd = ["007", "é", "4000000000", 'a "b"', f"c{delimiter}d", "two\nlines" if delimiter != " " else "-1"]
    text, arcs = f"source{delimiter}target\n", {}
    for row in range(1500):
        pair = str(row), rng.choice(odd) if row > 400 and rng.random() < 0.01 else str(row + 1)
        arcs[pair] = 1
        cells = [cell if cell.isalnum() else '"' + cell.replace('"', '""') + '"' for cell in pair]
        padding = rng.choice([" ", "\n", "# note\n"]) if rng.random() < 0.02 else ""
        text += padding + (delimiter + " " * (rng.random() < 0.01)).join(cells) + "\n"
    assert arcs_of(read_network(saved(text.replace("\n", ending)), directed=True, missing="")) == arcs
    last_line = text.count("\n") + 1
    with pytest.warns(Notice, match=f"1 cell names nobody, on line {last_line};"):
        read_network(saved((text + f"9999{delimiter}\n").replace("\n", ending)), missing="")


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("a,b\nc,d\n", ["ab", "cd"]),
        ("a b\n", ["ab"]),
        ("u v\nv w\n", ["uv", "vw"]),
        ("u,v\n1,2\n", ["12"]),
        ("person,friend\na,b\n", ["ab"]),
        ("Character A;Character B\na;b\n", ["ab"]),
        ("node1,node2\na,b\n", ["ab"]),
        ("node1,node2\nnode2,node3\n", [("node1", "node2"), ("node2", "node3")]),
        ("user1,user2\nuser3,user4\n", [("user1", "user2"), ("user3", "user4")]),
        ("quien,conoce\n1,2\n", ["12"]),
        ("NA,null\n007,7\n", [("NA", "null"), ("007", "7")]),
        ("hub,1\n2,3\n", [("hub", "1"), "23"]),
        ("Ana Ruiz,Bea Gil\n", [("Ana Ruiz", "Bea Gil")]),
        ("Ruiz, Ana\tGil, Bea\n", [("Ruiz, Ana", "Gil, Bea")]),
        ("#python,#java\n#java,c\n", [("#python", "#java"), ("#java", "c")]),
        ("#made by hand\n1 2\n#2 3\n3 4 # late\n", ["12", "34"]),
        ("My own little network\n1 2\n2 3\n", ["12", "23"]),
        ("1\t2 0.5\n2\t3 1\n", ["12", "23"]),
        ("a b\nb c 2\n", ["ab", "bc"]),
        ("a b {}\nb c {}\n", ["ab", "bc"]),
        ('"from" "to"\n"1" "a" "b"\n"2" "b" "c"\n', ["ab", "bc"]),
        ("'=a,'-5\n'tis,b\n", [("=a", "-5"), ("'tis", "b")]),
    ],
)
@allowing(
    "was taken as the header",
    "was taken as data",
    "seems to hold times",
    "was not used",
    "most nodes are numbers",
    "one cell short",
    "above the table",
    "among the rows",
)
def test_what_is_a_header_a_comment_and_a_label(saved, text, edges):
    assert arcs_of(read_network(saved(text), missing="")) == both_ways(edges)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (CSV, "'weight' was not used"),
        ("quien,conoce\nAna,Bea\n", "taken as data; if it is not, pass header=True"),
        ("Title\n" + CSV, "skipped 1 row above"),
        ("1 2\n# 2 3\n", "skipped 1 comment among the rows, the first on line 2"),
        ("Ana,Bea\nBea,ana\n", "'Ana' and 'ana' differ only"),
        (CSV.encode("cp1252"), "Windows-1252"),
    ],
)
def test_notices(saved, text, notice):
    with pytest.warns(Notice) as caught:
        read_network(saved(text))
    assert any(notice in str(warning.message) for warning in caught)


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", None, "empty"),
        ("source,target,weight\n", None, "no edges"),
        ("a\nb\nc\n", None, "two columns are needed"),
        (CSV + "Total,,5\n", 6, "target is missing"),
        (CSV + "a,b,0,5\n", 6, "4 cells"),
        ("a b 1\nNew York c 2\nc d 1\nd a 2\nb d 3\nb c 4\n", 2, "quote a value that holds a space"),
        (CSV + 'a,"b,1\nc,d,1\n', 6, "never closed"),
        (CSV + "a,b,-1\n", 6, "negative"),
        (CSV + "a,b,NaN\n", 6, "'NaN' is not a number"),
        (CSV + "a,b,\n", 6, "missing"),
        (CSV + "a,b,1e999999999\n", 6, "not a number"),
        ("source;target;weight\na;b;1,200\n", 2, "read the file with decimal=',' or decimal='.'"),
        (CSV.encode() + "é,b,1\n".encode("cp1252"), 6, "not valid utf_8 throughout"),
        (gzip.compress(CSV.encode())[:-9], None, "cut short"),
        (workbook()[:-40], None, "damaged"),
        (parquet()[:-9], None, "Parquet"),
        (bytes(range(256)), 2, "not text"),
        ('{"source": ["a"], "target": ["b"]}', None, "JSON has no 'links'"),
    ],
    # A zip holds the time at which it was made, and every worker must give a test the same name.
    ids=lambda value: "bytes" if isinstance(value, bytes) else ascii(value)[-25:],
)
@allowing("for nobody", "makes no edge")
def test_refusals(saved, content, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_network(saved(content), weight=True)
    assert caught.value.line == line


def test_options_overrule_the_content(saved):
    assert arcs_of(read_network(saved("a,b\nc,d\n"), header=True)) == both_ways(["cd"])
    assert read_network(saved("from,to\nc,d\n"), header=False).edge_count == 2
    assert arcs_of(read_network(saved("a:b\n"), delimiter=":")) == both_ways(["ab"])
    assert arcs_of(read_network(saved("ж,я\n".encode("cp1251")), encoding="cp1251")) == both_ways(["жя"])
    assert arcs_of(read_network(saved("a;b;1,200\n"), decimal=".", weight=3)) == both_ways({("a", "b"): 1200})
    assert arcs_of(read_network(saved("p,q,r\na,b,c\n"), source="R", target=1, directed=True)) == {("c", "a"): 1}
    with pytest.raises(InputError, match="the sheets are 'Sheet', 'edges'"):
        read_network(saved(workbook()), sheet="nodes")


def test_limits(saved, monkeypatch):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "a"
    book.save(stream)
    with pytest.raises(InputError, match="reaches cell XFD1048576"):
        read_network(saved(stream.getvalue()))
    monkeypatch.setattr(texts, "MAX_LINE", 1000)
    with pytest.raises(InputError, match="line is longer"):
        read_network(saved(gzip.compress(b"a" * 2000)))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=400)
@given(content=st.binary(max_size=40) | st.text('ab01 ,;\t\n\n\n"#.%\r\0', max_size=40), weight=st.booleans())
@allowing_any
def test_any_bytes_give_a_network_or_an_input_error(saved, content, weight):
    with suppress(InputError):
        assert len(read_network(saved(content), weight=weight)) > 0


@pytest.mark.parametrize("seed", range(200))
def test_the_integer_scanner_takes_just_what_printing_gives_back(seed):
    rng = random.Random(seed)
    rows, width = rng.randint(1, 30), rng.randint(1, 3)
    cells = [[str(rng.randrange(10 ** rng.randint(1, 9))) for _ in range(width)] for _ in range(rows)]
    flaw = rng.choice([None, None, None, "", "07", "1234567890", "-1", "1.0", "1,1", "x"])
    if flaw is not None:
        rng.choice(cells)[rng.randrange(width)] = flaw
    columns = np.zeros((width, rows), np.int32)
    text = "".join(",".join(row) + "\n" for row in cells).encode()
    assert scan_rows(text, ord(","), rows, columns.ravel()) == (flaw is None)
    assert flaw is not None or columns.T.astype(str).tolist() == cells


@pytest.mark.parametrize("text", [b"1.5\n2,3\n", b"1;2\n3;4\n", b"1\n2,3,4\n"])
def test_the_integer_scanner_needs_each_separator_in_its_place(text):
    assert not scan_rows(text, ord(","), 2, np.zeros(4, np.int32))
