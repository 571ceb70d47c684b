import pickle
import random
from fractions import Fraction

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest

from knockon import InputError, Notice, Tree, read_tree, walk


def parents_of(tree):
    nodes = tree.nodes.tolist()
    return {node: nodes[parent] if parent >= 0 else None for node, parent in zip(nodes, tree.parents, strict=True)}


def totals(result):
    return dict(zip(result.nodes.tolist(), result.totals.tolist(), strict=True))


@pytest.mark.parametrize("seed", range(100))
def test_against_walking_to_the_root(seed):
    rng = random.Random(seed)
    names = [f"n{number}" for number in rng.sample(range(99), rng.randint(2, 40))]
    parent = {name: rng.choice([*names[max(0, at - 4) : at] * 3, None]) for at, name in enumerate(names)}
    arrivals = rng.choices(names, k=rng.randint(0, 60))
    weights = rng.choices(["1", "-1", "0.1", "0.2", "-0.3", "250"], k=len(arrivals))

    def on_path(node, count):
        here = sum(Fraction(weight) for at, weight in zip(arrivals[:count], weights, strict=False) if at == node)
        return here + on_path(parent[node], count) if node else 0

    rows = rng.sample(list(parent.items()), len(names))
    edges = [row[:: rng.choice((1, -1))] for row in rows if row[1]]
    roots = [node for node, above in rows if above is None]
    trees = [Tree.from_parents(rows)]
    if all(root in parent.values() for root in roots):
        trees.append(Tree.from_edges(edges, roots))
    for tree in trees:
        assert parents_of(tree) == parent
        passed = walk(tree, arrivals, weights=weights).totals.tolist()
        assert passed == [float(on_path(node, at)) for at, node in enumerate(arrivals)]
        assert totals(walk(tree, marks=arrivals, weights=weights)) == {node: float(on_path(node, 99)) for node in names}


def test_a_deep_chain():
    nodes = np.arange(1, 200_001)
    assert (walk(np.column_stack([nodes, nodes - 1]), nodes).totals == nodes - 1).all()


@pytest.mark.parametrize(
    ("rows", "notice"),
    [
        ({1: None, 2: 1}, ""),
        ([(1, 0), (2, 1)], ""),
        ([(1, -1), (2, 1), (2, 1)], "merged 1 repeated row"),
        ([(1, ""), (2, 1)], ""),
        ([(1, 1), (2, 1)], "1 node is its own parent, and was taken as a root"),
        (pd.DataFrame({"parent": [None, 1], "node": [1, 2]}), ""),
        ({"node": [1, 2], "parent": [float("nan"), 1]}, ""),
    ],
)
def test_ways_to_mark_a_root(noticed, rows, notice):
    tree, notices = noticed(Tree.from_parents, rows)
    assert parents_of(tree) == {1: None, 2: 1}
    assert notices == notice


def test_a_marker_that_names_a_node_is_that_node():
    assert parents_of(Tree.from_parents([(0, -1), (1, 0)])) == {0: None, 1: 0}


def test_marks_from_a_dict_and_edges_from_networkx():
    tree = pickle.loads(pickle.dumps(Tree.from_edges(nx.path_graph(3).edges, 2)))
    assert totals(walk(tree, marks={1: 2, 0: -5})) == {0: -3, 1: 2, 2: 0}


@pytest.mark.parametrize(
    ("text", "options", "remarks"),
    [
        ("node,parent,km\na,,0.1\nb,a,0.2\nc,b,\n", {}, ["'km' is empty for 1 node"]),
        (
            "Rivers\n\nKM;Parent;Node\n0,2;a;b\n0,1;NA;a\nNA;b;c\n".encode("utf-16"),
            {},
            ["skipped 1 row above", "'KM' is empty for 1 node"],
        ),
        ("up,down,km\na,-1,.1\nb,a,2e-1\nc,b,0\n", {"node": "up", "parent": "down"}, []),
        (
            "from,to,km\nsea,a,0.1\nb,a,0.2\na,b,0.2\nb,c,0\n",
            {"root": "sea"},
            ["took 'from' as the node", "merged 1 repeated edge"],
        ),
    ],
)
def test_an_own_column_adds_up_exactly(saved, noticed, text, options, remarks):
    result, notices = noticed(lambda: totals(walk(read_tree(saved(text), **options), sum="km")))
    assert [result[node] for node in "abc"] == [0.1, 0.3, 0.3]
    assert all(remark in notice for remark, notice in zip(remarks, notices.splitlines(), strict=True))


