"""Graph formats by their specifications, and against what other libraries write."""

import json
import random
from fractions import Fraction

import igraph
import networkx as nx
import pytest

from knockon import InputError, read_network, spread
from knockon.files.io import source, text
from tests.files.notices import allowing
from tests.inputs import arcs_of, both_ways


def write_node_link(graph, path):
    document = {
        "directed": graph.is_directed(),
        "nodes": [{"id": node} for node in graph],
        "links": [{"source": first, "target": second, **data} for first, second, data in graph.edges(data=True)],
    }
    path.write_text(json.dumps(document))


def with_igraph(kind):
    def write(graph, path):
        converted = igraph.Graph(len(graph), directed=graph.is_directed())
        converted.vs["name"] = list(graph)
        converted.add_edges(graph.edges, {"weight": [weight for *_, weight in graph.edges(data="weight")]})
        if kind == "pajek":
            converted.vs["id"] = list(graph)
        converted.write(str(path), kind)

    return write


WRITERS = {
    "networkx gml": nx.write_gml,
    "networkx graphml": nx.write_graphml,
    "networkx gexf": nx.write_gexf,
    "networkx pajek": nx.write_pajek,
    "node-link": write_node_link,
    **{f"igraph {kind}": with_igraph(kind) for kind in ("gml", "graphml", "pajek")},
}


def random_graph(seed, nodes=9):
    rng = random.Random(seed)
    graph = nx.gnm_random_graph(nodes, rng.randint(1, 2 * nodes), seed, directed=seed % 2)
    for *_, data in graph.edges(data=True):
        data["weight"] = rng.choice([0.1, 2.0, 1e-5, 1.125])
    return graph


def arcs_in(graph, weighted=True):
    arcs = {(str(a), str(b)): Fraction(str(weight)) if weighted else 1 for a, b, weight in graph.edges(data="weight")}
    return arcs if graph.is_directed() else both_ways(arcs)


@pytest.mark.parametrize("writer", WRITERS)
def test_random_graphs_come_back(tmp_path, monkeypatch, writer):
    monkeypatch.setattr(source, "BLOCK", 1024)
    for seed in range(12):
        graph = nx.relabel_nodes(random_graph(seed), "node {}".format)
        WRITERS[writer](graph, tmp_path / "graph")
        network = read_network(tmp_path / "graph", weight="weight")
        assert (network.nodes.tolist(), arcs_of(network)) == (list(graph), arcs_in(graph))


@pytest.mark.parametrize("label", [str, "p{}".format])
def test_adjacency_lists_from_networkx(tmp_path, monkeypatch, label):
    monkeypatch.setattr("sys.argv", ["make.py", "--size", "5"])  # NetworkX puts this in a comment
    for seed in range(12):
        graph = nx.relabel_nodes(random_graph(seed), label)
        nx.write_adjlist(graph, tmp_path / "graph")
        network = read_network(tmp_path / "graph", directed=graph.is_directed())
        assert (set(network.nodes), arcs_of(network)) == (set(graph), arcs_in(graph, weighted=False))


@pytest.mark.parametrize("content", ["a b c\nb c\nd\n", "a;b;c\nb;c\nd\n", "a: b c\nb: c\nd:\n", "a: b, c\nb: c\nd:\n"])
def test_adjacency_lists_as_people_type_them(saved, content):
    network = read_network(saved(content), format="adjlist", directed=True)
    assert (network.nodes.tolist(), set(arcs_of(network))) == (list("abcd"), {("a", "b"), ("a", "c"), ("b", "c")})


def test_an_adjacency_list_takes_a_delimiter_by_its_name(saved):
    network = read_network(saved("a\tb c\td\n"), format="adjlist", delimiter="tab")
    assert network.nodes.tolist() == ["a", "b c", "d"]


