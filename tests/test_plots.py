import itertools
from xml.etree import ElementTree

import networkx as nx
import pytest
from matplotlib import pyplot
from matplotlib.text import Text

import knockon
from knockon.plots.drawing import save_plot
from tests import inputs, oracles
from tests.conftest import ROOT

NAMES = ["$a$", "<b>", "[/red]", r"$\frac{"]
KARATE = list(nx.karate_club_graph().edges)
CHAIN = list(itertools.pairwise(NAMES))


def named(graph):
    return nx.relabel_nodes(graph, "Somebody {}".format)


def bracket(rounds):
    return [(f"Player {a}", f"Player {b}") for a, b in oracles.bouts(inputs.random_winners(1, rounds))]


RESULTS = {
    "karate": lambda: knockon.spread(KARATE, [0, 33], blocked=[2]),
    "crowded names": lambda: knockon.spread(named(nx.barabasi_albert_graph(80, 3, seed=1)), ["Somebody 0"], count=1),
    "isolated": lambda: knockon.spread(named(nx.empty_graph(30)), []),
    "one node": lambda: knockon.spread(nx.empty_graph(1), [0]),
    "directed": lambda: knockon.spread(nx.gn_graph(12, seed=1), [11]),
    "directed names": lambda: knockon.spread(named(nx.gn_graph(12, seed=1)), ["Somebody 11"]),
    "seeds": lambda: knockon.choose_seeds(nx.path_graph(5)),
    "seeds by chance": lambda: knockon.choose_seeds(nx.path_graph(5), 1, random_thresholds=True, rng=1),
    "blockers": lambda: knockon.choose_blockers(nx.path_graph(5), [0], 1),
    "many rounds": lambda: knockon.spread(nx.path_graph(5000), [0]),
    "no rounds": lambda: knockon.spread(nx.path_graph(100), []),
    "sizes": lambda: knockon.simulate(KARATE, [0], rng=1),
    "one run": lambda: knockon.simulate(nx.path_graph(2), [0], runs=1),
    "arrivals": lambda: knockon.walk(named(nx.balanced_tree(2, 4)), ["Somebody 1"] * 5, root="Somebody 0"),
    "no arrivals": lambda: knockon.walk({1: None}, []),
    "deep tree": lambda: knockon.walk(nx.random_labeled_tree(140, seed=1), marks=range(0, 140, 9), root=0),
    "huge tree": lambda: knockon.walk({node: node // 3 for node in range(1, 20_000)}, marks=[2, 7]),
    "bracket": lambda: knockon.rank(bracket(7)),
    "large field": lambda: knockon.rank(bracket(9)),
    "cycle": lambda: knockon.rank([(1, 2), (2, 1), (2, 3)], cycles="tie"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_labels_lie_inside_the_figure_and_never_overlap(name):
    ax = knockon.plot(RESULTS[name]())
    figure = ax.figure
    figure.canvas.draw()
    texts = [text for axes in (ax, *ax.child_axes) for text in axes.texts] + [ax._left_title]
    boxes = [Text.get_window_extent(text) for text in texts] + [
        legend.get_window_extent() for legend in [ax.legend_] if legend
    ]
    pyplot.close(figure)
    assert all(figure.bbox.padded(1).contains(*corner) for box in boxes for corner in box.corners())
    assert not any(one.padded(-0.5).overlaps(other.padded(-0.5)) for one, other in itertools.combinations(boxes, 2))


@pytest.mark.parametrize(
    "result",
    [knockon.spread(CHAIN, NAMES[:1]), knockon.rank(CHAIN), knockon.walk(CHAIN, NAMES, root=NAMES[0])],
    ids=lambda result: type(result).__name__,
)
def test_svg_keeps_names_as_typed(result, tmp_path):
    save_plot(result, tmp_path / "picture.svg")
    texts = [element.text for element in ElementTree.parse(tmp_path / "picture.svg").findall(".//{*}text")]
    assert {text.partition(": ")[0] for text in texts} >= set(NAMES)


@pytest.mark.parametrize(
    ("problem", "kind", "magic"),
    [("rumor", "svg", b"<?xml"), ("slowdown", "png", b"\x89PNG"), ("knockout", "pdf", b"%PDF")],
)
def test_solve_draws_the_same_file_every_time_and_still_answers(process, tmp_path, problem, kind, magic):
    example, pictures = ROOT / f"examples/{problem}.in", [tmp_path / f"{name}.{kind}" for name in "ab"]
    for picture in pictures:
        done = process("solve", problem, "--plot", picture, stdin=example.read_bytes())
        assert done.stdout == example.with_suffix(".out").read_bytes()
    assert pictures[0].read_bytes() == pictures[1].read_bytes()
    assert pictures[0].read_bytes().startswith(magic)


def test_drawing_on_the_users_axes():
    figure, (left, right) = pyplot.subplots(1, 2)
    assert knockon.plot(knockon.rank(CHAIN), left) is left
    assert knockon.plot(knockon.spread(CHAIN, []), right) is right
    figure.canvas.draw()
    pyplot.close(figure)
    assert {text.get_text() for text in right.texts} == set(NAMES)


def test_characters_that_no_font_has_get_one_notice(tmp_path):
    with pytest.warns(knockon.Notice, match="no installed font") as caught:
        save_plot(knockon.spread([("\U000f1234", "\U000f1235")], []), tmp_path / "picture.png")
    assert len(caught) == 1
