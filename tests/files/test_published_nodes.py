"""Tables of nodes as they are published: rows of headings, panels, other numberings and sheets of a workbook."""

import openpyxl
import pytest

from knockon import InputError, read_network, spread
from tests.files.notices import allowing, expecting

BORDERS = "source,target\nAsh,Birch\nBirch,Cedar\n"
COUNTIES = "Ash,north,2010\nBirch,north,2011\nCedar,south,2012\n"
PANEL = (
    "county,year,law\nAsh,2010,2010\nBirch,2010,NA\nCedar,2010,2011\nAsh,2011,2010.0\nBirch,2011,\nCedar,2011,2011\n"
)
MATRIX = "0,1,0\n1,0,0\n0,0,0\n"
TIES = [("source", "target"), ("Ana", "Bea"), ("Bea", "Cruz"), ("Cruz", "Dan"), ("Dan", "Ana")]
PEOPLE = [("Who", "Class"), ("Ana", "8A"), ("Bea", "8A"), ("Cruz", "8B"), ("Dan", "8B"), ("Eva", "8B")]


def attributes(network):
    graph = spread(network, [network.nodes[0]]).to_networkx()
    return {
        node: {name: own[name] for name in own.keys() - {"round", "support", "needed"}}
        for node, own in graph.nodes(data=True)
    }


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


@pytest.mark.parametrize(
    "headings",
    [
        "NAME,REG,LAW\nCounty name,Region,Year of the law\n",
        "GEO,V1,LAW\nGeography,Area,When it was passed\n",
        "NAME,REG,LAW\nCounty name,north,Year of the law\n",
        "county,region,law\ntext,text,(year)\n",
        "county,region,law\n,,year\n",
        "Place,Place,Dates\ncounty,region,law\n",
        "Place,,Dates\ncounty,region,law\n",
        "Where it is,Which part,When it passed\ncounty,region,law\n",
        'Q1,Q2,law\nYour name,Your region,Year\n"{""Id"":1}","{""Id"":2}","{""Id"":3}"\n',
        "county,region,law\n#adm2+name,#adm1,#date\n",
    ],
)
def test_further_headings_are_no_nodes(command, saved, headings):
    done = command("exposure", saved(BORDERS), "--nodes", saved(headings + COUNTIES, "c.csv"), "--adopted", "law")
    assert [row[:2] for row in done.rows[1:]] == [["Ash", "2010"], ["Birch", "2011"], ["Cedar", "2012"]]


@allowing("as headings")
def test_a_column_goes_by_either_heading(saved):
    table = saved("NAME,REG,LAW\nCounty name,Region,Year of the law\n" + COUNTIES, "c.csv")
    cascade = spread(read_network(saved(BORDERS), nodes=table), ["Ash"])
    assert cascade.by_group("Region").to_dict() == cascade.by_group("REG").to_dict()


@pytest.mark.parametrize(
    "first", ["Yew,east,unknown", "Yew,,", "Isle of Yew (UK),east,2010", "Yew County,north,never", "Yew,east,not known"]
)
def test_a_first_node_without_edges_is_no_heading(saved, first):
    table = saved(f"county,region,law\n{first}\n{COUNTIES}", "c.csv")
    assert len(read_network(saved(BORDERS), nodes=table)) == 4


def test_a_panel_gives_its_constant_columns(command, saved):
    files = saved(BORDERS), "--nodes", saved(PANEL, "panel.csv")
    done = command("exposure", *files, "--adopted", "law")
    assert [row[:2] for row in done.rows[1:]] == [["Ash", "2010"], ["Birch", ""], ["Cedar", "2011"]]
    assert "read 3 nodes in 6 rows" in done.err
    with pytest.raises(InputError, match=r"line 5: node 'Ash' has more than one value of 'year', '2010' \(line 2\)"):
        command("exposure", *files, "--adopted", "year")


def test_a_slip_in_one_row_of_a_panel_is_told(saved):
    with expecting(["'Ash' and 'ASH' differ only"]):
        read_network(saved(BORDERS), nodes=saved(PANEL + "ASH,2012,2010\n", "panel.csv"))


