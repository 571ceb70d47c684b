"""Guesses that are checked against the network they make, conditions on rows, and files that are no tables."""

import io
import random
from itertools import combinations, permutations, product

import openpyxl
import pytest

from knockon import InputError, read_network
from tests.files.made_up_tables import outcome
from tests.files.notices import allowing, allowing_any, expecting
from tests.inputs import arcs_of, both_ways

NUMBERS = [str(number) for number in range(1, 26)]
NAMES = [first + second for first, second in product("ABCDE", "vwxyz")]
either_kind = pytest.mark.parametrize("people", [NUMBERS, NAMES], ids=["numbers", "names"])


def table(header, rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [*([header.split()] if header else []), *rows])


def ties_among(people):
    rng = random.Random(2)
    return [tuple(rng.sample(people, 2)) for _ in range(80)]


def named_by(person, people, count):
    return random.Random(person).sample([other for other in people if other != person], count)


@either_kind
@pytest.mark.parametrize(
    ("header", "before"),
    [
        ("room day", lambda row: (14, "mon")),
        ("room shift", lambda row: ("PQ"[row // 40], 7 + row % 3)),
        ("start_time end_time", lambda row: (row / 2, row / 2)),
        ("onset terminus", lambda row: (20 * row, 20 * row + 40)),
        ("edge", lambda row: (1000 + row,)),
    ],
)
@allowing_any
def test_ends_after_columns_that_make_no_network(saved, people, header, before):
    ties = ties_among(people)
    path = saved(table(f"{header} giver taker", [(*before(row), *tie) for row, tie in enumerate(ties)]))
    assert set(arcs_of(read_network(path, directed=True, header=True))) == set(ties)


@either_kind
@pytest.mark.parametrize(
    ("header", "row_of"),
    [
        ("giver kind taker", lambda row, one, other: (one, ["likes", "hates"][row % 2], other)),
        ("giver tag taker label", lambda row, one, other: (one, f"x{one}", other, f"x{other}")),
        ("school class giver taker", lambda row, one, other: (1 + row // 40, 1 + row // 20, one, other)),
    ],
)
@allowing_any
def test_other_columns_between_or_before_the_ends(saved, people, header, row_of):
    ties = ties_among(people)
    path = saved(table(header, [row_of(row, *tie) for row, tie in enumerate(ties)]))
    assert set(arcs_of(read_network(path, directed=True, header=True))) == set(ties)


@either_kind
@allowing("edges join column")
def test_an_attribute_before_the_nominations(saved, people):
    rows = [(person, 8 + row % 9, *named_by(person, people, 2)) for row, person in enumerate(people)]
    network = read_network(saved(table("kid age pal1 pal2", rows)), directed=True)
    assert set(arcs_of(network)) == {(person, other) for person, _, *named in rows for other in named}


@pytest.mark.parametrize("seed", range(40))
def test_a_two_mode_list_whose_scores_look_like_its_items_is_read_or_asked_about(saved, seed):
    rng = random.Random(seed)
    pairs = sorted({(1000 + rng.randrange(60), rng.randint(1, 50)) for _ in range(100)})
    rows = [(*pair, rng.randint(1, 50)) for pair in pairs]
    edges = {frozenset(map(str, pair)) for pair in pairs}
    assert outcome(saved(table("", rows)), edges) in ("read", "offered")


def test_ends_that_make_no_edge_with_none_better(saved):
    with pytest.raises(InputError, match="not clear which columns"):
        read_network(saved(table("", [(row, row, 5, 0.5) for row in (7, 8, 9)])), weight=False, header=False)


@either_kind
@pytest.mark.parametrize("attributes", ["", "sex"])
@pytest.mark.parametrize("marks", [("0", "1"), ("", "x"), ("0", "0", "0", "0", "2", "3")])
def test_two_mode_tables_are_refused(saved, people, attributes, marks):
    rng = random.Random(1)
    rows = [(person, *rng.choices("MF", k=bool(attributes)), *rng.choices(marks, k=4)) for person in people]
    with pytest.raises(InputError, match="two-mode table"):
        read_network(saved(table(f"id {attributes} Chess Go Art Law", rows)), header=True)


@either_kind
@pytest.mark.parametrize("spelt", [";".join, " ".join, "|".join, lambda names: f'"{names}"'])
@allowing("name several nodes")
def test_several_names_in_a_cell(saved, people, spelt):
    named = {person: named_by(person, people, 1 + row % 3) for row, person in enumerate(people)}
    path = saved(table("source target", [(person, spelt(names)) for person, names in named.items()]))
    assert set(arcs_of(read_network(path, directed=True))) == {(one, other) for one in named for other in named[one]}


@pytest.mark.parametrize("pairs", [combinations, permutations])
@pytest.mark.parametrize(("no", "yes", "condition"), [(0, 1, "tie>0"), ("FALSE", "TRUE", "tie!=FALSE")])
def test_every_pair_of_two_classes(saved, pairs, no, yes, condition):
    listed = [*pairs(NAMES[:10], 2), *pairs(NAMES[10:], 2)]
    ties = listed[::4]
    path = saved(table("from to tie", [(*pair, yes if pair in ties else no) for pair in listed]))
    with pytest.raises(InputError, match=f"where='{condition}'"):
        read_network(path)
    network = read_network(path, where=condition, directed=True)
    assert (len(network), set(arcs_of(network))) == (25, set(ties))
    assert read_network(path, format="edges", directed=True).edge_count == len(listed)


@pytest.mark.parametrize(
    ("text", "where", "arcs"),
    [
        ("layer,giver,taker,w\nx,a,b,2\ny,b,c,NA\nx,c,d,3\n", {"layer": "x"}, {("a", "b"): 2, ("c", "d"): 3}),
        ("from,to,w\na,b,2\nb,c,3\nc,d,4\n", ["from!=a", "w<4"], {("b", "c"): 3}),
        ("4 3\n1 2 5\n2 3 0\n3 4 1\n", "3>0", {("1", "2"): 5, ("3", "4"): 1}),
        ("% asym signed\n1 2 1\n2 3 -1\n3 4 1\n", "3>0", {("1", "2"): 1, ("3", "4"): 1}),
    ],
)
@allowing("edges join column", "the counts")
def test_conditions_choose_the_edges_and_keep_the_nodes(saved, text, where, arcs):
    network = read_network(saved(text), directed=True, weight=True, where=where)
    assert (len(network), arcs_of(network)) == (4, arcs)


@pytest.mark.parametrize(
    ("text", "where", "cause"),
    [
        ("a,b,1\nb,c,1\nc,a,1\n", "1!=a", "pass source=1, target=2"),
        (",a,b\na,0,1\nb,1,0\n", "a=1", "`where` does not apply"),
        ("*Vertices 2\n*Edges\n1 2\n", "3>0", "`where` does not apply"),
        ("from,to,wave\n", "wave>0", "no row left"),
        ("from,to,wave\na,b,1\n", "wave=2", "no row left has wave=2"),
    ],
)
def test_conditions_that_do_not_fit(saved, text, where, cause):
    with pytest.raises(InputError, match=cause):
        read_network(saved(text), where=where)


@pytest.mark.parametrize(("flags", "is_told"), [("--seeds a", False), ("--top 1", True)])
def test_edges_of_no_weight_are_mentioned_only_where_they_count(command, saved, flags, is_told):
    path = saved("from,to,w\na,b,1\nc,a,0\nc,b,0\n")
    assert ("--where" in command("spread", path, "--directed", "--weight", "w", *flags.split()).err) == is_told


NODES = [["id", "group"], ["a", "x"], ["b", "x"], ["c", "y"]]
PATH = [["a", "b"], ["b", "c"]]
TITLED = [
    [None, None, "Looks", None],
    ["person", "partner", "colour", "line"],
    *([*row, "red", "thin"] for row in PATH),
]


@pytest.mark.parametrize(
    "sheets",
    [
        {"nodes": NODES, "ties": [["From", "To"], *PATH]},
        {"notes": [["Made in spring"]], "nodes": NODES, "ties": PATH},
        {"nodes": [row[::-1] for row in NODES], "ties": [["From", "To"], *PATH]},
        {"empty": [], "ties": PATH},
        {"hidden": [["from", "to"], ["x", "y"]], "ties": PATH},
        {"ties": PATH, "older": [["from", "to"], ["x", "y"]]},
        {"ties": TITLED, "nodes": NODES},
    ],
    ids=" ".join,
)
@allowing("read sheet 'ties'", "above the table", "edges join column", "taken as data")
def test_the_sheet_with_the_edges(saved, sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(stream)
    header = True if TITLED in sheets.values() else None
    assert arcs_of(read_network(saved(stream.getvalue()), header=header)) == both_ways(map(tuple, PATH))


def test_dimacs_arcs_have_a_direction_and_weights(saved):
    network = read_network(saved("c roads\np sp 4 2\nn 1 s\na 1 2 5\nc more\na 3 2 7\n"), weight=True)
    assert (len(network), arcs_of(network)) == (4, {("1", "2"): 5, ("3", "2"): 7})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p hs 3 1\n1 2\n", "no graph"),
        ("p edge 3 1\ne 1 4\n", "numbered from 1 to 3"),
        ("p edge 3 1\ne 1\n", "two node numbers"),
        ('# saved today\n{"a":1,"b":2}', "JSON"),
        ('// saved today\n[\n{"a":1,"b":2}]\n', "JSON"),
        ("[1,2]\n[2,3]\n", "JSON Lines"),
        ('# saved today\n<net>\n<tie a="1" b="2"/></net>', "XML"),
    ],
)
def test_refusals(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_network(saved(text))


@pytest.mark.parametrize("text", ["<a> <b>\n<b> <c>\n", "[a],[b]\n[b],[c]\n"])
def test_labels_in_brackets_are_no_markup(saved, text):
    assert read_network(saved(text)).edge_count == 2


@pytest.mark.parametrize(
    ("text", "notices"),
    [("4 4 2\n1 2\n2 3\n", ["taken as the counts"]), ("from,to,post_id\n1,2,1500000001\n2,3,1500000002\n", [])],
)
def test_no_needless_notice(saved, text, notices):
    with expecting(notices):
        assert read_network(saved(text)).edge_count == 2
