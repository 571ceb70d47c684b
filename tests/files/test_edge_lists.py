"""The field's own tables: counts, contacts, surveys, empty cells, float ids and repeats."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from knockon import InputError, read_network
from knockon.files.io import source
from tests.files.made_up_tables import outcome
from tests.files.notices import allowing
from tests.inputs import arcs_of, both_ways


def lines(rows, delimiter=" "):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def pairs(text):
    return {tuple(pair.split("-")) for pair in text.split()}


def path_of(nodes):
    return [(node, node + 1) for node in range(1, nodes)]


@pytest.mark.parametrize(
    ("text", "nodes", "arcs"),
    [
        ("3 2\n1 2\n2 3\n", "1 2 3", "1-2 2-3"),
        ("6,3\n0,1\n1,2\n2,0\n", "0 1 2 3 4 5", "0-1 1-2 2-0"),
        ("4 4 3\n1 2\n2 3\n3 1\n", "1 2 3 4", "1-2 2-3 3-1"),
        ("4 9\n1 2 a b\n2 3 a b\n3 1 a b\n", "1 2 3 4", "1-2 2-3 3-1"),
        ("3 2\n1 2\n2 1\n1 3\n3 1\n", "1 2 3", "1-2 2-1 1-3 3-1"),
        ("3 2\na b\nb c\n", "a b c", "a-b b-c"),
        ("# a comment\n4 3\n\n4 3\n3 2\n2 1\n", "1 2 3 4", "4-3 3-2 2-1"),
    ],
)
def test_a_first_line_of_counts(saved, noticed, text, nodes, arcs):
    network, notices = noticed(read_network, saved(text), directed=True)
    assert (network.nodes.tolist(), set(arcs_of(network))) == (nodes.split(), pairs(arcs))
    assert "taken as the counts of nodes and edges; if it is an edge, pass header=False" in notices


@pytest.mark.parametrize(
    ("first", "rest", "nodes"),
    [((12, 13), path_of(13), 13), ((13, 12), [(100 * a, 100 * b) for a, b in path_of(13)], 13)],
    ids=["edges first", "scattered ids"],
)
@allowing("taken as the counts")
def test_counts_that_only_a_longer_file_shows(saved, first, rest, nodes):
    network = read_network(saved(lines([first, *rest])))
    assert (len(network), network.edge_count) == (nodes, len(rest))


@pytest.mark.parametrize(
    "rows",
    [
        [(3, 1), (1, 2), (2, 3)],
        [(5, 1), (1, 2)],
        [(2, 3), (1, 2), (1, 3)],
        [(3, 2), (2, 5), (5, 7)],
        [(900, 3), (1, 2), (2, 3), (3, 4)],
        [(50, 60), *path_of(50)],
        [(3, 2), ("a", 3), ("a", "b")],
    ],
    ids=lambda rows: str(rows[:2]),
)
@allowing("was taken as an edge")
def test_a_first_edge_that_is_not_counts(saved, rows):
    assert set(arcs_of(read_network(saved(lines(rows)), directed=True))) == {(str(a), str(b)) for a, b in rows}


def test_flags_settle_a_first_line(saved):
    path = saved("3 2\n1 2\n1 3\n")
    assert read_network(path, header=False).edge_count == 3
    assert read_network(saved("3 2\n3 2\n1 3\n"), header=True).edge_count == 2


def test_a_wrong_count_of_edges_is_reported(saved, noticed):
    complete = [(a, b) for a in range(1, 7) for b in range(1, a)]
    network, notices = noticed(read_network, saved(lines([(6, 15), *complete[:-2]])))
    assert (len(network), network.edge_count) == (6, 13)
    assert "announces 15 edges, but the file holds 13" in notices


@pytest.mark.parametrize(
    "text",
    [
        "20 11 12\n40 12 13\n40 11 12\n100 13 14\n",
        "20\t11\t12\t3B\t3B\n40\t12\t13\t3B\t1A\n60\t13\t14\t1A\t1A\n"
        "80\t11\t12\t3B\t3B\n100\t13\t14\t1A\t1A\n120\t12\t13\t3B\t1A\n",
        "1500000003 11 12\n1500000001 12 13\n1500000004 13 14\n",
        "1500000020.0,11,12\n1500000040.0,12,13\n1500000060.0,13,14\n",
        "2020-01-05 10:00,11,12\n2020-01-02 09:00,12,13\n2020-01-02 09:00,13,14\n",
        "2020-01-05 10:00:00 11 12\n2020-01-05 10:00:20 12 13\n2020-01-05 10:00:20 13 14\n",
        "1 500 000 020\t11\t12\n1 500 000 040\t12\t13\n1 500 000 060\t13\t14\n",
        "time,person,person\n1,11,12\n2,12,13\n3,13,14\n",
        ",Timestamp,a,b\n0,1,11,12\n1,2,12,13\n2,3,13,14\n",
        "11 12 1500000020\n12 13 1500000021\n13 14 1500000027\n",
    ],
)
def test_times_are_not_people(saved, noticed, text):
    network, notices = noticed(read_network, saved(text))
    assert arcs_of(network) == both_ways(pairs("11-12 12-13 13-14"))
    assert "times, which are not used" in notices


@allowing("seems to hold times", "edges join column", "merged")
def test_times_that_count_in_ones_are_known_by_the_people(saved):
    rng = random.Random(1)
    for people in (list("abcde"), range(1001, 1040)):
        contacts = [tuple(map(str, rng.sample(people, 2))) for _ in range(100)]
        network = read_network(saved(lines((time, *pair) for time, pair in enumerate(contacts))))
        assert arcs_of(network) == both_ways(contacts)


@pytest.mark.parametrize("hubs", [[0], [1001, 1002], [1000, 1003, 1010]])
def test_hubs_at_the_top_of_a_weighted_list_are_not_times(saved, hubs):
    rng = random.Random(1)
    targets = range(1, 1 + 330 // len(hubs))
    rows = [(hub, target, 1 + (target + rng.randrange(98)) % 100) for hub in hubs for target in targets]
    arcs = {(str(source), str(target)): weight for source, target, weight in rows}
    assert arcs_of(read_network(saved(lines(rows)), directed=True, weight=True)) == arcs


@allowing("seems to hold times", "edges join column", "merged")
def test_a_crowded_first_time_is_not_a_hub(saved):
    rng = random.Random(1)
    contacts = [(row // 400, *map(str, rng.sample(range(10, 200), 2))) for row in range(800)]
    assert arcs_of(read_network(saved(lines(contacts)))) == both_ways(row[1:] for row in contacts)


@pytest.mark.parametrize(
    "rows",
    [
        [(10, 20, 1), (20, 30, 2), (30, 40, 20)],
        [(1000, 1008, 2004), (1030, 1008, 2012), (1066, 1000, 2009)],
        [(1500000001, 1500000002, 3), (1500000002, 1500000003, 1)],
        [("2020-01-01", "tea", 3), ("2020-01-02", "milk", 1)],
    ],
)
def test_a_weighted_list_is_not_one_of_contacts(saved, rows):
    arcs = {(str(first), str(second)): weight for first, second, weight in rows}
    assert arcs_of(read_network(saved(lines(rows)), directed=True, weight=3)) == arcs


@pytest.mark.parametrize(
    "text",
    [
        "pupil,friend1,friend2\na,b,c\nb,,a\nc,,\nd,,\n",
        "Name;Friend 1;Friend 2;Friend 3\na;b;c\nb;a\nc\nd\n",
        "id,class,name,nominee_1,nominee_2\n1,x,a,b,c\n2,x,b,a,\n3,y,c,,\n4,y,d,,\n",
        "friend2,friend1,pupil\nc,b,a\n,a,b\n,,c\n,,d\n",
        "Who,Whom,\npupil,friend1,friend2\na,b,c\nb,a,\nc,,\nd,,\n",
        "wer,Wahl1,Wahl2,Wahl3\na,b,c,\nb,a,,\nc,,,\nd,,,\n",
        "timestamp,pupil,friend,friend\n9,a,b,c\n8,b,a,\n7,c,,\n6,d,,\n",
    ],
)
@allowing("edges join column", "makes no edge", "seems to hold times", "above the table")
def test_surveys(saved, text):
    network = read_network(saved(text), directed=True)
    assert (network.nodes.tolist(), set(arcs_of(network))) == (list("abcd"), pairs("a-b a-c b-a"))


@pytest.mark.parametrize(
    "text",
    [
        "friend1,friend2\n1,2\n2,3\n",
        "friend1,friend2,meetings\n1,2,3\n2,3,1\n",
        "x,y,friend_w1,friend_w2\n1,2,1,0\n2,3,0,1\n",
        "student,mentor,advice1,advice2,year\n1,2,4,5,4\n2,3,5,6,5\n",
        "source,target,friend1,friend2\n1,2,3,1\n2,3,1,2\n",
        "week,ego,alter\n1,1,2\n1,2,3\n",
        "from_country,partner,2019,2020\n1,2,7,8\n2,3,7,8\n",
    ],
)
@allowing("edges join column", "was taken as the header")
def test_edge_lists_with_numbered_columns(saved, text):
    assert outcome(saved(text), set(map(frozenset, pairs("1-2 2-3")))) in ("read", "offered")


@allowing("edges join column")
def test_two_numbered_columns_are_the_ends_unless_the_user_says_otherwise(saved):
    path = saved("game,player1,player2\n1,a,b\n")
    assert set(arcs_of(read_network(path, directed=True))) == pairs("a-b")
    assert set(arcs_of(read_network(path, directed=True, target=["player1", "player2"]))) == pairs("1-a 1-b")
    assert set(arcs_of(read_network(path, directed=True, source="player1", target="player2"))) == pairs("a-b")


@allowing("edges join column", "makes no edge")
def test_a_row_gives_its_weight_to_each_nomination_and_needs_none_without_any(saved):
    path = saved("id,friend1,friend2,weight\na,b,c,0.5\nb,,,\nc,,a,2\n")
    arcs = {("b", "a"): 0.5, ("c", "a"): 0.5, ("a", "c"): 2}
    assert arcs_of(read_network(path, directed=True, reverse=True, weight=True)) == arcs


def test_reverse_needs_a_direction(saved):
    with pytest.raises(InputError, match="directed=True"):
        read_network(saved("a,b\n"), reverse=True)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(10))
@allowing("self-loop", "merged")
def test_repeats_add_up_exactly(saved, seed, weighted, directed):
    rng = random.Random(seed)
    rows = [(*rng.choices("abcd", k=2), rng.choice(["0.1", "0.2", "3", "1e-7", "0", "1200"])) for _ in range(25)]
    sums = Counter()
    for first, second, weight in rows:
        for arc in {(first, second), (first, second) if directed else (second, first)} if first != second else ():
            sums[arc] += Fraction(weight) if weighted else 1
    assert arcs_of(read_network(saved(lines(rows)), directed=directed, weight=weighted, repeats="sum")) == dict(sums)


def test_blank_and_missing_ends_are_counted(saved, noticed):
    path = saved("source,target\n1,2\n3,\n,4\n5,-9\n6,-9.0\n")
    network, notices = noticed(read_network, path, missing=-9)
    assert (network.nodes.tolist(), network.edge_count) == (list("123456"), 1)
    assert "4 cells name nobody, the first on line 3" in notices


@allowing("makes no edge")
def test_a_file_in_which_everyone_is_missing(saved):
    with pytest.raises(InputError, match="no edges and no nodes"):
        read_network(saved("1 1\n"), missing=1)


@pytest.mark.parametrize("note", ["Total", "Source: the 2020 census", "c;d", "these data were collected by hand"])
def test_a_note_below_the_table_is_not_a_lone_node(saved, note):
    with pytest.raises(InputError, match="does not look like the other nodes") as caught:
        read_network(saved(f"source,target\na,b\nb,c\nc,a\n{note}\n"))
    assert caught.value.line == 5


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ("a,b\n1,2.0\n2,3.0\n", "1 2 3"),
        ("a,b\n1.0,2.0\n2.0,\n", "1 2"),
        ("a;b\n1;2,0\n2;3,0\n3;\n", "1 2 3"),
        ("a,b\n1,2.0\n2.0,3\n", "1 2 3"),
        ("a,b\n1,2.0\n2,nan\n", "1 2"),
        ("a,b\n100000,1e+05\n1,100000\n", "1 100000"),
        ("a,b\n1.0,2.0\n2.0,3.0\n", "1.0 2.0 3.0"),
        ("a,b\n1.0,1.1\n2.0,1.0\n", "1.0 1.1 2.0"),
        ("from,to\n7,7.0\nx,y\n", "7 7.0 x y"),
        ("from,to\nNan,nan\n", "Nan"),
    ],
)
@allowing("saved as floats", "was taken as the header", "makes no edge", "self-loop", "for nobody", "kept apart")
def test_ids_saved_as_floats(saved, text, nodes):
    assert read_network(saved(text)).nodes.tolist() == nodes.split()


@allowing("saved as floats")
def test_float_ids_that_begin_late_in_a_large_file(saved, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", 1 << 16)
    rows = [(first, second if first < 90_000 else f"{second}.0") for first, second in path_of(120_000)]
    network = read_network(saved(lines(rows, ",")))
    assert (len(network), network.edge_count) == (120_000, 119_999)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("a,b\n1300123456789010000,1\n1300123456789020000,1\n", "lost digits"),
        ("a;b\n1,30012E+18;1\n", "lost digits"),
        ("id,friend1,friend2\n1,2,3\n2,1,0\n3,0,0\n", "took '0' for nobody"),
        ("a,b\n1,2\n2,3\n3,#REF!\n", "most nodes are numbers, but not '#REF!'"),
        ('from,to\na,"b, c"\nb,c\n', "were split at ','"),
        ("boss,manager\nx,y\n", "taken as the header; if it is not, pass header=False"),
        ("a,b,c\nb,d,e\n", "column '3' was not used"),
    ],
)
def test_notices(saved, noticed, text, notice):
    assert notice in noticed(read_network, saved(text))[1]


@pytest.mark.parametrize(
    "text", ["source,target\na,b\n", "1 2\n2 3\n", "person,friend\na,b\n", "1300123456789012345 1\n"]
)
def test_a_plain_file_gets_no_notice(saved, noticed, text):
    assert noticed(read_network, saved(text))[1] == ""


@pytest.mark.parametrize(
    ("text", "arcs"),
    [
        ('"from" "to"\n"7" "a b" "say \\"hi\\""\n"3" "c" "a b"\n', {("a b", 'say "hi"'), ("c", "a b")}),
        ('"from" "to"\n"x" 1 2\n"y" 2 3\n', pairs("1-2 2-3")),
        ("from to weight\n2 a b 1\n3 b c 2\n1 c d 3\n", pairs("a-b b-c c-d")),
        ("wer wen\n1 a b\n2 b c\n", pairs("a-b b-c")),
    ],
)
@allowing("one cell short", "seems to hold times", "was not used", "edges join column", "was taken as the header")
def test_row_names_from_r(saved, text, arcs):
    assert set(arcs_of(read_network(saved(text), directed=True))) == arcs


@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        ("a,b\nb,c\n", [], "3 nodes and 2 undirected edges, between column 1 and column 2"),
        ("to,from\na,b\n", ["--directed"], "2 nodes and 1 directed edge, from column 'from' to column 'to'"),
        ("a,b\n", ["--directed", "--reverse"], "2 nodes and 1 directed edge, from column 2 to column 1"),
        ("*Vertices 3\n*Arcs\n1 2\n", ["--repeats", "sum"], "3 nodes and 1 weighted directed edge, as Pajek"),
        (",a,b\na,0,1\nb,1,0\n", [], "2 nodes and 1 undirected edge, as an adjacency table"),
    ],
)
def test_the_command_says_what_it_read(command, saved, text, flags, said):
    saved(text, "file")
    assert f"file: read {said}" in command("spread", "file", "--top", 1, *flags).err.splitlines()


@pytest.mark.parametrize("delimiter", [",", " ", "\t"])
@pytest.mark.parametrize("odd", ["007", "1234567890", "-1", "1a", "0"])
@allowing("most nodes are numbers")
def test_blocks_of_integers_keep_what_is_no_plain_integer(saved, monkeypatch, delimiter, odd):
    monkeypatch.setattr(source, "BLOCK", 256)
    rows = [(str(first), str(second), first % 7) for first, second in path_of(900)]
    rows[700] = odd, "999999999", 5
    arcs = {(first, second): weight for first, second, weight in rows}
    assert arcs_of(read_network(saved(lines(rows, delimiter)), directed=True, weight=3, missing="")) == arcs


@pytest.mark.parametrize("empty", ["\n", ",\n", " \n"])
@allowing("most nodes are numbers")
def test_many_empty_rows_keep_the_line_numbers(saved, monkeypatch, empty):
    monkeypatch.setattr(source, "BLOCK", 1 << 12)
    rows = "".join(f"{first},{second},1\n{empty}" for first, second in path_of(2000))
    text = "\n" * 9000 + "source,target,weight\n" + empty * 9000 + rows + "a,b,x\n"
    with pytest.raises(InputError, match="'x' is not a number") as caught:
        read_network(saved(text), weight=True)
    assert caught.value.line == text.count("\n")