def test_a_panel_exports_only_its_constant_columns(saved):
    with expecting(["left out the columns that differ between a node's rows: 'year'"]):
        assert attributes(read_network(saved(BORDERS), nodes=saved(PANEL, "panel.csv")))["Cedar"] == {"law": 2011}


@pytest.mark.parametrize(
    ("rows", "bands"),
    [
        ("3,c\n1,a\n2,b\n", {"1": "a", "2": "b", "3": "c"}),
        ("0,a\n1,b\n2,c\n", {"0": "a", "1": "b", "2": "c"}),
        ("0,a\n1,b\n2,c\n3,d\n", {"0": "a", "1": "b", "2": "c", "3": "d"}),
    ],
)
def test_a_bare_matrix_is_numbered_as_its_table(saved, rows, bands):
    with expecting([f"with nodes numbered from {min(bands)}"]):
        network = read_network(saved(MATRIX), nodes=saved("id,band\n" + rows, "bands.csv"))
    assert attributes(network) == {node: {"band": band} for node, band in bands.items()}


@pytest.mark.parametrize(
    ("network", "ids", "cause"),
    [
        (MATRIX, [1, 2, "other"], "count from 0 or from 1"),
        (MATRIX, [1, 2], "count from 0 or from 1"),
        (MATRIX, [1, 2, 3, 4], "count from 0 or from 1"),
        ("source,target\n0,1\n1,2\n", [1, 2, 3], "from 1 and the network from 0"),
        ("source,target\n0,1\n1,3\n", [1, 2, 3, 4, 5], "add a row for node 0"),
        ("*Vertices 3\n*Edges\n1 2\n", [0, 1, 2], "from 0 and the network from 1"),
        ("%%MatrixMarket matrix coordinate pattern symmetric\n4 4 1\n2 1\n", [0, 1, 3], "add a row for node 4"),
    ],
)
def test_a_table_that_is_off_by_one_is_refused(saved, network, ids, cause):
    with pytest.raises(InputError, match=cause):
        read_network(saved(network), nodes=saved("id,band\n" + "".join(f"{id},x\n" for id in ids), "bands.csv"))


@allowing("read sheet")
@pytest.mark.parametrize("order", [("Ties", "Notes", "People"), ("People", "Ties"), ("Notes", "Ties", "People")])
@pytest.mark.parametrize("is_named", [True, False])
def test_the_sheet_of_people_is_found(workbook, noticed, order, is_named):
    sheets = {"Ties": TIES, "People": PEOPLE, "Notes": [("Asked in May", None), ("by", "Ana"), ("sum", "#DIV/0!")]}
    book = workbook(**{name: sheets[name] for name in order})
    network, notices = noticed(read_network, book, nodes=book if is_named else None)
    assert attributes(network) == {name: {"Class": form} for name, form in PEOPLE[1:]}
    assert "took sheet 'People'" in notices
    assert "errors" not in notices


def test_a_wanted_column_chooses_between_sheets(command, workbook):
    book = workbook(Ties=TIES, People=PEOPLE, Clubs=[("Who", "Club"), *((name, "chess") for name, _ in PEOPLE[1:])])
    assert command("spread", book, "--nodes", book, "--top", 1, "--by-group", "Club").rows[1][0] == "chess"
    assert "so none was used" in command("spread", book, "--top", 1).err
    with pytest.raises(InputError, match="'People', 'Clubs' could each be"):
        command("spread", book, "--nodes", book, "--top", 1)


@allowing("read sheet")
@pytest.mark.parametrize(
    ("ties", "other"),
    [
        (TIES, [*TIES, ("Eva", "Ana")]),
        (TIES, PEOPLE[:3]),
        (TIES, [*PEOPLE, *((f"P{at}", "9A") for at in range(9))]),
        (TIES, [*PEOPLE, PEOPLE[1]]),
        (TIES, [(None, "Ana", "Bea", "Cruz"), ("Ana", 0, 1, 0), ("Bea", 1, 0, 0), ("Cruz", 0, 0, 0)]),
        ([TIES[0], (1, 2), (3, 4)], [("No.", "Question"), *((at, f"Why {at}?") for at in range(1, 6))]),
    ],
)
def test_other_sheets_are_not_taken_unasked(workbook, ties, other):
    assert list(attributes(read_network(workbook(Ties=ties, Other=other))).values()) == [{}] * 4
