"""`-o FILE.xlsx`. openpyxl reads the cells, and the CSV of the same result says how they must read back."""

import json
import math
import os
import signal
import subprocess
import sys
import tempfile
import zipfile
from contextlib import nullcontext
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pyarrow as pa
import pytest
from openpyxl.utils.escape import unescape

from knockon import InputError
from knockon._support import progress
from knockon.files.writers import workbook
from knockon.files.writers.table import write_table

LABELS = [
    *["007", "7", "1e5", "1/2", "1.50", "-3", "TRUE", "2024-01-31", "12345678901234567890", "#1"],
    *["=SUM(A1)", "{=A1}", "+44 20", "@ana", "https://example.org/a?b=c&d", "mailto:ana@example.org"],
    *["_x0041_", "a_x0020__x0020_b", "_x005F_", "a\uffffb"],
    *["'t Hart", "a, b", 'say "hi"', "<r><t>x</t></r>", "&amp;", "李雷", "🙂"],
]
CONTROLS = ["bell\x07", "a\tb", "c\nd", "e\rf"]  # a network that has one of these gets a notice


@pytest.fixture
def written(tmp_path):
    """Write columns as a workbook, and give its sheet."""

    def write(**columns):
        write_table(pa.table(columns), tmp_path / "a.xlsx")
        return openpyxl.load_workbook(tmp_path / "a.xlsx").active

    return write


def values(sheet, column="A"):
    return [cell.value for cell in sheet[column][1:]]


def test_labels_stay_text(written):
    labels = [*LABELS, *CONTROLS, " padded ", "\0", "#N/A"]
    cells = written(node=labels)["A"][1:]
    assert [unescape(cell.value) for cell in cells] == labels
    assert {(cell.data_type, cell.number_format, cell.hyperlink) for cell in cells} == {("s", "@", None)}


def test_numbers_are_numbers_and_never_is_empty(written):
    sheet = written(round=[0, None, -5, 10**15 - 1], share=[0.25, 1e-300, None, 1 / 3])
    assert values(sheet) == [0, None, -5, 10**15 - 1]
    assert values(sheet, "B") == [0.25, 1e-300, None, 1 / 3]
    assert sheet["A5"].number_format == "0"  # and not 1E+15


def test_a_number_that_a_spreadsheet_would_change_is_text(written):
    wholes = [10**15 + 1, 2**53 + 1, -(2**63), 2**63 - 1]
    floats = [math.inf, -math.inf, sys.float_info.max, 5e-324]
    sheet = written(whole=[*wholes, 1], fraction=[*floats, 0.0])
    assert values(sheet) == [*map(str, wholes), 1]
    assert values(sheet, "B") == [*map(str, floats), 0]


@pytest.mark.parametrize(
    ("moments", "kind", "number_format"),
    [
        ([datetime(1900, 3, 1), datetime(9999, 12, 31)], pa.date32(), "yyyy-mm-dd"),
        ([datetime(2024, 2, 29, 23, 59, 59), datetime(1969, 1, 1)], pa.timestamp("s"), "yyyy-mm-dd hh:mm:ss"),
        ([datetime(2024, 1, 31, 9, 30, 0, 1000), datetime(2024, 1, 1)], pa.timestamp("us"), "yyyy-mm-dd hh:mm:ss.000"),
    ],
)
def test_dates_are_dates(written, moments, kind, number_format):
    sheet = written(time=pa.array([None, *moments]).cast(kind))
    assert values(sheet) == [None, *moments]
    assert sheet["A3"].number_format == number_format


@pytest.mark.parametrize(
    "moments",
    [[date(1900, 2, 28), date(2024, 1, 1)], [datetime(2024, 1, 31, 9, 30, 0, 1), datetime(2024, 1, 1)]],
    ids=["too early", "too fine"],
)
def test_dates_that_a_spreadsheet_would_change_make_a_column_of_text(written, moments):
    assert [type(moments[0]).fromisoformat(text) for text in values(written(time=moments))] == moments


def test_the_heading_is_bold_and_frozen_and_columns_are_wide_enough(written):
    columns = {"node": ["Maria de los Angeles"], "=a long heading": [1], "名": ["李" * 15], "t": [datetime(2024, 1, 1)]}
    sheet = written(**columns)
    assert [(cell.value, cell.data_type, cell.font.b) for cell in sheet[1]] == [(name, "s", True) for name in columns]
    assert sheet.freeze_panes == "A2"
    for letter, needed in zip("ABCD", [20, 15, 30, 19], strict=True):
        assert needed < sheet.column_dimensions[letter].width < 2 * needed


