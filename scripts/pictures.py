"""Draw the manual's pictures into docs/pictures/, with the commands that a user would type.

The data are those of examples/, or made up here from fixed seeds.
"""

import csv
import itertools
import math
import random
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
WIDTH = 1100  # pixels: a little over the width of a page on GitHub
COLOURS = 128  # a palette of these makes a file a third of the size

# Each district's people, and its middle on the map.
DISTRICTS = {
    "Harbour": (26, (0, 1)),
    "Old Town": (22, (7, 7.5)),
    "Market": (24, (10, -1.5)),
    "Mill Lane": (22, (17.5, 7)),
    "Hillside": (20, (21, -1)),
}
NEIGHBOURING = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (2, 4), (3, 4)]
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))  # spreads points evenly over a disc
TOWN_SEED = 52  # one at which the rumour stops short of the last district
TOWN = "town.csv --nodes people.csv"
RUMOUR = "--seeds 1,2,3 --threshold 1/4"
CHANCE = "--model independent --probability 0.2 --rng 1"
OUTBREAK = "--model independent --probability 0.4 --rng 1"
COMMANDS = {
    "rumour.gif": f"spread {TOWN} {RUMOUR}",
    "spread.png": "spread examples/friends.csv --seeds Bea --threshold 1/3 --blocked Gus",
    "seeds.png": f"choose-seeds {TOWN} --budget 5 {CHANCE}",
    "blockers.png": f"choose-blockers {TOWN} {RUMOUR} --budget 3 --rng 1",
    "sizes.png": f"simulate town.csv --top 3 --runs 10000 {CHANCE}",
    "outbreak.png": "simulate meetings.csv --time when --seeds 1,2,3 --model sir --probability 0.2 --recovery 2d"
    " --by-round --rng 1",
    "compare.png": f"compare town.csv --budget 8 {CHANCE}",
    "compare-blockers.png": f"compare-blockers town.csv --random-seeds 1 --budget 40 {OUTBREAK}",
    "groups.png": f"simulate {TOWN} --top 3 --by-group district {CHANCE}",
    "fit.png": f"fit {TOWN} --adopted adopted --rng 1",
    "rank.png": "rank examples/cup.csv --round round",
    "walk.png": "walk examples/river.csv --sum km",
    "slowdown.png": "solve slowdown examples/slowdown.in",
}
PAGE = "choose-seeds examples/school.csv --budget 8 --by-group Class --rng 1"


def made_up_town(rng: random.Random) -> nx.Graph:
    """People know many of those who live near them, and a few in the next district."""
    town = nx.Graph()
    members: list[range] = []
    for district, (count, (x, y)) in DISTRICTS.items():
        members.append(range(len(town) + 1, len(town) + count + 1))
        for at, person in enumerate(members[-1]):
            radius, angle = 0.68 * math.sqrt(at + 0.5), at * GOLDEN_ANGLE + rng.gauss(0, 0.06)
            town.add_node(person, district=district, place=(x + radius * math.cos(angle), y + radius * math.sin(angle)))

    def distance(pair: tuple[int, int]) -> float:
        return math.dist(*(town.nodes[person]["place"] for person in pair))

    for own in members:
        town.add_edges_from(pair for pair in itertools.combinations(own, 2) if rng.random() < 2 / distance(pair) ** 2.5)
    for one, other in NEIGHBOURING:
        nearest = sorted(itertools.product(members[one], members[other]), key=distance)[:14]
        town.add_edges_from(rng.sample(nearest, 4))
    return town


def meetings(town: nx.Graph, rng: random.Random) -> Iterator[tuple[int, int, datetime]]:
    """For two weeks, acquaintances meet about once a day, in the daytime."""
    for day, hour, (one, other) in itertools.product(range(14), range(8, 20), town.edges):
        if rng.random() < 1 / 12:
            yield one, other, datetime(2024, 3, 4, hour) + timedelta(days=day)


def people(town: nx.Graph, rng: random.Random) -> Iterator[tuple[object, ...]]:
    """Each one's district and place, and the month in which they took something up, alone or after an acquaintance."""
    adopted: dict[int, int] = {}
    for month in range(1, 15):
        earlier = set(adopted)
        for person in town:
            holds_out = 0.98 * 0.92 ** len(earlier.intersection(town[person]))
            if rng.random() > holds_out:
                adopted.setdefault(person, month)
    for person, known in town.nodes(data=True):
        yield person, known["district"], *(f"{axis:.2f}" for axis in known["place"]), adopted.get(person)


def write(path: Path, header: str, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header.split(), *rows])


def shrink(path: Path) -> None:
    picture = Image.open(path).convert("RGB")
    picture.thumbnail((WIDTH, 2 * WIDTH), Image.Resampling.LANCZOS)
    picture = picture.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    picture.putpalette([255 if level > 250 else level for level in picture.getpalette() or ()])  # keep the paper white
    picture.save(path, optimize=True)


def draw(command: str, path: Path, folder: Path) -> None:
    arguments = [sys.executable, "-m", "knockon", *shlex.split(command), "--plot", str(path)]
    subprocess.run(arguments, cwd=folder, stdout=subprocess.DEVNULL, check=True)


def photograph(page_file: Path, path: Path) -> None:
    """Save how a page looks in Chromium, down to its list of those left out, with one of them on the card."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 680})
        page.goto(page_file.as_uri())
        page.locator("#worst-off button").first.click()
        page.click("#show-all")
        page.click("h1")
        page.wait_for_timeout(500)
        bottom = page.locator("#worst-off").evaluate("list => list.getBoundingClientRect().bottom + scrollY + 15")
        page.screenshot(path=path, full_page=True, clip={"x": 0, "y": 0, "width": WIDTH, "height": bottom})


def main() -> None:
    with TemporaryDirectory() as name:
        folder, town = Path(name), made_up_town(random.Random(TOWN_SEED))
        shutil.copytree(ROOT / "examples", folder / "examples")
        write(folder / "town.csv", "source target", town.edges)
        write(folder / "meetings.csv", "source target when", meetings(town, random.Random(1)))
        write(folder / "people.csv", "node district x y adopted", people(town, random.Random(1)))
        for picture, command in COMMANDS.items():
            path = ROOT / "docs/pictures" / picture
            draw(command, path, folder)
            if path.suffix == ".png":
                shrink(path)
        draw(PAGE, folder / "plan.html", folder)
        photograph(folder / "plan.html", ROOT / "docs/pictures/page.png")
        shrink(ROOT / "docs/pictures/page.png")


if __name__ == "__main__":
    main()
