"""Realistic tables of edges with a known answer, and a count of how they are read."""

import csv
import io
import random
import warnings
from datetime import datetime, timedelta
from itertools import product
from typing import NamedTuple

from knockon import InputError, read_network
from tests.inputs import arcs_of

FIRST = [
    "Ana",
    "Bea",
    "Cruz",
    "Dan",
    "Eva",
    "Finn",
    "Gus",
    "Hana",
    "Ivo",
    "Jo",
    "Kai",
    "Lena",
    "Max",
    "Noor",
    "Omar",
    "Pia",
    "Rosa",
    "Sam",
    "Theo",
    "Uma",
    "Vic",
    "Wen",
    "Yara",
    "Zoe",
]
LAST = [
    "Ruiz",
    "Okoye",
    "Vega",
    "Holt",
    "Lind",
    "Moss",
    "Tran",
    "Sato",
    "Chen",
    "Smith",
    "Ali",
    "Novak",
    "Silva",
    "Khan",
    "Berg",
    "Rossi",
]
LETTERS = "ABCDEFGHIJKLMOPQRSTUVWXYZ"
END_HEADINGS = [
    *[
        "source,target",
        "from,to",
        "sender,recipient",
        "user_a,user_b",
        "node1,node2",
        "from_wallet,to_wallet",
        "Person,Knows",
    ],
    *[
        "origen,destino",
        "Von,Nach",
        "Absender,Empfänger",
        "expéditeur,destinataire",
        "gene_A,gene_B",
        "i,j",
        "author,coauthor",
    ],
    *[
        "mentor,mentee",
        "iso_o,iso_d",
        "kuka,kenelle",
        "Nadawca,Odbiorca",
        "x,y",
        "Spieler,Gegner",
        "country,partner",
    ],
]
NOMINEE_HEADINGS = ["Friend {}", "amigo{}", "Wahl {}", "Q3_{}", "kaveri{}", "choice_{}"]
CLOCK = datetime(2024, 3, 1)
DETAILS = {
    "id Nr row ref": lambda rng, row: row + 1,
    "date Datum fecha pvm": lambda rng, row: (CLOCK + timedelta(hours=row * 7)).strftime("%Y-%m-%d"),
    "timestamp stamp Zeit aika": lambda rng, row: 1_700_000_000 + 37 * row + rng.randrange(30),
    "t tick step": lambda rng, row: 20 * (row // 3),
    "weight Anzahl calls kpl": lambda rng, row: 1 + int(rng.expovariate(0.2)),
    "score valor rssi osuus": lambda rng, row: round(rng.random() * 10, 3),
    "year Jahr vuosi": lambda rng, row: rng.randint(1995, 2020),
    "type tipo channel laji": lambda rng, row: rng.choice(["email", "phone", "visit"]),
    "wave study aalto": lambda rng, row: 1,
    "receipt hash tunnus": lambda rng, row: f"r{rng.getrandbits(40):x}",
    "note Kommentar viesti": lambda rng, row: " ".join(
        rng.choices(
            [
                "we",
                "met",
                "at",
                "the",
                "old",
                "mill",
                "on",
                "friday",
            ],
            k=7,
        )
    ),
}


class MadeUp(NamedTuple):
    text: str
    edges: set


def labels_of(rng, count):
    style = rng.choice(["from 1", "from 1", "from 0", "scattered", "codes", "names", "mail", "serial"])
    if style in ("from 0", "from 1"):
        return [str(number + (style == "from 1")) for number in range(count)]
    if style == "scattered":
        return [str(number) for number in rng.sample(range(1000, 9000 * rng.choice([1, 1000])), count)]
    if style == "codes":
        return rng.sample(["".join(code) for code in product(LETTERS, repeat=3)], count)
    if style == "serial":
        return [f"u{number:03}" for number in range(count)]
    names = rng.sample([f"{first} {last}" for first, last in product(FIRST, LAST)], count)
    return names if style == "names" else [name.lower().replace(" ", ".") + "@firm.example" for name in names]


def ties_of(rng):
    shape, count = rng.choice(["random", "random", "hubs", "tree", "log", "two modes"]), rng.choice([12, 30, 80, 300])
    people = labels_of(rng, count)
    if shape == "tree":
        return [(people[child], people[rng.randrange(child)]) for child in range(1, count)]
    if shape == "two modes":
        clubs = [f"club {letter}" for letter in LETTERS[: rng.choice([12, 25])]]
        return list({(rng.choice(people), rng.choice(clubs)): None for _ in range(2 * count)})
    weights = [1 / (1 + rank) if shape == "hubs" else 1 for rank in range(count)]
    drawn = (tuple(rng.choices(people, weights, k=2)) for _ in range(count * rng.choice([1, 2, 5])))
    ties = list(dict.fromkeys(tie for tie in drawn if tie[0] != tie[1]))
    if shape == "log":
        return rng.choices(ties, k=3 * len(ties))
    return sorted(ties, key=lambda tie: people.index(tie[0])) if rng.random() < 0.5 else ties


def edge_list(rng):
    ties = ties_of(rng)
    ends = [[tie[side] for tie in ties] for side in (0, 1)]
    if rng.random() < 0.15:
        code = rng.choice(["NA", "", "-1" if ends[1][0].isdigit() else "none"])
        ends[1] = [code if rng.random() < 0.1 else cell for cell in ends[1]]
        ties = [tie for tie, cell in zip(ties, ends[1], strict=True) if cell != code]
    headings = rng.choice(END_HEADINGS).split(",")
    columns = list(zip(headings, ends, strict=True))
    if rng.random() < 0.15:
        for heading, cells in columns[:2]:
            columns.append((f"{heading}_dept", [f"D{random.Random(cell).randrange(6)}" for cell in cells]))
    return columns, 2, ties


def survey(rng):
    people = labels_of(rng, rng.choice([12, 25, 90]))
    most, heading = rng.choice([2, 3, 5]), rng.choice(NOMINEE_HEADINGS)
    named = [rng.sample([other for other in people if other != own], rng.randint(1, most)) for own in people]
    columns = [(rng.choice(["Name", "Pupil", "alumno", "id", "oppilas"]), people)]
    if rng.random() < 0.3:
        columns.append(("Who do you spend breaks with?", [rng.choice([";"]).join(names) for names in named]))
    else:
        code = rng.choice(["", "", "NA", "-99" if people[0].isdigit() else "-"])
        columns += [(heading.format(at + 1), [[*names, *[code] * most][at] for names in named]) for at in range(most)]
    return columns, len(columns), [(own, other) for own, names in zip(people, named, strict=True) for other in names]


def made_up(seed):
    rng = random.Random(seed)
    is_survey = rng.random() < 0.2
    columns, ends, ties = (survey if is_survey else edge_list)(rng)
    rows = range(len(columns[0][1]))
    is_shuffled = rng.random() < 0.45
    for headings in rng.sample(list(DETAILS), rng.choice([0, 1, 1, 2, 3, 5])):
        column = rng.choice(headings.split()), [DETAILS[headings](rng, row) for row in rows]
        columns.insert(rng.choice([0, 0, 1, ends]) if is_shuffled else len(columns), column)
    table = list(zip(*([heading, *cells] for heading, cells in columns), strict=True))
    if not is_survey and rng.random() < 0.25:
        del table[0]
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",,;\t"), lineterminator="\n").writerows(table)
    return MadeUp(text.getvalue(), set(map(frozenset, ties)))


def outcome(path, edges, depth=3, **keywords):
    """Return "read", "misread", "offered" for a question that leads to the right edges, or else "refused"."""
    try:
        with warnings.catch_warnings(action="ignore"):
            network = read_network(path, **keywords)
    except InputError as error:
        readings = error.readings if depth else []
        outcomes = (outcome(path, edges, depth - 1, **keywords | reading) for reading in readings)
        return "offered" if any(found in ("read", "offered") for found in outcomes) else "refused"
    return "read" if set(map(frozenset, arcs_of(network))) == edges else "misread"
