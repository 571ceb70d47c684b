"""A message names a keyword in Python and a flag on the command line, and following it works."""

import igraph
import networkx as nx
import pytest

from knockon import InputError, Network, Notice, read_network, read_tree, solve, spread
from tests.files.notices import expecting

METIS = "3 2 1\n2 5\n1 5 3 7\n2 7\n"
MATRIX_MARKET = "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 5\n"


@pytest.mark.parametrize(
    ("content", "keyword", "flag", "options"),
    [
        ("from,to,Weight\na,b,2\n", "weight='Weight'", "--weight Weight", {"weight": "Weight"}),
        (",a,b\na,0,2\nb,2,0\n", "weight=True", "--weight weight", {"weight": True}),
        (METIS, "weight=True", "--weight weight", {"weight": True}),
        (MATRIX_MARKET, "weight=True", "--weight weight", {"weight": True}),
        ("*Vertices 2\n*Edges\n1 2 5\n", "weight=True", "--weight weight", {"weight": True}),
        (",a,b,c\na,,1,1\nb,,,1\nc,,,\n", "directed=True", "--directed", {"directed": True}),
        ("3 2\n1 2\n1 3\n", "header=False", "--no-header", {"header": False}),
        ("from,to\nJosé,b\n".encode("cp1252"), "`encoding`", "--encoding", {"encoding": "cp1252"}),
    ],
)
def test_following_a_notice_settles_it(command, saved, content, keyword, flag, options):
    path = saved(content)
    with expecting([keyword]):
        read_network(path)
    assert f" {flag}" in command("spread", path, "--top", 1).err
    with expecting([]):
        read_network(path, **options)


@pytest.mark.parametrize(
    ("content", "keywords", "flags"),
    [
        ("a -> b\n", "source=1, target=3", "--source 1 --target 3"),
        ("1 2 3 4\n2 3\n3 4\n", "format='adjlist' or 'metis'", "--format adjlist or metis"),
    ],
)
def test_an_error_names_the_way_out(command, saved, content, keywords, flags):
    with pytest.raises(InputError) as in_python:
        read_network(saved(content))
    with pytest.raises(InputError) as on_command_line:
        command("spread", saved(content), "--top", 1)
    assert in_python.value.cause.endswith(f"pass {keywords}")
    assert on_command_line.value.cause.endswith(f"pass {flags}")


def test_a_flag_can_be_pasted_into_a_shell(command, saved):
    assert "--missing '' keeps" in command("spread", saved("from,to\na,#N/A\n"), "--top", 1).err


@pytest.mark.parametrize(
    ("network", "advice"),
    [
        (nx.Graph([(0, 1, {"weight": 2})]), "weight='weight' in Network.from_networkx"),
        (igraph.Graph([(0, 1)], edge_attrs={"weight": [2]}), "weight='weight' in Network.from_igraph"),
        (nx.to_scipy_sparse_array(nx.Graph([(0, 1, {"weight": 2})])), "weight=True in Network.from_scipy"),
        ([(0, 1, 2)], "weight='3' in Network.from_edges"),
        ([(0, 1, {"weight": 2})], "weight='weight' in Network.from_edges"),
    ],
)
def test_a_function_without_the_keyword_names_the_constructor_that_has_it(network, advice):
    with expecting([advice]):
        spread(network, [0])


def test_other_errors_in_python_name_no_flag(saved):
    with pytest.raises(InputError, match="`node`, `parent` and `root` do not apply"):
        read_tree(saved("(a,b)c;"), root="a")
    with pytest.raises(InputError, match=r"reverse=True .* a list of edges takes directed=True"):
        Network.from_networkx(nx.path_graph(2), reverse=True)
    with pytest.raises(InputError, match=r"empty; docs/problems\.md"):
        solve("rumor", "")


def test_a_column_of_words_is_not_offered_as_weights(saved):
    with pytest.warns(Notice, match="column '3' was not used$"):
        read_network(saved("1 2 3B\n2 3 1A\n3 4 1A\n"))
