"""Pages in a real browser. Its clock stands still until a test lets time pass."""

import io

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import knockon
from tests.conftest import ROOT

FRIENDS = [ROOT / "examples/friends.csv", "--nodes", ROOT / "examples/people.csv", "--by-group", "team"]
SCHOOL = [ROOT / "examples/school.csv", "--budget", 8, "--by-group", "Class", "--rng", 1, "--effort", 0.1]
CHANCE = ["--model", "independent", "--probability", 0.5, "--rng", 1]
WHOLE_PLAY = 20_000  # milliseconds
MOMENT = 200


@pytest.fixture
def made(command, opened, tmp_path):
    def make(*arguments, **options):
        assert command(*arguments, "--plot", "page.html").status == 0
        return opened(tmp_path / "page.html", **options)

    return make


def look_up(page, query):
    page.fill("#search", query)
    page.press("#search", "Enter")
    page.clock.run_for(MOMENT)
    return page.inner_text("#card")


def pixels(page, selector="#drawing"):
    page.clock.run_for(MOMENT)
    saved = page.locator(selector).evaluate(
        "canvas => [...atob(canvas.toDataURL().split(',')[1])].map(c => c.charCodeAt())"
    )
    return np.array(Image.open(io.BytesIO(bytes(saved))).convert("RGBA"), int)


def coloured(page, selector="#drawing"):
    """How many pixels are neither white, grey nor black."""
    return (np.ptp(pixels(page, selector)[..., :3], axis=2) > 40).sum()


def place_of(page, name):
    """Where a node is drawn, within the canvas."""
    x, y = page.evaluate("name => [page.camera.xs, page.camera.ys].map(all => all[data.names.indexOf(name)])", name)
    return {"x": x, "y": y}


