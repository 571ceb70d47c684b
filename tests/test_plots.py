import itertools
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image, ImageSequence
from scipy.spatial.distance import pdist

import knockon
from knockon.plots import animation
from knockon.plots.animation import write_gif
from knockon.plots.drawing import save_plot
from knockon.plots.network import NetworkPicture
from knockon.plots.stress import stress_places
from tests import inputs, oracles
from tests.conftest import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:.*expected ranks are left empty:knockon.Notice")

NAMES = ["$a$", "<b>", "[/red]", r"$\frac{"]
KARATE = list(nx.karate_club_graph().edges)
CHAIN = list(itertools.pairwise(NAMES))


def named(graph):
    return nx.relabel_nodes(graph, "Somebody {}".format)


def bracket(rounds):
    return [(f"Player {a}", f"Player {b}") for a, b in oracles.bouts(inputs.random_winners(1, rounds))]


GROUPS = {"round": ["Group", "Group", "Quarter-finals", "Final"], "winner": [*"ABBA"], "loser": [*"DECB"]}
RESULTS = {
    "karate": lambda: knockon.spread(KARATE, [0, 33], blocked=[2]),
    "crowded names": lambda: knockon.spread(named(nx.barabasi_albert_graph(80, 3, seed=1)), ["Somebody 0"], count=1),
    "isolated": lambda: knockon.spread(named(nx.empty_graph(30)), []),
    "one node": lambda: knockon.spread(nx.empty_graph(1), [0]),
    "directed": lambda: knockon.spread(nx.gn_graph(12, seed=1), [11]),
    "directed names": lambda: knockon.spread(named(nx.gn_graph(12, seed=1)), ["Somebody 11"]),
    "seeds": lambda: knockon.choose_seeds(nx.path_graph(5)),
    "seeds by chance": lambda: knockon.choose_seeds(nx.path_graph(5), 1, model="linear", rng=1),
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
    "groups": lambda: knockon.rank(GROUPS, round="round", group_stage="Group"),
    "one group": lambda: knockon.spread(CHAIN, NAMES[:1]).by_group([*"aaaa"]),
    "two groups": lambda: knockon.simulate(CHAIN, NAMES[:1], rng=1).by_group(["a" * 30, "b", "b", "b"]),
    "small tree": lambda: knockon.walk({"node": range(7), "parent": [None, *range(6)], "km": [1] * 7}, sum="km"),
    "one match": lambda: knockon.rank([(1, 2)]),
    "cycle": lambda: knockon.rank([(1, 2), (2, 1), (2, 3)], cycles="tie"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_labels_lie_inside_the_figure_and_never_overlap(name):
    ax = knockon.plot(RESULTS[name]())
    figure = ax.figure
    figure.canvas.draw()
    texts = [text for axes in (ax, *ax.child_axes) for text in axes.texts if text.get_text()]
    texts.append(ax._left_title)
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


def test_a_tree_shows_kept_names_and_tells_what_it_leaves_out():
    table = {"node": [1, 2, 3], "parent": [0, 1, 1], "name": ["", "", "lake"], "km": [1, 2, 3], "chance": [1, 1, 0.5]}
    with pytest.warns(knockon.Notice, match="drew 'km' and not 'chance'"):
        ax = knockon.plot(knockon.walk(table, sum="km", product="chance", keep="name"))
    pyplot.close(ax.figure)
    assert {text.get_text() for text in ax.texts} - {""} == {"2: 3", "3 (lake): 4"}


def test_the_skewed_totals_of_subtrees_get_distinct_colours():
    ax = knockon.plot(knockon.walk({node: node // 2 for node in range(1, 1024)}, count=True, subtree=True))
    pyplot.close(ax.figure)
    assert len({tuple(colour) for colour in ax.collections[0].get_colors()}) == 10  # one for each level


def test_drawing_on_the_users_axes():
    figure, (left, right) = pyplot.subplots(1, 2)
    assert knockon.plot(knockon.rank(CHAIN), left) is left
    assert knockon.plot(knockon.spread(CHAIN, []), right) is right
    figure.canvas.draw()
    pyplot.close(figure)
    assert {text.get_text() for text in right.child_axes[0].texts} == set(NAMES)


def test_a_title_on_the_users_low_axes_does_not_become_a_column_of_words():
    ax = knockon.plot(RESULTS["one group"](), Figure((8, 1.5)).add_subplot())
    assert ax._left_title.get_window_extent().height < ax.get_window_extent().height / 4


def test_characters_that_no_font_has_get_one_notice(tmp_path):
    with pytest.warns(knockon.Notice, match="no installed font") as caught:
        save_plot(knockon.spread([("\U000f1234", "\U000f1235")], []), tmp_path / "picture.png")
    assert len(caught) == 1


def every_text(ax):
    return {text.get_text() for text in ax.figure.findobj(Text)}


def test_a_larger_network_is_drawn_with_only_the_chosen_named():
    network = nx.relabel_nodes(nx.barabasi_albert_graph(150, 2, seed=1), lambda node: f"n{node}")
    network.add_nodes_from(["alone", "apart"])
    for model in ({}, {"model": "linear"}):
        chosen = knockon.choose_seeds(network, 3, rng=1, effort=0.1, **model)
        assert every_text(knockon.plot(chosen, Figure().add_subplot())) & set(network) == set(chosen)


@pytest.mark.parametrize(("nodes", "words"), [(9, {"before", "after"}), (2500, {"before blocking", "after blocking"})])
@pytest.mark.parametrize("model", [{}, {"model": "linear"}])
def test_blockers_get_before_and_after(nodes, words, model):
    blockers = knockon.choose_blockers(nx.path_graph(nodes), [0], 1, effort=0.01, **model)
    assert words <= every_text(knockon.plot(blockers, Figure().add_subplot()))


def test_crowded_names_cover_neither_each_other_nor_a_seed():
    network = named(nx.barabasi_albert_graph(300, 5, seed=1))
    hubs = [f"Somebody {number}" for number in range(25)]
    ax = knockon.plot(knockon.spread(network, hubs), Figure((7, 5.8), layout="constrained").add_subplot())
    ax.figure.draw_without_rendering()
    panel = ax.child_axes[0]
    boxes = [text.get_window_extent() for text in panel.texts]
    (seeds,) = [dots.get_offsets() for dots in panel.collections if len(dots.get_offsets()) == len(hubs)]
    assert len(boxes) == len(hubs)
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))
    assert not any(box.padded(5).count_contains(panel.transData.transform(seeds)) for box in boxes)


@pytest.mark.parametrize("model", [{}, {"model": "linear"}])
def test_the_seeds_of_a_huge_network_are_drawn_with_those_around_them(model):
    stars = named(nx.disjoint_union_all([nx.star_graph(50), nx.star_graph(40), nx.empty_graph(2000)]))
    chosen = knockon.choose_seeds(stars, 2, rng=1, effort=0.01, **model)
    texts = every_text(knockon.plot(chosen, Figure().add_subplot()))
    assert {"Somebody 0", "Somebody 51"} <= texts
    assert any("only the 92 nodes" in text.replace("\n", " ") for text in texts)
    assert not any("rng" in text for text in texts)


@pytest.mark.parametrize(
    ("leaves", "words"), [(3, {"group a: 4 of 4", "group b: 4 of 4"}), (1100, {"a (1,101)", "b (1,101)", "Somebody 0"})]
)
def test_groups_that_were_planned_apart_are_named(leaves, words):
    stars = named(nx.disjoint_union(nx.star_graph(leaves), nx.star_graph(leaves)))
    chosen = knockon.choose_seeds(stars, 1, by=[*"a" * (leaves + 1), *"b" * (leaves + 1)], effort=0.01)
    assert words <= every_text(knockon.plot(chosen, Figure().add_subplot()))


PLACES = {"a": (-10, 0), "b": (30, 0), "c": (-10, 20.5)}


@pytest.mark.parametrize("kind", ["graphml", "gexf", "gml", "table"])
def test_a_files_own_places_are_kept(kind, tmp_path, saved):
    graph, path, keywords = nx.path_graph(PLACES), tmp_path / f"map.{kind}", {}
    for node, (x, y) in PLACES.items():
        place = {"x": float(x), "y": float(y)}
        graph.add_node(node, **{"gexf": {"viz": {"position": place}}, "gml": {"graphics": place}}.get(kind, place))
    if kind == "table":
        path = saved("source,target\na,b\nb,c\n", "edges.csv")
        keywords["nodes"] = saved("node,x,y\nc,-10,20.5\na,-10,0\nb,30,0\n", "nodes.csv")
    else:
        getattr(nx, f"write_{kind}")(graph, path)
    ax = knockon.plot(knockon.spread(knockon.read_network(path, **keywords), []), Figure().add_subplot())
    a, b, c = (np.array(text.get_position()) for text in ax.child_axes[0].texts)
    assert np.array([b - a, c - a]) / (b - a)[0] * 40 == pytest.approx(np.array([[40, 0], [0, 20.5]]))


@pytest.mark.parametrize("xs", [[0, 0, 1, 1], [1, 2, 3, None]])
def test_an_x_and_y_that_are_no_places_get_a_notice(xs):
    graph = nx.path_graph(4)
    graph.add_nodes_from((node, {"x": x, "y": 0}) for node, x in enumerate(xs))
    with pytest.warns(knockon.Notice, match="does not use x and y"):
        knockon.plot(knockon.spread(graph, [0]), Figure().add_subplot())


@pytest.fixture
def headings(monkeypatch):
    """Those of the frames of an animation, of which there are at most four."""
    shown = []
    show_round = NetworkPicture.show_round

    def record(picture, number, heading):
        shown.append(heading)
        show_round(picture, number, heading)

    monkeypatch.setattr(NetworkPicture, "show_round", record)
    monkeypatch.setattr("knockon.plots.animation._MOST_FRAMES", 4)
    return shown


def test_a_long_cascade_plays_in_fewer_frames(command, saved, tmp_path, headings):
    chain = saved("".join(f"{node} {node + 1}\n" for node in range(9)))
    command("spread", chain, "--seeds", "0", "--by-round", "--plot", tmp_path / "chain.gif")
    assert headings == [f"Round {number}: {number + 1} of 10 believe" for number in (0, 3, 6, 9)]
    with Image.open(tmp_path / "chain.gif") as gif:
        colourful = [(np.ptp(frame.convert("RGB"), axis=2) > 30).sum() for frame in ImageSequence.Iterator(gif)]
    assert len(set(colourful)) == 4
    assert colourful == sorted(colourful)


@pytest.mark.parametrize("nodes", [6, 200])  # with all the names, and with only the seed's
def test_each_frame_is_the_whole_picture_of_its_round(command, saved, tmp_path, monkeypatch, nodes):
    redrawn = []

    def redraw_and_write(figure, picture, stream):
        write_gif(figure, picture, stream)
        for number, heading in animation._shown_rounds(picture):
            picture.show_round(number, heading)
            for artist in figure.findobj():
                artist.set_animated(False)
            figure.canvas.draw()
            redrawn.append(np.array(figure.canvas.buffer_rgba(), int)[..., :3])

    monkeypatch.setattr("knockon.plots.drawing.write_gif", redraw_and_write)
    tree = saved("".join(f"{node // 3} {node + 1}\n" for node in range(nodes - 1)))
    command("spread", tree, "--directed", "--seeds", "0", "--plot", "tree.gif")
    with Image.open(tmp_path / "tree.gif") as gif:
        frames = [np.array(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]
    assert len(frames) > 2
    for frame, whole in zip(frames, redrawn, strict=True):
        assert np.abs(frame - whole).max() < 64  # a GIF has only 256 colours
        assert frame[-1, 0].tolist() == [255, 255, 255]


@pytest.mark.parametrize("name", ["rumor", "rumores"])
def test_a_rumor_plays_and_still_answers(command, saved, headings, name):
    assert command("solve", name, saved("2\n2 0\n1 0\n1\n1\n"), "--plot", "a.gif").out == "0 1\n"
    assert headings == ["Round 0: 1 of 2 believe", "Round 1: 2 of 2 believe"]


@pytest.mark.parametrize("words", [("simulate",), ("choose-seeds",), ("rank",), ("solve", "knockout")])
def test_nothing_else_plays_and_that_is_said_before_reading(command, words):
    with pytest.raises(knockon.InputError, match="gif plays one cascade"):
        command(*words, "absent.csv", "--plot", "a.GIF")


def test_the_charts_of_a_study_show_their_tables():
    kite = nx.krackhardt_kite_graph()
    comparison = knockon.compare(kite, 3, model="linear", rng=1)
    lines = {
        line.get_label(): line.get_ydata().tolist() for line in knockon.plot(comparison, Figure().add_subplot()).lines
    }
    assert lines["chosen"] == comparison.to_dict()["mean"][:3]
    curve = knockon.simulate(kite, [0], rng=1).by_round()
    assert knockon.plot(curve, Figure().add_subplot()).lines[0].get_ydata().tolist() == curve.to_dict()["mean"]
    dots = knockon.plot(knockon.exposure([(0, 1), (1, 2)], [1, 2, 5]), Figure().add_subplot()).collections[0]
    assert dots.get_offsets().tolist() == [[1, 0], [2, 0.5], [5, 1]]


def test_two_peaks_give_the_chance_of_a_large_cascade():
    cliques = nx.disjoint_union_all([nx.complete_graph(50), *[nx.path_graph(2)] * 75])
    ax = knockon.plot(knockon.simulate(cliques, random_seeds=1, count=1, rng=1), Figure().add_subplot())
    assert any(text.startswith("large cascades: 2") for text in every_text(ax))


def test_a_picture_of_a_choice_gives_each_groups_reach():
    chosen = knockon.choose_seeds([(1, 2), (1, 3), (4, 5)], 1).by_group([*"aaabb"])
    assert {"group a: 3 of 3", "group b: 0 of 2"} <= every_text(knockon.plot(chosen, Figure().add_subplot()))


@pytest.mark.parametrize("side", [8, 30])
def test_a_grid_is_laid_out_as_one_with_all_pivots_or_a_few(side):
    grid = nx.grid_2d_graph(side, side)
    places = stress_places(nx.to_numpy_array(grid).astype(bool))
    assert np.corrcoef(pdist(places), pdist(list(grid)))[0, 1] > 0.98


def test_the_legend_of_a_product_does_not_pass_it_off_as_the_column():
    tree = {"node": [*"ab"], "parent": [None, "a"], "pass": [0.9, 0.5]}
    assert "product 0.45" in every_text(knockon.plot(knockon.walk(tree, product="pass"), Figure().add_subplot()))
