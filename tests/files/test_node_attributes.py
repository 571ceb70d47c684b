"""Columns about the nodes: inside graph files, as rules and seeds, and on the way out."""

import inspect
import json
import pickle
from xml.etree import ElementTree

import igraph
import networkx as nx
import pytest

import knockon
from knockon import InputError
from tests.files.notices import expecting

LINKS = {"edges": "links"} if "edges" in inspect.signature(nx.node_link_data).parameters else {}  # new in NetworkX 3.4
WRITERS = {
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "gml": nx.write_gml,
    "json": lambda graph, path: path.write_text(json.dumps(nx.node_link_data(graph, **LINKS))),
}
PEOPLE = {
    "Ana": {"fee": 1.125, "need": 1, "first": True, "code": "007", "zip": "12"},
    "Bea": {"fee": 9.0, "need": 1, "first": False, "code": "8", "zip": "13"},
    "Cruz": {"fee": 9.5, "need": 2, "first": False},
}
PATH = "source,target\nAna,Bea\nBea,Cruz\n"
GRAPHML = """<graphml><key id="k" for="{owner}" attr.name="need" attr.type="int"><default>2</default></key>
<graph edgedefault="undirected"><node id="a"/>
<node id="b"><data key="k">{value}</data></node><node id="c"/>
<edge source="a" target="b"/><edge source="b" target="c"/></graph></graphml>"""
GEXF = """<gexf><graph><attributes class="edge"><attribute id="0" title="other"/></attributes>
<attributes class="node"><attribute id="0" title="need" type="integer"><default>2</default></attribute></attributes>
<nodes><node id="a"/><node id="b"><attvalues>{values}</attvalues></node><node id="c"/></nodes>
<edges><edge source="a" target="b"/><edge source="b" target="c"/></edges></graph></gexf>"""


def people():
    graph = nx.Graph([("Ana", "Bea"), ("Bea", "Cruz")])
    nx.set_node_attributes(graph, PEOPLE)
    return graph


def typed(attributes):
    return {name: (value, type(value)) for name, value in attributes.items()}


@pytest.fixture(params=WRITERS)
def graph_file(request, tmp_path):
    path = tmp_path / f"people.{request.param}"
    WRITERS[request.param](people(), path)
    return path


@pytest.fixture
def with_table(saved):
    return lambda table: knockon.read_network(saved(PATH), nodes=saved(table, "nodes.csv"))


def test_attributes_serve_as_columns_after_the_file_is_gone(graph_file):
    network = knockon.read_network(graph_file)
    graph_file.unlink()
    network = pickle.loads(pickle.dumps(network))
    assert knockon.spread(network, seeds_column="first", count="need").rounds.tolist() == [0, 1, -1]
    assert knockon.choose_seeds(network, 2, cost="fee").cost == 1.125


def test_attributes_keep_their_types(graph_file):
    nodes = knockon.spread(knockon.read_network(graph_file), ["Ana"]).to_networkx().nodes
    first = 1 if graph_file.suffix == ".gml" else True  # GML has no truth values
    assert typed(nodes["Ana"]) == typed(PEOPLE["Ana"] | {"first": first, "round": 0, "support": 0, "needed": 1})
    assert "code" not in nodes["Cruz"]


def test_a_table_overrules_attributes_and_an_unknown_name_lists_both(graph_file, saved):
    network = knockon.read_network(graph_file, nodes=saved("node,Need\nCruz,1\nBea,1\nAna,1\n"))
    cascade = knockon.spread(network, seeds_column="first", count="need")
    assert cascade.rounds.tolist() == [0, 1, 2]
    assert {"Need", "need", "fee"} & cascade.to_networkx().nodes["Cruz"].keys() == {"Need", "fee"}
    with pytest.raises(InputError, match=r"no column 'price'; the columns are 'node', 'Need', .*'fee'"):
        knockon.choose_seeds(network, 1, cost="price")


