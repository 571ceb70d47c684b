"""GEXF and GraphML that `-o` writes read back, in knockon and in NetworkX."""

import errno
import io
from contextlib import nullcontext
from xml.etree import ElementTree

import networkx as nx
import pytest

import knockon
from knockon.files.writers.graph import write_graph

pytestmark = pytest.mark.parametrize("suffix", ["gexf", "graphml"])
READERS = {"gexf": nx.read_gexf, "graphml": nx.read_graphml}
ODD = ["<a>", "b & c", "&amp;", "\"d\" 'e'", "]]>", "f\tg", "h\ni", "j\rk", "é中😀", "{l}m"]


def written(graph, path, **options):
    write_graph(knockon.spread(knockon.Network.from_networkx(graph, **options), [next(iter(graph))]), path)
    return path


@pytest.mark.filterwarnings("ignore:.*holds a line break:knockon.Notice")
def test_any_text_comes_back(tmp_path, suffix):
    graph = nx.path_graph(ODD)
    for text in ODD:
        graph.nodes[text][text] = text
    path = written(graph, tmp_path / f"out.{suffix}")
    ours = knockon.spread(knockon.read_network(path), ODD[:1]).to_networkx()
    for back in (ours, READERS[suffix](path)):
        assert list(back.edges) == list(graph.edges)
        assert [{name: row[name] for name in ODD if name in row} for row in back.nodes.values()] == [
            {text: text} for text in ODD
        ]


def test_a_column_has_one_type_that_holds_all_its_values(tmp_path, suffix):
    graph = nx.Graph([("a", "b")])
    graph.nodes["a"].update(flag=True, whole=2**40, mixed=1, far=float("inf"), word="True")
    graph.nodes["b"].update(flag=False, whole=-1, mixed=0.5, far=1e-300, word="nan")
    back = READERS[suffix](written(graph, tmp_path / f"out.{suffix}"))
    for node, row in graph.nodes.items():
        assert {name: back.nodes[node][name] for name in row} == row
    assert [type(back.nodes["a"][name]) for name in graph.nodes["a"]] == [bool, int, float, float, str]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_edges_keep_their_weights_across_batches(tmp_path, monkeypatch, suffix, kind):
    monkeypatch.setattr("knockon.files.writers.xml._BATCH", 4)
    graph = kind()
    graph.add_weighted_edges_from((f"v{node}", f"v{node // 2}", node / 4) for node in range(1, 11))
    back = READERS[suffix](written(graph, tmp_path / f"out.{suffix}", weight="weight"))
    assert type(back) is kind
    assert back.size() == graph.size()
    assert all(back.edges[source, target]["weight"] == weight for source, target, weight in graph.edges(data="weight"))


def test_all_elements_are_in_the_namespace_of_the_root(tmp_path, suffix):
    root = ElementTree.parse(written(nx.path_graph(3), tmp_path / f"out.{suffix}")).getroot()
    namespace = root.tag.removesuffix(suffix)
    assert namespace
    assert all(element.tag.startswith(namespace) for element in root.iter())


@pytest.mark.parametrize("nodes", [2, 2000])  # lxml's buffer is written at the end, or also on the way
@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_is_not_lost(tmp_path, monkeypatch, suffix, nodes, failure):
    class FailingOnce(io.BytesIO):
        has_failed = False

        def write(self, content):
            if not self.has_failed:
                self.has_failed = True
                raise failure
            return super().write(content)

    monkeypatch.setattr("knockon.files.writers.graph.replacing", lambda path: nullcontext(FailingOnce()))
    with pytest.raises(type(failure)):
        written(nx.path_graph(nodes), tmp_path / f"out.{suffix}")
