"""What a page's file holds. These tests need no browser."""

import base64
import json
import re

import networkx as nx
import numpy as np
import pytest
from lxml import html

import knockon
from tests.conftest import ROOT

KARATE = nx.relabel_nodes(nx.Graph(nx.karate_club_graph().edges), "Somebody{}x".format)
HALVES = {name: "west" if at % 2 else "east" for at, name in enumerate(KARATE)}
FIRST = ["Somebody0x"]


@pytest.fixture
def written(tmp_path):
    """Write a page, and give its text, its elements and the data of its script."""

    def write(result, **options):
        knockon.write_page(result, tmp_path / "page.html", **options)
        text = (tmp_path / "page.html").read_text(encoding="utf-8")
        page = html.fromstring(text)
        return text, page, json.loads(page.get_element_by_id("data").text)

    return write


def listed(page, section):
    return [entry.text for entry in page.xpath(f"//*[@id='{section}']//dd/*")]


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_drawing_has_the_networks_edges_and_the_cascades_rounds(written, seed, directed):
    graph = nx.relabel_nodes(nx.gnm_random_graph(40, 70, seed, directed), str)
    cascade = knockon.spread(graph, ["0", "1", "2"], count=1, blocked=["3"])
    _, page, data = written(cascade)
    names, (view,) = data["names"], data["views"]
    edges = [(names[node], names[target]) for node, targets in enumerate(data["targets"]) for target in targets]
    assert type(graph)(edges).edges == graph.edges

    graph.remove_node("3")
    rounds = nx.multi_source_dijkstra_path_length(graph, {"0", "1", "2"})
    never = len(view["captions"])
    assert view["starts"] == [rounds.get(name, never) for name in names]
    assert set(listed(page, "worst-off")) == set(graph) - set(rounds)
    assert [names[node] for node in view["blocked"]] == ["3"]


def test_chances_grow_as_they_must_along_a_chain(written):
    simulation = knockon.simulate(nx.path_graph("abcd"), ["a"], model="independent", probability=0.6, runs=4000, rng=1)
    _, page, data = written(simulation)
    (view,) = data["views"]
    order = [data["names"].index(name) for name in "bcd"]
    levels = np.array([list(base64.b64decode(frame)) for frame in view["levels"]])[:, order]
    expected = np.tril(np.ones((5, 3)), -1) * [1, 0.6, 0.36]  # as shares of the highest chance
    assert levels / 255 == pytest.approx(expected, abs=0.03)
    means = [float(re.search(r"about ([\d.]+)", caption)[1]) for caption in view["captions"]]
    assert means == pytest.approx([1, 1.6, 1.96, 2.176, 2.176], abs=0.08)
    assert view["reasons"][order[1]][1] == "  Most often convinced by: b"
    assert listed(page, "worst-off") == ["c", "d"]


def test_the_groups_are_those_of_the_table_with_the_worst_off_first(written):
    counts = knockon.choose_seeds(nx.disjoint_union(nx.star_graph(7), nx.path_graph(3)), 1).by_group([*"aaaaaaabbbb"])
    _, page, _ = written(counts)
    rows = [[cell.text for cell in row] for row in page.xpath("//*[@id='groups']//tbody/tr")]
    assert rows == [["group b", "0", "1 of 4 (25%)"], ["group a", "1", "7 of 7 (100%)"]]


@pytest.mark.parametrize("keyword", ["fair", "by"])
@pytest.mark.filterwarnings("ignore:left out:knockon.Notice")
def test_the_groups_of_a_plan_are_shown_unasked(written, keyword):
    _, _, data = written(knockon.choose_seeds(KARATE, 2, rng=1, effort=0.01, **{keyword: HALVES}))
    assert data["groups"] == [f"group {HALVES[name]}" for name in data["names"]]


