"""Decimal marks, and cells that a workbook, Parquet or JSON stores as numbers."""

import io
import json
import zipfile
from fractions import Fraction

import networkx as nx
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from knockon import InputError, read_network, read_tree, walk
from tests.files.notices import allowing
from tests.inputs import arcs_of, both_ways


def workbook(rows, **other_sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for name, cells in other_sheets.items():
        sheet = book.create_sheet(name)
        for place, value in cells.items():
            sheet[place] = value
    book.save(stream)
    return stream.getvalue()


def parquet(**columns):
    pq.write_table(pa.table(columns), stream := io.BytesIO())
    return stream.getvalue()


def weights_of(network):
    return [weight for _, weight in sorted(arcs_of(network).items())]


def table(delimiter, weights, others=("", "")):
    rows = [["source", "target", "weight", "other"], *zip("ab", "zz", weights, others, strict=True)]
    return "".join(delimiter.join(f'"{cell}"' for cell in row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("text", "weights", "notice"),
    [
        (table(";", ["1.200", "950"], ["0,5", ""]), ["1200", "950"], "as other columns are"),
        (table(";", ["1.200", "950"], ["0.5", ""]), ["1.2", "950"], "as other columns are"),
        (table(",", ["1,200", "950"], ["0.5", ""]), ["1200", "950"], "as other columns are"),
        (table(";", ["1.200", "2.500"]), ["1.2", "2.5"], "taken to mark decimals"),
        (table(";", ["1.125", "2"]), ["1.125", "2"], "taken to mark decimals"),
        (table("\t", ["1.200", "950"]), ["1.2", "950"], "taken to mark decimals"),
        (table(";", ["1.200", "1.200.000"]), ["1200", "1200000"], ""),
        (table(";", ["1.200", "0.5"], ["0,5", ""]), ["1.2", "0.5"], ""),
        (table(",", ["1.200", "950"]), ["1.2", "950"], ""),
    ],
)
def test_the_decimal_mark(saved, noticed, text, weights, notice):
    network, notices = noticed(read_network, saved(text), directed=True, weight="weight")
    assert weights_of(network) == list(map(Fraction, weights))
    assert notice in notices if notice else not notices


@pytest.mark.parametrize("weights", [["1.200", "9"], ["1.234", "950"], ["1,200", "2,500"]])
def test_a_doubtful_mark_stops_the_run(saved, weights):
    with pytest.raises(InputError, match=r"line 2: .* could mark decimals or thousands"):
        read_network(saved(table(";", weights)), weight="weight")


@allowing("as other columns are")
def test_a_tree_has_one_mark_too(saved):
    tree = read_tree(saved("node;parent;metres;share\na;;1.200;0,5\nb;a;950;1\n"))
    assert walk(tree, sum="metres").totals.tolist() == [1200, 2150]


@pytest.mark.parametrize("decimal", [None, ","])
@pytest.mark.parametrize(
    "content",
    [
        workbook([["source", "target", "weight"], ["a", "z", 1.234], ["b", "z", "0,5"]]),
        workbook([["", "a", "b", "z"], ["a", 0, 0, 1.234], ["b", 0, 0, "0,5"], ["z", 0, 0, 0]]),
        parquet(source=["a", "b"], target=["z", "z"], weight=[1.234, 0.5]),
        parquet(source=["a", "b"], target=["z", "z"], weight=["1,234", "0,5"]),
        '[{"source": "a", "target": "z", "weight": 1.234}, {"source": "b", "target": "z", "weight": 0.5}]',
    ],
    ids=["sheet", "matrix in a sheet", "parquet", "text in parquet", "json"],
)
def test_typed_cells_stay_typed(saved, content, decimal):
    network = read_network(saved(content), directed=True, weight="weight", decimal=decimal)
    assert weights_of(network) == [Fraction("1.234"), Fraction("0.5")]


@allowing("counted as 0", "above the table")
def test_typed_cells_of_a_tree(saved):
    rows = [["A title"], [], ["node", "parent", "km"], ["a", None, "n/a"], ["b", "a", 1.234], ["c", "b", "0,5"]]
    assert walk(read_tree(saved(workbook(rows))), sum="km").totals.tolist() == [0, 1.234, 1.734]


@allowing("makes no edge")
def test_nan_in_parquet_is_a_blank_end(saved):
    network = read_network(saved(parquet(source=[1e10, 2.0], target=[2.0, float("nan")])))
    assert (network.nodes.tolist(), network.edge_count) == (["2", "10000000000"], 1)


@pytest.mark.parametrize(
    "content",
    [parquet(source=[1.3e17], target=[1.0]), workbook([["source", "target"], [1.3e17, 1]])],
    ids=["parquet", "xlsx"],
)
def test_a_float_too_large_for_its_digits_is_reported(saved, noticed, content):
    assert "lost digits" in noticed(read_network, saved(content))[1]


def test_a_matrix_that_pandas_saved_as_parquet(tmp_path):
    nx.to_pandas_adjacency(nx.path_graph("abcde")).to_parquet(tmp_path / "matrix")
    assert arcs_of(read_network(tmp_path / "matrix")) == both_ways(["ab", "bc", "cd", "de"])


@allowing("read sheet")
def test_a_far_cell_is_refused_only_in_the_sheet_that_is_read(saved):
    path = saved(workbook([["from", "to"], ["a", "b"]], notes={"A1": "x", "AZ700000": "y"}))
    assert read_network(path).edge_count == 1
    with pytest.raises(InputError, match="sheet 'notes' reaches cell AZ700000, far from its other cells"):
        read_network(path, sheet="notes")


@pytest.mark.parametrize("declared", ["A1", "A1:B2"])
def test_a_far_cell_is_refused_whatever_rectangle_the_sheet_declares(saved, declared):
    honest = zipfile.ZipFile(
        io.BytesIO(workbook([], notes={"A1": "a", "B1": "b", "A2": "b", "B2": "c", "AZ700000": "y"}))
    )
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as stale:
        for name in honest.namelist():
            stale.writestr(name, honest.read(name).replace(b"A1:AZ700000", declared.encode()))
    with pytest.raises(InputError, match="reaches cell AZ700000"):
        read_network(saved(stream.getvalue()), sheet="notes")


def ods(gap):
    """An edge, then `gap` empty rows, and then a cell in column AZ."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    content = f"""<office:document-content {" ".join(spaces)}><office:body><office:spreadsheet>
        <table:table table:name="edges"><table:table-row>{cell("from")}{cell("to")}</table:table-row>
        <table:table-row>{cell("a")}{cell("b")}</table:table-row>
        <table:table-row table:number-rows-repeated="{gap}"><table:table-cell/></table:table-row>
        <table:table-row><table:table-cell table:number-columns-repeated="51"/>{cell("note")}</table:table-row>
        </table:table></office:spreadsheet></office:body></office:document-content>"""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content)
    return stream.getvalue()


@allowing("makes no edge")
def test_a_far_cell_in_an_ods_file(saved):
    assert arcs_of(read_network(saved(ods(5)))) == both_ways(["ab"])
    with pytest.raises(InputError, match="sheet 'edges' reaches cell AZ700003, far from"):
        read_network(saved(ods(700_000)))


@allowing("read sheet")
def test_a_row_of_a_sheet_keeps_its_number(saved):
    cells = {"C4": "from", "D4": "to", "E4": "weight", "C6": "a", "D6": "b", "E6": "x"}
    with pytest.raises(InputError, match="line 6: the weight 'x'"):
        read_network(saved(workbook([], edges=cells)), weight=True)


EDGES = pd.DataFrame({"source": ["é", "b"], "target": ["b", "c"], "weight": [0.1, 2]})


@pytest.mark.parametrize(
    "text",
    [
        EDGES.to_json(orient="records"),
        EDGES.to_json(orient="records", indent=2),
        EDGES.to_json(orient="records", lines=True),
        EDGES.to_json(orient="values"),
    ],
)
def test_json_tables(saved, text):
    assert arcs_of(read_network(saved(text), directed=True, weight=True)) == {
        ("é", "b"): Fraction("0.1"),
        ("b", "c"): 2,
    }


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('[\n{"source": "a", "target": "b"},\n{"source": "a", "target": }]', 3, "not valid JSON"),
        ('[\n{"source": "a", "target": "b"}', 2, "not valid JSON"),
        ('[\n{"source": "a", "target": "b"},]', 2, "not valid JSON"),
        ('[{"source": "a", "target": "b"}]\n[]', 2, "extra data"),
        ('[{"source": "a", "target": "b"},\n3]', None, "item 2 is not a record"),
        ('{"source": "a", "target": "b"}\n{"source": "a", "target": "c"}\n\n{"source": }', 4, "not valid JSON"),
        ('[{"name": "a", "friends": ["b", "c"]}]', None, "'friends' holds lists"),
        ('[{"a": ' + "[" * 100_000, None, "nested too deeply"),
    ],
    ids=lambda value: ascii(value)[-20:],
)
def test_bad_json(saved, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_network(saved(text))
    assert caught.value.line == line


def test_an_error_names_the_item_of_a_list_or_the_line_of_a_record(saved):
    first, second, faulty = (f'{{"source": "a", "target": "{name}", "w": "{w}"}}' for name, w in ("b1", "c2", "dx"))
    with pytest.raises(InputError, match="in item 3, the weight 'x'"):
        read_network(saved(f"[{first}, {second}, {faulty}]"), weight="w")
    with pytest.raises(InputError, match="line 2: the weight 'x'"):
        read_network(saved(f"{first}\n{second}{faulty}\n"), weight="w")


@allowing("was not used")
def test_a_record_of_json_lines_may_span_lines(saved):
    records = (
        '{"from": "a", "to": "b", "w": 1}\n{"from": "b",\n "to": "c",\n "w": 2}\n{"from": "c", "to": "d", "w": "x"}\n'
    )
    assert arcs_of(read_network(saved(records))) == both_ways(["ab", "bc", "cd"])
    with pytest.raises(InputError, match="line 5: the weight 'x'"):
        read_network(saved(records), weight="w")


@pytest.mark.parametrize("seeds", [[], ["1"], [1, 3]])
def test_a_json_list_of_seeds(command, saved, seeds):
    rows = command("spread", saved("1 2\n2 3\n"), "--seeds-file", saved(json.dumps(seeds), "seeds")).rows
    assert [node for node, since, *_ in rows if since == "0"] == list(map(str, seeds))