def test_a_table_without_rows_keeps_its_heading(written):
    sheet = written(node=pa.array([], pa.string()), time=pa.array([], pa.date32()))
    assert list(sheet.values) == [("node", "time")]


def test_one_result_gives_the_same_bytes_on_any_day(tmp_path):
    for name in ("a.xlsx", "b.XLSX"):
        write_table(pa.table({"node": LABELS}), tmp_path / name)
    assert (tmp_path / "a.xlsx").read_bytes() == (tmp_path / "b.XLSX").read_bytes()
    properties = openpyxl.load_workbook(tmp_path / "a.xlsx").properties
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        years = {member.date_time[0] for member in archive.infolist()}
    assert years | {properties.created.year, properties.modified.year} == {1980}


def test_a_long_table_shows_progress_and_loses_no_row(written, monkeypatch):
    monkeypatch.setattr("knockon.files.writers.table._WORKBOOK_BATCH_ROWS", 4)
    reports = []
    token = progress.display.set(lambda title, total: nullcontext(lambda done: reports.append((done, total))))
    sheet = written(round=range(10))
    progress.display.reset(token)
    assert values(sheet) == list(range(10))
    assert reports == [(0, 10), (4, 10), (8, 10)]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"round": pa.nulls(2**20, pa.int32())}, "has 1,048,576 rows, and a workbook holds 1,048,575"),
        ({str(number): [1] for number in range(2**14 + 1)}, "has 16,385 columns"),
        ({"node": ["a", "b" * 2**15]}, "'bbb.* is longer than the 32,767 characters"),
        ({"node": ["🙂" * 2**14]}, "is longer than"),
        ({"h" * 2**15: [1]}, "is longer than"),
        ({"node": ["_x0041_x0042_"]}, "would misread '_x0041_x0042_'"),
        ({"node": ["_x0041\x01"]}, "would misread"),
    ],
    ids=["rows", "columns", "label", "emoji", "heading", "escapes", "escape and control"],
)
def test_what_does_not_fit_is_refused_and_the_old_file_stays(saved, columns, cause):
    path = saved("old", "a.xlsx")
    with pytest.raises(InputError, match=f"{cause}.*; write a .csv or .parquet file instead") as caught:
        write_table(pa.table(columns), path)
    assert len(caught.value.cause) < 200
    assert {file.name: file.read_text() for file in path.parent.iterdir()} == {"a.xlsx": "old"}


def test_a_refused_workbook_leaves_no_picture(command, saved, tmp_path):
    edges = saved(json.dumps([{"source": "a", "target": "b" * 40_000}]), "long.json")
    with pytest.raises(InputError, match="32,767 characters"):
        command("spread", edges, "--seeds", "a", "--plot", "a.html", "-o", "a.xlsx")
    assert [path.name for path in tmp_path.iterdir()] == ["long.json"]


def test_what_just_fits_is_taken(written):
    workbook.check_fit(pa.table({"round": pa.nulls(2**20 - 1, pa.int32())}), Path("a.xlsx"))
    assert values(written(node=["b" * 32_767])) == ["b" * 32_767]