@pytest.mark.parametrize(
    "text",
    [
        GRAPHML.format(owner="node", value=" 1 "),
        GRAPHML.format(owner="all", value=1),
        GEXF.format(values='<attvalue for="0" value="1"/>'),
    ],
)
def test_a_default_stands_for_a_missing_value(saved, text):
    assert knockon.spread(knockon.read_network(saved(text)), ["a"], count="need").needed.tolist() == [2, 1, 2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GRAPHML.format(owner="node", value="many"), "line 3: .*'many' of node 'b'"),
        (GEXF.format(values='<attvalue for="0" value="1" end="3"/><attvalue for="0" value="2"/>'), "'1; 2' of node"),
        ('graph [ node [ id 1 label "a" need 1 need 2 ] ]', "'1; 2' of node 'a'"),
    ],
)
def test_a_bad_value_matters_only_when_it_is_used(saved, text, message):
    network = knockon.read_network(saved(text))
    with pytest.raises(InputError, match=message):
        knockon.spread(network, ["a"], count="need")


@pytest.mark.parametrize("name", ["share", "need (%)", "need (2020)"])
def test_blank_cells_and_decimal_commas_in_a_column_of_thresholds(with_table, name):
    network = with_table(f"node;{name}\nAna;\nBea;{'75' if '%' in name else '0,75'}\nCruz;0,5\n")
    with expecting(["1 node without a value of their own"]):
        assert knockon.spread(network, ["Ana"], threshold=name).needed.tolist() == [1, 2, 1]


def test_own_values_by_name_leave_the_rule_for_the_others(with_table):
    network = with_table("node,own\nAna,\nBea,1\nCruz,\n")
    assert knockon.spread(network, ["Ana"], thresholds="own", count=3).needed.tolist() == [3, 1, 3]
    assert knockon.spread(network, ["Ana"], thresholds="own", threshold=0).needed.tolist() == [1, 2, 1]


def test_a_number_or_a_label_never_names_a_column():
    network = people()
    nx.set_node_attributes(network, {node: {"1e0": 5, "Ana": node == "Cruz"} for node in network})
    assert knockon.spread(network, "Ana", count="1e0").rounds.tolist() == [0, 1, 2]


def test_seeds_come_one_way(with_table):
    network = with_table("node,first,nobody\nAna,yes,0\nBea,,0\nCruz,no,0\n")
    assert knockon.choose_blockers(network, budget=1, seeds_column="first").blockers.tolist() == ["Bea"]
    assert knockon.simulate(network, seeds_column="first", rounds=0).probabilities.tolist() == [1, 0, 0]
    for seeds in ({}, {"seeds": ["Ana"], "seeds_column": "first"}):
        with pytest.raises(InputError, match="either `seeds` or `seeds_column`"):
            knockon.spread(network, **seeds)
    with pytest.raises(InputError, match="marks nobody"):
        knockon.spread(network, seeds_column="nobody")


def test_the_types_of_a_table_of_text(with_table):
    table = "node;id;age;fee;ok;land;day\nAna;007;31;0,5;true;NA;1.2.2024\nBea;8;NA;2;FALSE;PE;\nCruz;9;;;;;\n"
    nodes = knockon.spread(with_table(table), ["Ana"]).to_networkx().nodes
    expected = {"id": "007", "age": 31, "fee": 0.5, "ok": True, "land": "NA", "day": "1.2.2024"}
    assert typed(nodes["Ana"]) == typed(expected | {"round": 0, "support": 0, "needed": 1})
    expected = {"id": "8", "fee": 2.0, "ok": False, "land": "PE"}
    assert typed(nodes["Bea"]) == typed(expected | {"round": 1, "support": 1, "needed": 1})


def test_the_attributes_of_objects_survive():
    nodes = knockon.simulate(people(), ["Ana"], runs=1).to_networkx().nodes
    assert typed(nodes["Ana"]).items() >= typed(PEOPLE["Ana"]).items()
    graph = igraph.Graph([(0, 1)], vertex_attrs={"code": ["007", None]})
    assert nx.get_node_attributes(knockon.spread(graph, [0]).to_networkx(), "code") == {0: "007"}