LEADERS = {name: "Somebody0x" if half == "west" else "Somebody33x" for name, half in HALVES.items()}
NAMED = {
    "spread": lambda: knockon.spread(KARATE, FIRST, blocked=["Somebody2x"]).by_group(HALVES),
    "simulate": lambda: knockon.simulate(KARATE, FIRST, rng=1),
    "seeds": lambda: knockon.choose_seeds(KARATE, 1, already=FIRST, rng=1, effort=0.01),
    "blockers": lambda: knockon.choose_blockers(KARATE, FIRST, 2, model="linear", rng=1, effort=0.01).by_group(HALVES),
    "groups named after people": lambda: knockon.spread(KARATE, FIRST).by_group(LEADERS),
    "fair to such groups": lambda: knockon.choose_seeds(KARATE, 1, fair=LEADERS, rng=1, effort=0.01),
    "fair to them, shown by others": lambda: knockon.choose_seeds(KARATE, 1, fair=LEADERS, effort=0.01).by_group(
        HALVES
    ),
}


@pytest.mark.parametrize("kind", NAMED)
def test_hidden_names_are_nowhere_in_the_file(written, kind):
    result = NAMED[kind]()
    assert "Somebody" in written(result)[0]
    text, _, data = written(result, hide_names=True)
    assert "somebody" not in text.casefold()
    assert data["xs"] == sorted(data["xs"])
    assert data["names"] == [f"Person #{number}" for number in range(1, 35)]


def test_hidden_names_leave_classes_that_only_share_a_number_with_a_pupil(written):
    cascade = knockon.spread(nx.path_graph(6), [0])
    assert set(written(cascade.by_group([1, 1, 1, 2, 2, 2]), hide_names=True)[2]["groups"]) == {"group 1", "group 2"}
    assert set(written(cascade.by_group([1, 1, 1, 4, 4, 4]), hide_names=True)[2]["groups"]) == {"Group #1", "Group #2"}


def test_a_contest_hides_its_people_too(command, tmp_path):
    command("solve", "rumor", ROOT / "examples/rumor.in", "--plot", "page.html", "--hide-names")
    assert not re.search(r"(person|people) \d", (tmp_path / "page.html").read_text(encoding="utf-8"), re.I)


@pytest.mark.parametrize("plot", [[], ["--plot", "picture.png"]])
def test_names_are_hidden_only_in_a_page(command, plot):
    done = command("spread", ROOT / "examples/friends.csv", "--top", 1, "--hide-names", *plot)
    assert done.status == 2
    assert "--plot FILE.html" in done.err


@pytest.mark.parametrize("hide_names", [False, True])
def test_of_a_large_network_a_part_is_drawn_and_the_page_says_so(written, hide_names):
    stars = nx.disjoint_union_all([nx.empty_graph(6000), nx.star_graph(30), nx.star_graph(20)])
    blockers = knockon.choose_blockers(stars, [6001, 6032], 1, count=1, effort=0.01)
    _, page, data = written(blockers.by_group([node % 3 for node in stars]), hide_names=hide_names)
    assert "only a part: the 52 of 6,052 nodes" in page.text_content()
    assert listed(page, "chosen")[0] == data["names"][data["views"][1]["blocked"][0]]


def test_contacts_play_by_their_times(written):
    contacts = knockon.Network.from_edges([("a", "b"), ("b", "c"), ("c", "d")], time=[10, 5000, 20])
    (view,) = written(knockon.spread(contacts, ["a"], count=1))[2]["views"]
    assert [caption.partition(" (")[2] for caption in view["captions"][1:]] == [
        "time 10): 2 of 4 believe",
        "time 5000): 3 of 4 believe",
    ]


def test_one_result_gives_one_file_that_points_nowhere(written):
    simulation = knockon.simulate(KARATE, FIRST, rng=1)
    text, page, _ = written(simulation)
    assert text == written(simulation)[0]
    assert [link for _, _, link, _ in page.iterlinks()] == ["data:,"]
    assert "http" not in text


@pytest.mark.parametrize("words", [("rank",), ("walk",), ("compare", "--budget", 1), ("solve", "knockout")])
def test_other_commands_refuse_a_page_before_reading(command, words):
    with pytest.raises(knockon.InputError, match="a page is for"):
        command(*words, "absent.csv", "--plot", "page.HTML")


def test_other_results_have_no_page(tmp_path):
    with pytest.raises(knockon.InputError, match="a page shows the result of"):
        knockon.write_page(knockon.rank([(1, 2)]), tmp_path / "page.html")
    assert not list(tmp_path.iterdir())
