"""Tables of nodes on the way in, and networks with a result on the way out."""

from xml.etree import ElementTree

import networkx as nx
import pytest

from knockon import InputError, Notice, choose_seeds, read_network, spread
from tests.conftest import ROOT

NUMBERS = "source,target\n11,12\n12,13\n13,14\n"
FRIENDS, PEOPLE = ROOT / "examples/friends.csv", ROOT / "examples/people.csv"


@pytest.mark.parametrize(
    "text",
    [
        "node,fee\n11,9\n12,9\n13,1.5\n14,9\n",
        "age,hh,fee\n11,11,9\n11,12,9\n40,13,1.5\n12,14,9\n",
        "Households\n\nhh;fee\n14;9\n13;1,5\n12;9\n11;9\n",
        ",hh,fee\n0,11.0,9\n1,12.0,9\n2,13.0,1.5\n3,14.0,9\n",
        "id,friend,fee\n11,12,9\n12,13,9\n13,14,1.5\n14,11,9\n",
        '[{"hh": 11, "fee": 9}, {"hh": 12, "fee": 9}, {"hh": 13, "fee": 1.5}, {"hh": 14, "fee": 9}]',
    ],
)
def test_the_column_of_nodes_is_found(command, saved, text):
    result = command("choose-seeds", saved(NUMBERS), "--nodes", saved(text, "people"), "--cost", "fee", "--budget", 2)
    assert result.rows == [["node"], ["13"]]
    assert "The choice costs 1.5." in result.err


def test_a_header_of_unknown_words_is_no_person(saved):
    people = saved("quien,barrio\nAna,centro\nBea,sur\n", "people")
    assert read_network(saved("source,target\nAna,Bea\n"), nodes=people).nodes.tolist() == ["Ana", "Bea"]


def test_people_without_edges_stay_and_both_sides_are_counted(saved):
    people = saved("node\n11\n99\n98\n12\n13\n", "people")
    with pytest.warns(Notice) as notices:
        network = read_network(saved(NUMBERS), nodes=people)
    assert [str(notice.message).split(": ")[1] for notice in notices] == [
        "1 node of the network has no row here, such as '14'; among the rows without edges is '99'",
    ]
    assert spread(network, ["11", "98"]).to_dict()["round"] == [0, 1, 2, 3, None, 0]
    assert len(choose_seeds(network).seeds) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("node,fee\n11,1\n12,1\n11,2\n", "line 4: node '11' has a second row"),
        ("me,you\n11,12\n12,13\n13,14\n14,11\n", "'me', 'you' could each hold the network's labels; name"),
        ("who,fee\nAna,1\nBea,2\n", "no column holds the network's labels"),
        ("node,fee\nAna,1\n", "none of these nodes is in the network"),
        ("node,fee\n11,1\n12,-1\n13,1\n14,1\n", "line 3: in --cost, the value '-1' of node '12' is negative"),
        ("node,fee\n11,1\n12,\n13,1\n14,1\n", "1 node has no --cost, such as '12'"),
    ],
)
def test_refusals(command, saved, text, cause):
    with pytest.raises(InputError, match=cause):
        command("choose-seeds", saved(NUMBERS), "--nodes", saved(text, "people"), "--cost", "fee", "--budget", 2)


def test_a_flag_names_the_column(saved):
    people = saved("me,you\n11,12\n12,13\n13,14\n14,11\n", "people")
    network = read_network(saved(NUMBERS), nodes=people, node_column="you")
    assert choose_seeds(network, 11, cost="me").seeds.tolist() == ["12"]


def test_the_table_is_not_written_over(command, saved):
    people = saved("node\n11\n", "people.csv")
    with pytest.raises(InputError, match="would be lost"):
        command("spread", saved(NUMBERS), "--nodes", people, "--top", 1, "-o", people)


@pytest.mark.parametrize(("extension", "read"), [("gexf", nx.read_gexf), ("graphml", nx.read_graphml)])
@pytest.mark.filterwarnings("ignore:.*times are not used:knockon.Notice")
def test_a_cascade_goes_to_gephi_and_comes_back(command, saved, extension, read):
    network = saved("source,target,w\n<a>,b & c,0.5\nb & c,é,2\nx,é,9\n")
    command("spread", network, "--directed", "--weight", "w", "--seeds", "<a>", "-o", f"out.{extension}")
    graph = read(f"out.{extension}")
    assert dict(graph.nodes(data="round")) == {"<a>": 0, "b & c": 1, "é": None, "x": None}
    assert set(graph.edges(data="weight")) == {("<a>", "b & c", 0.5), ("b & c", "é", 2), ("x", "é", 9)}
    assert dict(graph.nodes(data="start"))["b & c"] == (1 if extension == "gexf" else None)
    assert repr(read_network(f"out.{extension}", weight=True)) == "<Network: 4 nodes, 3 weighted directed edges>"


@pytest.mark.parametrize(
    ("arguments", "attribute"),
    [
        (["simulate", "--top", 1], "probability"),
        (["choose-seeds", "--budget", 1, "--model", "linear"], "chosen"),
        (["choose-blockers", "--top", 2, "--budget", 1], "chosen"),
        (["exposure", "--nodes", PEOPLE, "--adopted", "joined"], "exposure"),
    ],
)
@pytest.mark.parametrize(("extension", "read"), [("gexf", nx.read_gexf), ("graphml", nx.read_graphml)])
def test_every_result_on_a_network_can_be_written(command, arguments, attribute, extension, read):
    command(*arguments, FRIENDS, "-o", f"out.{extension}")
    graph = read(f"out.{extension}")
    assert (len(nx.get_node_attributes(graph, attribute)), graph.size()) == (9, 14)


@pytest.mark.parametrize(
    ("time_format", "first", "second", "never"),
    [
        ("double", "3", "5", "7.0"),
        ("double", "0.5", "0.75", "1.0"),
        ("double", "3", "3", "4"),
        ("date", "2024-01-30", "2024-01-31", "2024-02-01"),
        ("date", "2024-01-30", "9999-12-31", "9999-12-31"),
        ("dateTime", "2024-01-31T09:00:00", "2024-01-31T09:30:00", "2024-01-31T10:00:00"),
    ],
)
def test_the_timeline_of_gexf(command, saved, time_format, first, second, never):
    people = saved(f"node,when\na,{first}\nb,{second}\nc,\n", "people.csv")
    command("exposure", saved("a b\nb c\n"), "--nodes", people, "--adopted", "when", "--never", "", "-o", "out.gexf")
    graph = ElementTree.parse("out.gexf").find("{*}graph")
    assert graph.attrib == {"defaultedgetype": "undirected", "mode": "dynamic", "timeformat": time_format}
    assert [node.get("start") for node in graph.find("{*}nodes")] == [first, second, never]


def test_a_table_that_a_graph_cannot_hold_is_printed(command):
    assert command("spread", FRIENDS, "--top", 1, "--by-round", "-o", "out.gexf").rows[0] == ["round", "new", "total"]


def test_a_column_that_a_command_uses_shows_where_the_header_is(command, saved):
    people = saved("Exported,today\nwho,joined\na,1\nb,2\n", "people.csv")
    done = command("exposure", saved("a b\n"), "--nodes", people, "--adopted", "joined")
    assert [row[:2] for row in done.rows[1:]] == [["a", "1"], ["b", "2"]]
    read = [line.partition(": ")[2] for line in done.err.splitlines() if ": read " in line]
    assert read == [
        "read 2 nodes and 1 undirected edge, between column 1 and column 2",
        "read 2 nodes, from column 'who'",
    ]
