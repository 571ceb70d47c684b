"""One table and its answer from one seed."""

from random import Random
from typing import NamedTuple

from .columns import make_column
from .kinds import KINDS, Kind
from .labels import make_labels
from .saving import Column, Saved, save
from .shapes import NOBODY, make_rows, node_count

Edges = set[frozenset[str]]


class Table(NamedTuple):
    kind: str
    file: Saved
    nobody: str
    edges: Edges

    def columns(self, role: str) -> list[int]:
        """Return the numbers, from 1, of the columns that hold end "A" or end "B"."""
        return [number for number, each in enumerate(self.file.roles, 1) if each == role]


def make_table(seed: int) -> Table:
    """Return the table of this seed, which has at least 8 rows and 6 edges."""
    rng = Random(seed)
    kind = rng.choices(KINDS, [each.frequency for each in KINDS])[0]
    while (table := _attempt(rng, kind)) is None:
        pass
    return table


def _attempt(rng: Random, kind: Kind) -> Table | None:
    shape, styles = rng.choice(kind.shapes), rng.choice(kind.styles).split("+")
    is_survey, unnamed = shape in ("survey", "lists"), rng.random() < kind.chance_unnamed
    size = round(min(3000, rng.lognormvariate(3.8, 0.8) if is_survey else rng.lognormvariate(4.7, 1.3)))
    sides = [make_labels(rng, style, node_count(rng, shape, size)) for style in styles]
    nodes, width = min(map(len, sides)), rng.randint(2, 5) if is_survey else 1
    rows = make_rows(rng, shape, nodes, size, width)
    if shape == "log" and rng.random() < 0.08:
        rows = [(one, [NOBODY] if rng.random() < 0.06 else others) for one, others in rows]
    if (is_survey or shape == "tree") and rng.random() < (0.9 if "stamp" in kind.roles else 0.2):
        rng.shuffle(rows)
    left, right = sides[0], sides[-1]
    pairs = {frozenset((left[one], right[other])) for one, others in rows for other in others if other != NOBODY}
    edges = {pair for pair in pairs if len(pair) == 2}
    if len(rows) < 8 or len(edges) < 6 or (len(sides) == 2 and set(left) & set(right)):
        return None
    nobody = _code_for_nobody(rng, right)
    named = [[nobody if other == NOBODY else right[other] for other in others] for _, others in rows]
    columns, clock, has_attributes = [], rng.random(), rng.random() < 0.6
    for marked, heading in zip(kind.roles, rng.choice(kind.headings), strict=True):
        role = marked.rstrip("?!")
        if role == "A":
            columns.append(Column(role, heading, [left[one] for one, _ in rows]))
        elif role == "B":
            columns += _second_ends(rng, heading, named, nobody if shape == "lists" else None)
        elif unnamed and (marked.endswith("!") or ("@" in role and len(rows) < 60)):
            continue
        elif role == marked or (has_attributes if "@" in role else rng.random() < 0.55):
            columns.append(Column(role, heading, make_column(rng, role, rows, Random(clock))))
    # Without headings, only labels that two columns plainly share can show which are the ends.
    can_shuffle = not unnamed or (nodes >= 25 and shape not in ("two-mode", "tree", "survey"))
    order = rng.random()
    if order < 0.17 and can_shuffle:
        rng.shuffle(columns)
    elif order > 0.75 and "stamp" not in kind.roles:
        columns.sort(key=lambda column: column.role not in ("A", "B"))
    return Table(kind.name, save(rng, columns, unnamed), nobody, edges)


def _second_ends(rng: Random, heading: str, named: list[list[str]], left_out: str | None) -> list[Column]:
    """Return a column for each nominee or, given the code to leave out of lists, one column of lists."""
    if left_out is None:
        return [
            Column("B", heading.format(number), list(cells)) for number, cells in enumerate(zip(*named, strict=True), 1)
        ]
    separator = rng.choice([", ", ", ", "; ", ";", ",", "|"])
    lists = [separator.join(label for label in labels if label != left_out) or left_out for labels in named]
    return [Column("B", heading.format("").strip(), lists)]


def _code_for_nobody(rng: Random, labels: list[str]) -> str:
    if not labels[0].isdigit():
        return rng.choice(["", "", "", "", "", "", "NA", "NA", "none", "-", "N/A", "NULL", "unknown"])
    codes = ["", "", "", "", "NA", "NA", "-1", "-1", "-9", "NULL", "."]
    numbers = [int(label) for label in labels]
    codes += ["0"] * 3 * (min(numbers) > 0) + ["999"] * 2 * (max(numbers) < 400) + ["99"] * (max(numbers) < 50)
    return rng.choice(codes)