@pytest.mark.parametrize("suffix", ["gexf", "graphml"])
def test_a_written_graph_feeds_the_next_command_without_a_notice(command, saved, suffix):
    names = ["id", "label", "start", "end", "pid", "viz", "parents", "key", "adopted", "round"]
    rows = [
        ",".join([node, *(f"{name} {node}" for name in names), need]) for node, need in zip(PEOPLE, "112", strict=True)
    ]
    table = saved("\n".join([",".join(["node", *names, "need"]), *rows]), "nodes.csv")
    rule = ["--seeds", "Ana", "--count", "need"]
    command("spread", saved(PATH), "--nodes", table, *rule, "-o", f"first.{suffix}")
    assert "note" not in command("spread", f"first.{suffix}", *rule, "-o", f"second.{suffix}").err
    network = knockon.read_network(f"second.{suffix}")
    nodes = knockon.simulate(network, ["Ana"], runs=1).to_networkx().nodes
    assert dict(nodes(data="round")) == {"Ana": 0, "Bea": 1, "Cruz": None}
    assert [nodes["Bea"][name] for name in names[:-1]] == [f"{name} Bea" for name in names[:-1]]
    if suffix == "gexf":
        written = [node.attrib for node in ElementTree.parse("second.gexf").iterfind(".//{*}node")]
        assert written[1] == {"id": "Bea", "label": "Bea", "start": "1"}


def test_a_value_that_xml_cannot_hold_is_left_out(command, saved):
    table = saved("node,remark\nAna,a\x01\nBea,b\x01\nCruz,c\n", "nodes.csv")
    done = command("spread", saved(PATH), "--nodes", table, "--top", 1, "-o", "out.graphml")
    assert done.err.count("control character") == 1
    assert nx.get_node_attributes(nx.read_graphml("out.graphml"), "remark") == {"Cruz": "c"}


@pytest.mark.parametrize("ranked", [[], ["--ranked"]])
def test_a_plan_by_village_earns_one_notice_and_feeds_the_next_command(command, saved, ranked):
    edges = saved("1 2\n2 1\n3 4\n4 3\n4 5\n5 4\n")
    table = saved("hh,village\n1,east\n2,east\n3,west\n4,west\n6,west\n", "nodes.csv")
    done = command(
        "choose-seeds", edges, "--nodes", table, "--by", "village", "--budget", 1, *ranked, "-o", "seeds.csv"
    )
    assert done.err.count("note:") == 1
    assert "1 node of the network has no row here" in done.err
    done = command("spread", edges, "--seeds-file", "seeds.csv")
    assert "note:" not in done.err
    assert "2 seeds reach all 5 nodes" in done.err


def test_a_column_of_marks_beside_the_seeds_is_still_noticed(command, saved):
    done = command("spread", saved(PATH), "--seeds-file", saved("first,node\n1,Ana\n0,Bea\n", "seeds.csv"))
    assert "did not use 'first'" in done.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("spread --threshold 1.5", "is more than all"),
        ("spread --count 0,5", "is not a number"),
        ("spread --rounds -1", "--rounds must be"),
        ("simulate --count normal(1)", "must be normal"),
        ("simulate --model liner", "there is no model"),
        ("simulate --runs 0", "--runs must be"),
        ("choose-seeds --model linear --probability 2", "--probability must be"),
        ("choose-seeds --reach 120%", "--reach must be"),
        ("choose-seeds --seconds 0", "--seconds must be"),
        ("choose-blockers --budget 1.5", "--budget must be"),
        ("compare --budget 1 --effort 0", "--effort must be"),
        ("compare --budget 1 --runs 0", "--runs must be"),
    ],
)
def test_a_bad_value_is_refused_before_the_network_is_read(command, arguments, message):
    with pytest.raises(InputError, match=message):
        command(*arguments.split(), "no-such-file.csv")