def test_no_scratch_file_is_left(written, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    written(node=LABELS)
    assert os.listdir(tmp_path) == ["a.xlsx"]


ENDED_MIDWAY = """
import pathlib, signal, sys, pyarrow
from knockon.files.writers import table, workbook

workbook._write_rows = lambda *_: signal.raise_signal(signal.SIGTERM)
table.write_table(pyarrow.table({"node": ["Ana"]}), pathlib.Path(sys.argv[1]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_signal_leaves_no_scratch_file(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", ENDED_MIDWAY, tmp_path / "a.xlsx"], env=environment)
    assert (done.returncode, os.listdir(tmp_path)) == (-signal.SIGTERM, [])


@pytest.mark.parametrize(
    "arguments",
    [
        "spread friends.csv --top 2",
        "spread meetings.csv --time when --step 1h --seeds Ana --count 1",
        "simulate friends.csv --top 1 --rng 1 --by-round",
        "choose-seeds friends.csv --budget 2 --rng 1 --ranked --nodes people.csv --by-group team",
        "choose-blockers friends.csv --top 2 --budget 1 --rng 1",
        "compare friends.csv --budget 1 --runs 20 --rng 1",
        "compare-blockers friends.csv --top 2 --budget 1 --runs 20 --rng 1",
        "exposure friends.csv --nodes people.csv --adopted joined",
        "fit friends.csv --nodes people.csv --adopted joined --shuffles 9 --rng 1",
        "walk river.csv --sum km",
        "rank cup.csv --round round",
    ],
)
def test_every_command_writes_the_cells_of_its_json(command, clone, arguments):
    words = [f"examples/{word}" if word.endswith(".csv") else word for word in arguments.split()]
    command(*words, "-o", "a.json")
    assert command(*words, "-o", "a.xlsx").out == ""
    records = json.loads(Path("a.json").read_text())
    heading, *rows = openpyxl.load_workbook("a.xlsx").active.values
    assert list(heading) == list(records[0])
    for row, record in zip(rows, records, strict=True):
        for cell, value in zip(row, record.values(), strict=True):
            if isinstance(cell, datetime):
                assert cell == datetime.fromisoformat(value)
            elif isinstance(value, float):
                assert cell == pytest.approx(value, rel=1e-15, abs=0)
            else:
                assert cell == value


@pytest.fixture
def ring(saved):
    """Write ring.json, in which each awkward label knows the next two, and people.json, with their adoptions."""
    edges = [
        {"source": label, "target": LABELS[(at + step) % len(LABELS)]}
        for at, label in enumerate(LABELS)
        for step in (1, 2)
    ]
    people = [
        {"node": label, "team": f"0{at % 2}", "when": f"2024-01-{1 + at % 7:02}" if at % 5 else None}
        for at, label in enumerate(LABELS)
    ]
    saved(json.dumps(edges), "ring.json")
    saved(json.dumps(people), "people.json")


EVERYONE = "choose-seeds ring.json --count 9 --rng 1"
EXPOSURE = "exposure ring.json --nodes people.json --adopted when"
EVENTS = "simulate ring.json --random-seeds 1 --model independent --rng 1 --events"


@pytest.mark.parametrize(
    ("writing", "reading"),
    [
        (EVERYONE, "spread ring.json --count 9 --seeds-file"),
        (EVERYONE, "choose-seeds ring.json --count 9 --rng 1 --already"),
        ("choose-seeds ring.json --budget 3 --ranked --rng 1", "spread ring.json --seeds-file"),
        ("choose-seeds ring.json --budget 1 --nodes people.json --by team --rng 1", "spread ring.json --seeds-file"),
        ("choose-blockers ring.json --top 1 --count 1 --budget 4 --rng 1", "spread ring.json --top 1 --blocked-file"),
        ("spread ring.json --top 2 --count 1", "spread ring.json --top 2 --by-group round --nodes"),
        (EXPOSURE, "spread ring.json --top 9 --thresholds"),
        (EXPOSURE, "exposure ring.json --adopted adopted --nodes"),
        (f"{EVENTS} --probability 0.4 --runs 30", "fit ring.json --rng 1 --shuffles 9 --events"),
        (f"{EVENTS} --probability 1 --runs 1", "walk --count"),
    ],
)
@pytest.mark.usefixtures("ring")
def test_a_workbook_reads_back_as_its_csv_does(command, writing, reading):
    results = []
    for name in ("own.csv", "own.xlsx"):
        command(*writing.split(), "-o", name)
        done = command(*reading.split(), name)
        assert done.status == 0
        assert "note:" not in done.err
        results.append(done.out)
    assert results[0] == results[1]


def test_every_label_reads_back(command, saved):
    labels = [*LABELS, *CONTROLS, "'=A1", "''+1", "# 2"]
    star = saved(json.dumps([{"source": "hub", "target": label} for label in labels]), "star.json")
    command("choose-seeds", star, "--directed", "--count", 2, "-o", "own.xlsx")
    command("spread", star, "--directed", "--count", 2, "--seeds-file", "own.xlsx", "-o", "back.json")
    rounds = {row["node"]: row["round"] for row in json.loads(Path("back.json").read_bytes())}
    assert rounds == dict.fromkeys(["hub", *labels], 0)


@pytest.mark.parametrize(
    "time", ["1850-01-31", "2024-01-31", "2024-01-31 09:30:07", "2024-01-31 09:30:00.251", "2024-01-31 09:30:00.000001"]
)
def test_every_kind_of_time_reads_back(command, saved, time):
    edges = saved("source,target\na,b\nb,c\n")
    midnight = "2024-01-01 00:00:00"[: len(time)]
    people = saved(f"node,adopted\na,{time}\nb,{midnight}\nc,\n", "people.csv")
    first = command("exposure", edges, "--adopted", "adopted", "--nodes", people)
    command("exposure", edges, "--adopted", "adopted", "--nodes", people, "-o", "own.xlsx")
    again = command("exposure", edges, "--adopted", "adopted", "--nodes", "own.xlsx")
    assert again.rows == first.rows
    assert "note:" not in again.err