@pytest.mark.parametrize("text", ["1\n2 1\n3 2\n", "1,\n2,1\n3,2\n", ",node,parent\n0,1,\n1,2,1.0\n2,3,2.0\n"])
def test_parent_tables(saved, text):
    assert parents_of(read_tree(saved(text))) == {"1": None, "2": "1", "3": "2"}


def test_a_row_of_totals_is_noticed(saved):
    with pytest.warns(Notice, match="line 4 looks like a row of totals"):
        read_tree(saved("node,parent,km\na,,1\nb,a,0\nTotal,,1\n"))


def test_newick_names_and_lengths(saved):
    with pytest.warns(Notice, match="3 nodes have no name or a repeated one"):
        tree = read_tree(saved("[&R] ((A:0.1,'B, it''s':2)90:0.2,\n(C[note]:1,D d:1)90:1e-1);\n(E:3)F;"))
    lengths = {"node_1": 0, "90_2": 0.2, "A": 0.3, "B, it's": 2.2, "90_5": 0.1, "C": 1.1, "D d": 1.1, "F": 0, "E": 3}
    assert totals(walk(tree, sum="length")) == lengths


def test_newick_wrapped_in_mid_word(saved):
    assert totals(walk(read_tree(saved("(Gink\ngo:27\n5)top;")), sum="length")) == {"top": 0, "Ginkgo": 275}


def test_newick_with_comments_and_stray_quotes(saved):
    tree = read_tree(saved("# by hand\n(O'Brien:1[it's [nested]],'a\\'b':[&x=\"y]2,5'UTR:3)top;"))
    assert totals(walk(tree, sum="length")) == {"top": 0, "O'Brien": 1, "a'b": 2, "5'UTR": 3}


def test_deep_newick(saved):
    with pytest.warns(Notice, match="5,000 nodes have no name"):
        tree = read_tree(saved("(" * 5000 + "tip" + ":1)" * 5000 + ";"))
    assert totals(walk(tree, sum="length"))["tip"] == 5000