KINDS = {
    "spread": (["spread", *FRIENDS, "--seeds", "Ana,Bea"], "dan", "Dan believes from round", "2 of 9", "4 of 9"),
    "simulate": (
        ["simulate", *FRIENDS, "--seeds", "Ana", *CHANCE],
        "bea",
        "of 1,000 runs",
        "about 1 of 9",
        "In the end",
    ),
    "seeds": (["choose-seeds", *FRIENDS, "--rng", 1], "iris", "Convinced by", "2 of 9", "9 of 9"),
    "seeds by chance": (
        ["choose-seeds", *FRIENDS, "--budget", 1, *CHANCE],
        "iris",
        "Most often",
        "about 1 of",
        "In the end",
    ),
    "blockers": (
        ["choose-blockers", *FRIENDS, "--seeds", "Ana", "--count", 1, "--budget", 1],
        "iris",
        "Iris never believes",
        "1 of 9",
        "Round",
    ),
    "outbreak": (
        [
            "choose-blockers",
            *FRIENDS,
            "--random-seeds",
            1,
            "--budget",
            1,
            "--model",
            "sir",
            "--recovery",
            0.5,
            *CHANCE[2:],
        ],
        "iris",
        "Iris is infected in",
        "about 1 of 9 are infected",
        "In the end",
    ),
    "rumor": (["solve", "rumor", ROOT / "examples/rumor.in"], "4", "at minute 3", "2 of 7", "6 of 7"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_page_plays_and_gives_a_reason(made, kind):
    arguments, query, reason, first_caption, last_caption = KINDS[kind]
    page = made(*arguments)
    at_the_end = pixels(page)
    page.click("#play")
    assert page.inner_text("#play") == "Pause"
    assert page.inner_text("#caption").startswith("Round 0: ")
    assert first_caption in page.inner_text("#caption")
    assert (pixels(page) != at_the_end).any()

    page.clock.run_for(WHOLE_PLAY)
    assert page.inner_text("#play") == "Play"
    assert last_caption in page.inner_text("#caption")
    assert (pixels(page) == at_the_end).all()
    assert reason in look_up(page, query)


def test_the_frames_are_the_rounds_and_colour_ever_more_dots(made, command):
    arguments = ["spread", FRIENDS[0], "--seeds", "Ana,Hana"]
    page, captions, colours = made(*arguments), [], []
    rounds = command(*arguments, "--by-round").rows[1:]
    for number, _, _ in rounds:
        page.fill("#frame", number)
        captions.append(page.inner_text("#caption"))
        colours.append(coloured(page))
    assert captions == [f"Round {number}: {total} of 9 believe" for number, _, total in rounds]
    assert colours[0] == 0
    assert (np.diff(colours) > 0).all()


def test_pointing_gives_the_name_the_group_and_the_words_of_why(made, command):
    arguments = ["spread", *FRIENDS, "--seeds", "Ana,Bea"]
    page = made(*arguments)
    for name, team in [("Cruz", "north"), ("Eva", "south")]:
        page.hover("#drawing", position=place_of(page, name))
        why = [line.strip() for line in command(*arguments, "--why", name).out.splitlines()]
        assert page.locator("#card > *").all_inner_texts() == [name, f"team {team}", *why]
    page.hover("h1")
    assert "Point at a dot" in page.inner_text("#card")


def test_the_school_opens_with_its_plan(made, command):
    page, rows = made("choose-seeds", *SCHOOL), command("choose-seeds", *SCHOOL).rows[1:]
    assert page.inner_text("h1").startswith("8 seeds reach")
    assert "half of its neighbours" in page.inner_text("#assumption")
    for heading, names in zip(page.locator("#chosen dt").all(), page.locator("#chosen dd").all(), strict=True):
        own = [name for name, group in rows if f"Class {group}" == heading.inner_text()]
        assert names.locator("button").all_inner_texts() == own
    assert page.locator("#chosen button").count() == 8
    page.locator("#worst-off button").first.click()
    assert "never believes" in page.inner_text("#card")


def test_blockers_have_a_before_and_an_after(made):
    page = made("choose-blockers", FRIENDS[0], "--seeds", "Ana,Bea", "--budget", 1)
    assert "2 of 9" in page.inner_text("#caption")
    after = pixels(page)
    page.get_by_label("Before", exact=True).check()
    assert "4 of 9" in page.inner_text("#caption")
    assert (pixels(page) != after).any()
    before_words, after_words = look_up(page, "Cruz").split("After")
    assert "Cruz believes from round 1" in before_words
    assert "Cruz is blocked" in after_words


def test_a_search_ignores_case_and_accents_and_prefers_the_whole_name(opened, tmp_path):
    names = ["Ana García", "Mariana", "Ana", "Zoë"]
    knockon.write_page(knockon.spread(nx.path_graph(names), ["Zoë"]).by_group([*"xxyy"]), tmp_path / "page.html")
    page = opened(tmp_path / "page.html")
    for query, found in {"ana": ["Ana", "Ana García", "Mariana"], "GARCIA an": ["Ana García"], "zoe": ["Zoë"]}.items():
        page.fill("#search", query)
        assert [text.partition("group")[0] for text in page.locator("#matches button").all_inner_texts()] == found
    page.fill("#search", "nobody")
    assert page.inner_text("#matches") == "Nobody in the drawing has that name."


def test_hostile_labels_stay_text(opened, tmp_path):
    names = [
        "</script><script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "<!--",
        '"&amp;',
        "{{ 7 * 7 }}",
        "$&",
    ]
    chosen = knockon.choose_seeds(nx.path_graph(names), 2, threshold=1, rng=1)
    knockon.write_page(chosen.by_group(["</style><b>", *["</title><i>"] * 5]), tmp_path / "page.html")
    page = opened(tmp_path / "page.html")
    for name in names:
        look_up(page, name)
        assert page.inner_text("#card h3") == name
    assert sorted(page.locator("#chosen button").all_inner_texts()) == sorted(chosen)
    assert "</style><b>" in page.inner_text("#groups")
    assert page.locator("img").count() == 0


def test_it_works_by_keyboard(made):
    page = made("spread", FRIENDS[0], "--seeds", "Ana,Hana")
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == "drawing":
            break
    visited = []
    for key in ["ArrowLeft"] * 6 + ["ArrowRight"] * 3:
        page.keyboard.press(key)
        visited.append(place_of(page, page.inner_text("#card h3"))["x"])
    assert visited[0] > visited[5] < visited[6] < visited[8]

    whole = pixels(page)
    page.keyboard.press("+")
    assert (pixels(page) != whole).any()
    page.keyboard.press("0")
    assert (pixels(page) == whole).all()
    page.keyboard.press(" ")
    assert page.inner_text("#caption").startswith("Round 0")


def test_the_wheel_zooms_around_the_pointer_and_dragging_pans(made):
    page = made("spread", FRIENDS[0], "--seeds", "Ana")
    anchor, other = place_of(page, "Dan"), place_of(page, "Ana")
    page.hover("#drawing", position=anchor)
    page.mouse.wheel(0, -300)
    page.wait_for_selector("#drawing.zoomed")
    assert place_of(page, "Dan") == pytest.approx(anchor, abs=2)
    assert abs(place_of(page, "Ana")["x"] - anchor["x"]) > 1.5 * abs(other["x"] - anchor["x"])
    page.drag_and_drop(
        "#drawing", "#drawing", source_position={"x": 300, "y": 300}, target_position={"x": 340, "y": 300}
    )
    assert place_of(page, "Dan")["x"] == pytest.approx(anchor["x"] + 40, abs=2)


def test_it_fits_a_phone_and_answers_a_tap_and_a_pinch(made):
    page = made("choose-seeds", *SCHOOL, on_phone=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.tap("#drawing", position=place_of(page, "Zoe"))
    assert page.inner_text("#card h3") == "Zoe"

    box, touches = page.locator("#drawing").bounding_box(), page.context.new_cdp_session(page)
    for kind, gap in [("touchStart", 20), ("touchMove", 50), ("touchMove", 90)]:
        fingers = [{"x": 180 + side * gap, "y": box["y"] + box["height"] / 2} for side in (-1, 1)]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_selector("#drawing.zoomed")


def test_print_shows_the_end_of_both_views_and_every_list(opened, tmp_path):
    knockon.write_page(knockon.choose_blockers(nx.path_graph(300), [0], 1, candidates=[250]), tmp_path / "page.html")
    page = opened(tmp_path / "page.html")
    page.fill("#frame", "0")
    assert page.locator("#worst-off button").last.is_hidden()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("#explorer").is_hidden()
    assert page.locator("#worst-off button").last.is_visible()
    captions = page.locator("figcaption").all_inner_texts()
    assert captions == ["Before. Round 299: 300 of 300 believe", "After. Round 299: 250 of 300 believe"]
    assert coloured(page, "#printed canvas >> nth=0") > coloured(page, "#printed canvas >> nth=1") > 0


def test_arrowheads_stand_at_the_node_that_is_influenced(opened, tmp_path):
    def ink_beside(page, name, other):
        (x, y), (far_x, _) = place_of(page, name).values(), place_of(page, other).values()
        middle = round(x + 17 * np.sign(far_x - x))
        return pixels(page)[round(y) - 5 : round(y) + 6, middle - 3 : middle + 4, 3].sum()

    for kind, ratio in [(nx.DiGraph, pytest.approx(5, abs=3)), (nx.Graph, pytest.approx(1, abs=0.2))]:
        knockon.write_page(knockon.spread(kind([("a", "b")]), []), tmp_path / "page.html")
        page = opened(tmp_path / "page.html")
        assert ink_beside(page, "b", "a") / ink_beside(page, "a", "b") == ratio


def test_without_scripts_the_plan_can_still_be_read(command, browser, tmp_path):
    command("choose-seeds", *SCHOOL, "--plot", "page.html")
    with browser.new_context(java_script_enabled=False, offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "page.html").as_uri())
        assert page.locator("#chosen button:visible").count() == 8
        assert page.locator("#groups tbody tr:visible").count() == 4
        assert page.locator("#play").is_hidden()


def test_the_page_of_a_contest_follows_the_language(process, opened, tmp_path):
    process("solve", "rumor", ROOT / "examples/rumor.in", "--lang", "es", "--plot", tmp_path / "page.html")
    page = opened(tmp_path / "page.html")
    assert page.get_attribute("html", "lang") == "es"
    assert "minuto 3" in look_up(page, "4")
    assert not {"the", "of", "and", "believe", "round", "Play"} & set(page.inner_text("body").split())


@pytest.mark.parametrize("nodes", [0, 1])
def test_a_network_with_next_to_nothing_in_it(opened, tmp_path, nodes):
    knockon.write_page(knockon.spread(nx.empty_graph(nodes), []), tmp_path / "page.html")
    page = opened(tmp_path / "page.html")
    page.clock.run_for(MOMENT)
    assert page.locator("#play:disabled").count() == nodes