@pytest.mark.parametrize("code", ["", "1", "10", "011 2", "111"])
@pytest.mark.parametrize("head", [200, 1 << 16], ids=["by its start", "whole"])
def test_metis(saved, monkeypatch, code, head):
    monkeypatch.setattr(text, "HEAD", head)
    has_sizes, has_node_weights, has_weights = map(int, code[:3].zfill(3))
    own_numbers = [7] * (has_sizes + has_node_weights * int(code[4:] or 1))
    for seed in range(0, 12, 2):
        graph = nx.relabel_nodes(random_graph(seed, 40), lambda node: node + 1)
        graph.add_edge(1, 2, weight=2.0)
        rows = [[len(graph), graph.size(), code]]
        for node in graph:
            entries = ([other, data["weight"]][: 1 + has_weights] for other, data in graph[node].items())
            rows.append(own_numbers + [word for entry in entries for word in entry])
        network = read_network(
            saved("% made here\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)), weight=bool(has_weights)
        )
        assert (len(network), arcs_of(network)) == (len(graph), arcs_in(graph, has_weights))


def graphml(body, keys="", default="undirected"):
    return f'<graphml>{keys}\n<graph edgedefault="{default}">\n{body}</graph></graphml>'


def gexf(edges, graph="", attributes=""):
    nodes = '<nodes><node id="a"/><node id="b"/><node id="c"/></nodes>'
    return f"<gexf><graph {graph}>{attributes}{nodes}\n<edges>{edges}</edges></graph></gexf>"


NODES = '<node id="a"/><node id="b"/><node id="c"/>'
AB, BC = '<edge source="a" target="b"/>', '<edge source="b" target="c"/>'
MIXED = {("a", "b"): 1, ("b", "c"): 1, ("c", "b"): 1}
PROJECT = (
    "*Network one\n*Vertices 2\n*Arcs\n1 2\n*Vector v\n*Vertices 2\n0.5\n1\n*Network two\n*Vertices 3\n*Arcs\n2 3\n"
)
RELATIONS = '*Vertices 3\n*Arcs :1 "likes"\n*Arcs :2 "trusts"\n*Arcs\n1: 1 2\n2: 2 3 1 [1-4]\n'


@pytest.mark.parametrize(
    ("content", "options", "arcs"),
    [
        (graphml(NODES + BC + AB.replace("/>", ' directed="true"/>')), {}, MIXED),
        (
            graphml(f'<node id="a"><graph edgedefault="undirected">{BC}</graph></node>{AB}', default="directed"),
            {},
            MIXED,
        ),
        (
            graphml(f'<node id="a"><port name="p"/><data key="x"><graph>{BC}</graph></data></node>{AB}'),
            {},
            both_ways(["ab"]),
        ),
        (graphml(AB + f"</graph><graph>{BC}"), {}, both_ways(["ab"])),
        ('\n <?xml version="1.0" encoding="UTF-16"?><!-- <gexf> -->' + graphml(AB), {}, both_ways(["ab"])),
        (
            graphml(
                '<edge source="a" target="b"><data key="w">0.10000000000000001</data></edge>',
                '<key id="w" attr.name="Weight"/>',
            ),
            {"weight": True},
            both_ways({("a", "b"): Fraction(1, 10)}),
        ),
        (
            graphml(
                '<node id="n0"><data key="g"><y:Shape><y:NodeLabel>a<y:X/></y:NodeLabel></y:Shape></data></node>'
                '<node id="n1"/><edge source="n0" target="n1"/>'
            ),
            {},
            both_ways([("a", "n1")]),
        ),
        (gexf(AB + BC.replace("/>", ' type="mutual"/>'), 'defaultedgetype="directed"'), {}, MIXED),
        (
            gexf(
                AB + '<edge source="b" target="c"><attvalues><attvalue for="0" value="2"/></attvalues></edge>',
                attributes='<attributes class="edge"><attribute id="0" title="cost">'
                "<default>5</default></attribute></attributes>",
            ),
            {"weight": "cost"},
            both_ways({("a", "b"): 5, ("b", "c"): 2}),
        ),
        (
            'graph [ edge [ source 01 target 2 graphics [ source 3 ] ] # ]\n node [ id 1 label "&#233;" note "[" ]'
            ' node [ id 2 label "b" quip "say \\"hi\\"" ] ]',
            {},
            both_ways([("é", "b")]),
        ),
        ('{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 0, "target": 1}]}', {}, both_ways(["ab"])),
        (
            '{"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": 1, "target": 0}]}',
            {"directed": True},
            {("b", "a"): 1},
        ),
        ('{"options": {"type": "directed"}, "edges": [{"source": [0, 1], "target": "b"}]}', {}, {("(0, 1)", "b"): 1}),
        (PROJECT, {}, {("1", "2"): 1}),
        (PROJECT, {"relation": "two"}, {("2", "3"): 1}),
        (RELATIONS, {"relation": "Trusts"}, {("2", "3"): 1}),
        (RELATIONS, {"relation": 1}, {("1", "2"): 1}),
        ("*Vertices 3 1\n*Matrix\n2 0\n", {"weight": True}, both_ways({("1", "2"): 2})),
        ("% asym dynamic\n1 2 +1 30\n1 2 -1 20\n2 1 +1 10\n2 1 -1 40\n", {}, {("1", "2"): 1}),
        ("% asym positive\n1 2\n1 2 3 99\n", {"weight": "weight", "repeats": "sum"}, {("1", "2"): 4}),
        ("A title\n% asym unweighted\n1 2\n", {}, {("1", "2"): 1}),
        (
            "%%MatrixMarket matrix coordinate real general\n% 2 2 1\n2 2 1\n1 2 2.5d-1\n",
            {"weight": True},
            {("1", "2"): 0.25},
        ),
        ("7,2,9,4\n0,1,0,0\n1,0,0,0\n0,0,0,0\n0,0,0,0\n", {}, both_ways(["72"])),
        (",a,b\na,?,1\nb,1,?\n", {"missing": "?", "format": "matrix"}, both_ways(["ab"])),
        ("# friends\n1 2\n# work\n3 4\n", {}, both_ways(["12", "34"])),
    ],
)
@allowing(
    "only edges mention",
    "the first of the networks",
    "taken as places",
    "times are not used",
    "seems to hold times",
    "was taken as the header",
    "merged",
    "comment among the rows",
    "only the first was read",
    "changes over time",
)
def test_features(saved, content, options, arcs):
    assert arcs_of(read_network(saved(content), **options)) == arcs


@allowing("bipartite")
def test_konect_counts_each_side(saved):
    assert read_network(saved("% bip unweighted\n% 1 1 2\n1 1\n")).nodes.tolist() == ["L1", "R1", "R2"]


def test_konect_rows_may_widen_late(saved, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", 256)
    content = "% asym positive\n" + "".join(f"1 {node}\n" for node in range(2, 500)) + "2 3 5 1500000000\n"
    assert arcs_of(read_network(saved(content), weight=3)) == {("1", str(node)): 1 for node in range(2, 500)} | {
        ("2", "3"): 5
    }


def declaring(encoding, name):
    return f'<?xml version="1.0" encoding="{encoding}"?>' + graphml(f'<node id="{name}"/>')


@pytest.mark.parametrize(("declared", "name"), [("ISO-8859-1", "José"), ("ISO-8859-2", "Łódź"), ("Shift_JIS", "田中")])
@pytest.mark.parametrize("saved_as", [None, "utf-8", "utf-16"])
def test_the_declared_encoding_applies_to_what_is_not_unicode(saved, declared, name, saved_as):
    assert read_network(saved(declaring(declared, name).encode(saved_as or declared))).nodes.tolist() == [name]


@pytest.mark.parametrize(
    ("declared", "cause"),
    [("UTF-8", "not valid UTF-8"), ("UTF-16", "not valid UTF-16"), ("ANSI_X", "no encoding"), ("hex", "no encoding")],
)
def test_a_false_declaration_is_refused_until_the_encoding_is_named(saved, declared, cause):
    path = saved(declaring(declared, "José").encode("cp1252"))
    with pytest.raises(InputError, match=cause):
        read_network(path)
    assert read_network(path, encoding="cp1252").nodes.tolist() == ["José"]


@pytest.mark.parametrize(
    ("content", "options", "line", "cause"),
    [
        ('<!DOCTYPE graphml [\n<!ENTITY x "y">]>' + graphml('<node id="&x;"/>'), {}, 2, "entities are not expanded"),
        (graphml("<hyperedge/>"), {}, 3, "hyperedges"),
        (graphml('<edge source="a"/>'), {}, 3, "no target"),
        (graphml(AB, default="both"), {}, 2, "edgedefault is 'both'"),
        (
            graphml('<edge source="a" target="b"><data key="w">x</data></edge>'),
            {"weight": "w"},
            3,
            "'x' is not a number",
        ),
        (graphml(AB), {"weight": "w"}, None, "no attribute 'w'"),
        (graphml(AB), {"missing": "NA"}, None, "`missing` does not apply"),
        ("a,b\n", {"relation": "x"}, None, "`relation` does not apply"),
        (
            gexf(
                '<edge source="a" target="b"><attvalue for="weight" value="1"/>'
                '<attvalue for="weight" value="2"/></edge>'
            ),
            {"weight": True},
            2,
            "several values",
        ),
        ('graph [\nnode [ id 1 label "a" ]\nnode [ id 1 label "b" ] ]', {}, 3, "a second node has the id '1'"),
        (RELATIONS, {"relation": "hates"}, None, "the file has 'likes', 'trusts'"),
        ("*Partition p\n*Vertices 1\n1\n", {}, None, "holds no network"),
        ("*Vertices 3 1\n*Matrix\n1 0 1\n", {}, 2, "1 rows of 2 numbers"),
        ("3 3\n2 3\n1 3\n1 2\n", {}, None, "format='metis' or format='edges'"),
        ("3 1\n2\n3\n2\n", {"format": "metis"}, 2, "node 1 lists 2, which does not list it"),
        ("2 1\n2\n1\n1\n", {"format": "metis"}, 4, "more lines follow"),
        ("2 1 1\n2\n1 5\n", {"format": "metis"}, 2, "too few numbers"),
        ("1 2 3\n2 3\n3\n", {}, 3, "format='adjlist'"),
        ("1 2 3 4\n2 3\n3 4\n", {}, 1, "format='adjlist'"),
        (",E1,E2\na,1,0\nb,0,1\nc,1,1\n", {}, None, "two-mode table"),
        ("digraph {\na -> b\n}\n", {}, None, "DOT"),
        ("1 a\n2 b\n#\n1 2\n", {}, None, "Trivial Graph Format"),
        ("# 1\n2\n# 2\n3\n", {}, None, "LGL"),
    ],
)
@allowing("only edges mention", "was not used")
def test_refusals(saved, content, options, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_network(saved(content), **options)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("content", "options", "notice"),
    [
        (graphml('<node id="a"/>' + AB), {}, "added 1 node that only edges mention, such as 'b'"),
        (graphml(NODES + "</graph><graph>"), {}, "only the first was read"),
        (graphml(NODES), {"delimiter": ","}, "`delimiter` does not apply to GraphML"),
        ("1 2\n", {"sheet": 1}, "`sheet` does not apply to a text file"),
        (gexf(AB, 'mode="dynamic"'), {}, "times are not used"),
        (RELATIONS, {}, "times are not used"),
        (PROJECT, {}, "the first of the networks 'one', 'two'"),
        ("% sym signed\n1 2 -1\n", {}, "negative edges count like any other"),
    ],
)
def test_notices(saved, noticed, content, options, notice):
    assert notice in noticed(read_network, saved(content), **options)[1]


def test_weights_stay_with_their_edges_where_others_have_none(saved, noticed):
    weights = {"b": None, "c": 2, "d": None, "e": 3, "f": 4, "g": None}
    nodes = "".join(f'<node id="{node}"/>' for node in "gfedcba")
    edges = "".join(
        f'<edge source="a" target="{node}"' + (f' weight="{weight}"/>' if weight else "/>")
        for node, weight in weights.items()
    )
    path = saved(f"<gexf><graph><edges>{edges}</edges><nodes>{nodes}</nodes></graph></gexf>")
    network, notices = noticed(lambda: read_network(path, weight=True))
    assert "3 edges without 'weight'" in notices
    graph = spread(network, ["a"]).to_networkx()
    assert {node: graph["a"][node]["weight"] for node in weights} == {node: w or 1 for node, w in weights.items()}


def test_deep_nesting_is_no_trouble(saved):
    depth = 20_000
    assert len(read_network(saved("graph [ node [ id 1 " + "x [ " * depth + "] " * depth + "] ]"))) == 1
    assert len(read_network(saved(graphml('<node id="a"><graph>' * depth + "</graph></node>" * depth)))) == 1