@pytest.mark.parametrize(
    ("text", "root", "line", "cause"),
    [
        ("node,parent\na,\nb,a\nc,a\nc,b\n", None, 5, r"node 'c' has two parents, 'a' \(line 4\) and 'b'"),
        ("node,parent\na,\nb,c\nc,d\nd,c\n", None, 4, "node 'c' is its own ancestor, through 'd'"),
        ("node,parent\na,\nb,b\n", None, 3, "node 'b' is its own ancestor"),
        ("node,parent\nmill,\nb,mil\n", None, 3, "parent 'mil' of node 'b' is not a node; did you mean 'mill'"),
        ("node,parent\na,\n,a\n", None, 3, "node is missing"),
        ("a b\nb c\nc a\n", "a", 3, "between 'c' and 'a' closes a cycle"),
        ("a b\nb c\n", ["a", "c"], 2, "joins the trees of two roots"),
        ("a b\nc d\n", "a", 2, "node 'c' is not connected"),
        ("a b\n", "A", None, "root 'A' is not in the tree"),
        ("(a,\n(b,c);\n", None, 2, "unexpected ';'"),
        ("(a,b\n,c", None, 2, "never closed"),
        ("(a,\nb));", None, 2, "not valid Newick"),
        ("(a,\n'b);", None, 2, "not valid Newick"),
        ("(a,\nb[c);", None, 2, "not valid Newick"),
        ("node,parent\n", None, None, "no nodes"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*was taken as data:knockon.Notice")
def test_what_is_no_tree(saved, text, root, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_tree(saved(text), root=root)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("text", "passed"),
    [
        ("1\n2\n2\n", ["0", "1", "2"]),
        ("1 2 2\n", ["0", "1", "2"]),
        ("reach\n1\n2\n", ["0", "1"]),
        ("1,2.5\n1,-1\n2,1\n", ["0", "2.5", "1.5"]),
        ("Weight;HYRIV_ID\n0,5;1\n1;2\n", ["0", "0.5"]),
        ("1 2 2\n2 1 1\n", ["0", "1", "2", "3", "1", "2"]),
        ('"","x"\n"1",2\n"2",2\n', ["0", "1"]),
        ("1,7,x\n2,7,x\n", ["0", "1"]),
    ],
)
def test_arrival_files(command, saved, text, passed):
    result = command("walk", saved("HYRIV_ID,NEXT_DOWN\n1,0\n2,1\n"), "--arrivals", saved(text, "arrivals"))
    assert [row[1] for row in result.rows] == ["passed", *passed]


def test_an_unknown_arrival_has_its_line(command, saved):
    with pytest.raises(InputError, match="marks, line 3: node 'z' is not in the tree"):
        command("walk", saved("a b\n"), "--root", "a", "--marks", saved("node\na\nz\n", "marks"))


@pytest.mark.parametrize("text", ["1,5,1\n2,3,2\n3,1,2\n", "id,h,reach\n1,5,1\n2,3,2\n3,1,2\n"])
def test_arrival_columns_by_number(command, saved, text):
    result = command("walk", saved("1,0\n2,1\n"), "--arrivals", saved(text, "arrivals"), "--at", 3, "--weight", 2)
    assert result.out == "node,passed\n1,0\n2,5\n2,8\n"


@pytest.mark.parametrize("tree", [np.array([-1, 0, 1]), pd.Series([1, 0, None], [2, 1, 0])])
def test_parents_by_position_and_weights_by_node(tree):
    assert walk(tree, [1, 2], weights={2: 30, 1: 10}).totals.tolist() == [0, 10]
    assert walk(nx.path_graph(3), {1: 10, 2: 30}, root=0).totals.tolist() == [0, 10]


def test_newick_in_double_quotes(saved):
    assert read_tree(saved('("A b":1,"C,d\'s":2)top;')).nodes.tolist() == ["top", "A b", "C,d's"]


def test_a_spreadsheets_error_cell_is_noticed(tmp_path):
    book = openpyxl.Workbook()
    for row in (["node", "parent"], ["a", None], ["b", "#REF!"], ["c", "a"]):
        book.active.append(row)
    book.save(tmp_path / "tree.xlsx")
    with pytest.warns(Notice, match="B3, with #REF!"):
        read_tree(tmp_path / "tree.xlsx")


def test_a_root_with_a_text_label_may_be_its_own_parent():
    with pytest.warns(Notice, match="was taken as a root"):
        assert Tree.from_parents([("a", "a"), ("b", "a")]).parents.tolist() == [-1, 0]


@pytest.mark.parametrize(
    ("text", "root", "in_python", "on_command_line"),
    [
        ("node,parent\na,b\n", None, "pass `root` or use Tree.from_edges", "for a list of edges, pass --root"),
        ("node,parent\na,b\nc,d\n", "a", "give `root` a list with one for", "give --root once for each tree"),
    ],
)
def test_advice_names_the_keyword_or_the_flag(command, saved, text, root, in_python, on_command_line):
    with pytest.raises(InputError, match=in_python):
        read_tree(saved(text), root=root)
    flags = [] if root is None else ["--root", root]
    with pytest.raises(InputError, match=on_command_line):
        command("walk", saved(text), "--sum", 1, *flags)


def test_a_walk_survives_pickling():
    result = walk({1: None, 2: 1}, [1, 2])
    assert pickle.loads(pickle.dumps(result)).to_dict() == {"node": [1, 2], "passed": [0, 1]}
