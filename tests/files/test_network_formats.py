import io
import random
import re
from contextlib import suppress
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
import scipy.io
from scipy import sparse

from knockon import InputError, Notice, read_network
from tests.files.notices import allowing, allowing_any, expecting
from tests.inputs import arcs_of, both_ways

WRITERS = [nx.write_gml, nx.write_graphml, nx.write_gexf, nx.write_pajek]
BANNER = "%%MatrixMarket matrix coordinate pattern general\n"
FILES = {
    "konect directed": ("% asym unweighted\n% 2 4 4\n1 2\n2 3\n", "1234", ["12", "23"], True),
    "konect undirected": ("% sym unweighted\n1\t2 1\n", "12", ["12"], False),
    "konect bipartite": ("% bip unweighted\n1 1\n", ["L1", "R1"], [("L1", "R1")], False),
    "snap": ("# Directed graph\n# FromNodeId\tToNodeId\n10\t9\n", ["9", "10"], [("10", "9")], False),
    "gephi": ("Source,Target,Type,Id\na,b,Directed,0\nb,c,Undirected,1\n", "abc", ["ab", "bc", "cb"], True),
    "kumu": ("From,To,Direction\na,b,directed\nb,c,mutual\n", "abc", ["ab", "bc", "cb"], True),
    "kumu with types": (
        "From,To,Type,Direction\na,b,Kin,Directed\nb,c,Work,undirected\n",
        "abc",
        ["ab", "bc", "cb"],
        True,
    ),
    "kumu with a blank": ("From,To,Direction\na,b,directed\nb,c,\n", "abc", ["ab", "bc", "cb"], True),
    "compass directions": ("From,To,Direction\na,b,north\n", "ab", ["ab"], False),
    "gephi undirected": ("Source,Target,Type\na,b,Undirected\n", "ab", ["ab"], False),
    "matrix market": (BANNER + "% note\n3 3 1\n2 1\n", "123", ["21"], True),
    "matrix market, no entries": (BANNER + "2 2 0\n", "12", [], True),
    "pajek without vertex lines": ("*Vertices 3\r\n*Arcs\r\n*Edges\r\n  1  2  1\r\n", "123", ["12"], False),
    "pajek lists": ('*vertices 3\n1 "a"\n2 b\n*Arcslist\n1 2 3\n', "ab3", ["ab", "a3"], True),
    "pajek matrix": ("*Vertices 2\n*Matrix\n0 1\n0 0\n", "12", ["12"], True),
    "gml with repeats": (
        'Creator "x"\ngraph [ directed 1 node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ]\n'
        "edge [ source 1 target 2 ] ]",
        "12",
        ["12"],
        True,
    ),
    "graphml without a namespace": (
        '<graphml><graph edgedefault="directed"><node id="é"/><node id="b"/>'
        '<edge source="é" target="b"/></graph></graphml>',
        "éb",
        ["éb"],
        True,
    ),
    "gexf 1.3": (
        '<?xml version="1.0"?><gexf xmlns="http://gexf.net/1.3" version="1.3"><graph><nodes><node id="0" label="a"/>'
        '<node id="1" label="b"/></nodes><edges><edge source="0" target="1"/></edges></graph></gexf>',
        "ab",
        ["ab"],
        False,
    ),
    "contest": ("3\n2 0\n1 0\n0\n1\n1\n", "123", ["12"], False),
    "named matrix": (",c,b,a\nc,0,1,0\nb,1,0,0\na,0,0,0\n", "cba", ["cb"], False),
    "named matrix with a corner": ("name;a;b\nb;1;\na;;1\n", "ab", ["ab"], False),
    "numbered matrix": (",1,2,3\n1,0,1,0\n2,0,0,1\n3,1,0,0\n", "123", ["12", "23", "31"], True),
    "matrix from R": ('"a" "b"\n"a" 0 1\n"b" 1 0\n', "ab", ["ab"], False),
    "matrix with a header only": ("a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "abc", ["ab", "bc"], False),
    "matrix with R's column names": ('"","V1","V2","V3"\n"a",0,1,0\n"b",1,0,0\n"c",0,0,0\n', "abc", ["ab"], False),
    "matrix from pandas": ("0,1,2\n0,1,0\n1,0,0\n0,0,0\n", "012", ["01"], False),
    "matrix with no diagonal": (",a,b\na,n/a,1\nb,1,—\n", "ab", ["ab"], False),
    "edges whose first row could head a matrix": ("a,b,c\nb,c,x\nc,d,y\n", "abcd", ["ab", "bc", "cd"], False),
    "matrix of truths": (",a,b\na,False,True\nb,True,False\n", "ab", ["ab"], False),
    "edges from pandas": (",0,1\n0,7,8\n1,8,9\n2,7,9\n", "789", ["78", "89", "79"], False),
    "edges from pandas, no index": ("0,1\na,b\n", "ab", ["ab"], False),
    "edges from numpy": ("1.000000000000000000e+00 2.000000000000000000e+01\n", ["1", "20"], [("1", "20")], False),
    "pajek in single quotes": ("*Vertices 1\n1 'a b' 0.5\n", ["a b"], [], False),
    "bare matrix": ("0 1 0\n1 0 0\n0 0 0\n", "012", ["01"], False),
    "three weighted edges": ("1 2 5\n2 3 1\n3 1 2\n", "123", ["12", "23", "31"], False),
}

NOTICES = {
    "konect bipartite": ["named L1, R1"],
    "snap": ["a comment calls the network directed"],
    "gml with repeats": ["merged 1 repeated edge"],
    "numbered matrix": ["not symmetric"],
    "matrix from R": ["one cell short"],
    "matrix with R's column names": ["not named as the rows are"],
    "edges whose first row could head a matrix": ["column '3' was not used"],
    "edges from pandas": ["edges join column '0' to '1'"],
    "edges from pandas, no index": ["taken as the header"],
    "edges from numpy": ["saved as floats"],
    "bare matrix": ["numbered from 0"],
    "three weighted edges": ["column '3' was not used"],
}


@pytest.mark.parametrize("name", FILES)
def test_formats_by_content(saved, name):
    text, nodes, edges, directed = FILES[name]
    with expecting(NOTICES.get(name, [])):
        network = read_network(saved(text, "misnamed.gml"))
    assert (network.nodes.tolist(), network.directed) == (list(nodes), directed)
    assert arcs_of(network) == (dict.fromkeys(map(tuple, edges), 1) if directed else both_ways(edges))


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_files_that_networkx_writes(tmp_path, write, kind):
    graph = kind([("Ana Ruiz", "José", {"weight": 0.1}), ("José", "c", {"weight": 1e-5})])
    graph.add_node("alone")
    write(graph, tmp_path / "graph")
    arcs = {("Ana Ruiz", "José"): Fraction("0.1"), ("José", "c"): Fraction("1e-5")}
    network = read_network(tmp_path / "graph", weight="weight")
    assert network.nodes.tolist() == list(graph)
    assert arcs_of(network) == (arcs if graph.is_directed() else both_ways(arcs))
    with pytest.warns(Notice, match="not used"):
        assert not read_network(tmp_path / "graph").weighted


@pytest.mark.parametrize("form", [np.array, sparse.coo_array])
@pytest.mark.parametrize("rows", [[[0, 0.5, 0], [0, 0, 2], [3, 0, 0]], [[0, 0.5, 3], [0.5, 0, 0], [3, 0, 0]]])
def test_files_that_scipy_writes(saved, form, rows):
    scipy.io.mmwrite(stream := io.BytesIO(), form(rows))
    arcs = {(str(row + 1), str(column + 1)): value for (row, column), value in np.ndenumerate(rows) if value}
    assert arcs_of(read_network(saved(stream.getvalue()), weight=True)) == arcs


@pytest.mark.parametrize("names", [True, False])
@allowing("numbered from 0", "not symmetric")
def test_a_matrix_larger_than_the_sample(saved, names):
    matrix = np.roll(np.eye(320, dtype=int), 1, axis=1).astype(str).tolist()
    rows = [["", *map(str, range(320))]] + [[str(at), *row] for at, row in enumerate(matrix)] if names else matrix
    network = read_network(saved("\n".join(map(",".join, rows))))
    assert arcs_of(network) == {(str(at), str((at + 1) % 320)): 1 for at in range(320)}


def test_a_triangular_matrix_says_how_direction_was_taken(saved):
    path = saved(",a,b,c\na,,1,1\nb,,,1\nc,,,\n")
    with pytest.warns(Notice, match="triangular, so it was taken as undirected"):
        assert arcs_of(read_network(path)) == both_ways(["ab", "ac", "bc"])
    assert set(arcs_of(read_network(path, directed=True))) == {("a", "b"), ("a", "c"), ("b", "c")}


@allowing("'value' was not used")
def test_gml_exponents_and_ids(saved):
    path = saved('graph [ node [ id 1 label "x 1e3" ] node [ id 2 label "b" ] edge [ source 1 target 2 value 1e-3 ] ]')
    assert arcs_of(read_network(path, weight="value")) == both_ways({("x 1e3", "b"): Fraction(1, 1000)})
    assert read_network(path, use_ids=True).nodes.tolist() == ["1", "2"]


def test_declared_direction_is_obeyed_unless_dropped(saved):
    with pytest.warns(Notice, match="declares its edges undirected"):
        assert not read_network(saved("% sym\n1 2\n"), directed=True).directed
    assert not read_network(saved("% asym\n1 2\n"), directed=False).directed


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (BANNER + "2 3 1\n1 2\n", 2, "square"),
        (BANNER + "2 2 2\n1 2\n", 2, "2 entries announced, but 1 follow"),
        (BANNER + "2 2 1\n\n1 3\n", 4, "'3' is not a node"),
        (BANNER + "2000000000 2000000000 1\n1 2\n", 2, "declared"),
        ("*Vertices 2000000000\n", 1, "declared"),
        ("*Vertices 2\n*Edges\n1 x\n", 3, "'x' is not a node"),
        ("graph [\n node [ id 1 ] ] ]", 2, "not valid GML"),
        ("graph [ " + "a [ " * 5000, 1, "never closed"),
        ("<graphml>\n<graph></graphml>", 2, "XML is broken"),
        ("2\n2 0\n0\n1\n1\n", 2, "one-sided"),
        ("a -> b\n", None, "source=1, target=3"),
        ("nodedef>name VARCHAR\n", None, "GDF"),
        ("0 1 5\n2 0 3\n1 2 0\n", None, "format='edges' or format='matrix'"),
        (",a,b,c\na,0,1,0\nb,1,0,0\nC,0,0,0\n", 4, "did you mean 'c'"),
    ],
    ids=lambda value: ascii(value)[-25:],
)
def test_refusals(saved, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_network(saved(text))
    assert caught.value.line == line


@pytest.mark.parametrize("name", FILES)
@allowing_any
def test_damaged_files_give_a_network_or_an_input_error(saved, name):
    rng, words = random.Random(1), re.findall(r"\w+|\W", FILES[name][0])
    for _ in range(60):
        damaged = list(words)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(damaged) + 1)
            damaged[at : at + rng.randint(0, 3)] = rng.choices([*words, "", "-1", "9" * 30], k=rng.randint(0, 1))
        with suppress(InputError):
            assert len(read_network(saved("".join(damaged)), weight=rng.choice([None, True]))) > 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",a,b,c\na,#DIV/0!,1,0\nb,1,0,1\nc,0,1,0\n", "line 2: the entry '#DIV/0!' is not a number"),
        (",a,b,c,note\na,0,1,0,ok\nb,1,0,1,ok\nc,0,1,0,ok\n", "3 rows and 4 columns"),
        (",A,B,C\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "row 'a' is not in the top row.*did you mean 'A'"),
    ],
)
def test_a_flawed_matrix_is_not_taken_for_an_edge_list(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_network(saved(text))


def test_a_misspelt_direction_is_refused(saved):
    with pytest.raises(InputError, match="line 3: the direction 'directd' is unknown"):
        read_network(saved("From,To,Direction\na,b,directed\nb,c,directd\n"))
