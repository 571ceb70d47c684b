"""Which columns of a table hold an edge's ends and its weight."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from knockon._data.columns import ColumnName, column_index, column_pair, name_key, usual_column
from knockon.errors import InputError, listed, notify

SOURCE_NAMES = ("source", "from", "src", "sourceid", "fromid", "fromnodeid", "fromnode", "sourcenode", "sender")
TARGET_NAMES = ("target", "to", "dst", "targetid", "toid", "tonodeid", "tonode", "targetnode", "receiver")
WEIGHT_NAMES = ("weight", "weights", "value", "strength", "influence", "w", "peso")
TIME_NAMES = ("time", "t", "timestamp", "ts", "date", "datetime", "contacttime", "unixtime", "createdat")
_MORE_SOURCE_NAMES = ("origin", "node1", "nodea", "id1", "user1", "vertex1", "origen")
_MORE_TARGET_NAMES = ("destination", "dest", "recipient", "node2", "nodeb", "id2", "user2", "vertex2", "destino")
_RESPONDENT_NAMES = (
    *SOURCE_NAMES,
    "ego",
    "egoid",
    "respondent",
    "respondentid",
    "node",
    "id",
    "name",
    "student",
    "person",
)
_ROW_NUMBERS = ("", "Unnamed: 0")  # the headings that R and pandas give them
_NOMINATION = re.compile(r"friend|named|nomin|^nom$|alter|advi[cs]|neighbo|^peer|^target$|amig")

Targets = ColumnName | Sequence[ColumnName] | None


@dataclass(frozen=True)
class Heading:
    """A table's column names, and a way to see each column's first cells. `times` are known to hold times."""

    names: Sequence[str]
    has_header: bool
    first_cells: Callable[[int], Sequence[object]]
    file: str | None = None
    times: Sequence[int] = ()

    def index(self, name: ColumnName) -> int:
        return column_index(self.names, name, self.file)

    def holds_times(self, column: int) -> bool:
        return column in self.times or name_key(self.names[column]) in TIME_NAMES

    def quoted(self, columns: Sequence[int]) -> str:
        return listed([self.names[column] if self.has_header else column + 1 for column in columns])


@dataclass(frozen=True)
class EdgeColumns:
    """Each row joins its source to each of its targets."""

    source: int
    targets: tuple[int, ...]
    weight: int | None

    @property
    def ends(self) -> tuple[int, ...]:
        return self.source, *self.targets


def target_list(target: Targets) -> list[ColumnName]:
    if target is None:
        return []
    return list(target) if isinstance(target, Iterable) and not isinstance(target, str) else [target]


def edge_columns(
    heading: Heading, source: ColumnName | None, target: Targets, weight: ColumnName | bool | None
) -> EdgeColumns:
    """Those asked for, else those with usual names, else the first. A weight of True is found in the same way."""
    names = heading.names
    asked_weight = None if weight is None or isinstance(weight, bool) else heading.index(weight)
    likely_weight = usual_column(names, WEIGHT_NAMES) if len(names) > 2 else None
    weights = {asked_weight, likely_weight} - {None}
    leading_times = _leading_times(heading, len(weights))
    ends = _ends(heading, source, target_list(target), [*weights, *leading_times])
    if repeated := [column for column in ends if [*ends, asked_weight].count(column) > 1]:
        raise InputError(f"column {names[repeated[0]]!r} was chosen twice", heading.file)

    unused = [column for column in range(len(names)) if column not in (*ends, asked_weight)]
    if not heading.has_header:
        after_ends = 2 + sum(column in unused for column in leading_times)
        likely_weight = after_ends if after_ends in unused else None
    if weight is True:
        if likely_weight is None:
            raise InputError("no column looks like weights; name one with --weight COL", heading.file)
        asked_weight = likely_weight
    _report_unused(
        heading, [column for column in unused if column != asked_weight], likely_weight if weight is None else None
    )
    return EdgeColumns(ends[0], ends[1:], asked_weight)


def _report_unused(heading: Heading, unused: list[int], likely_weight: int | None) -> None:
    times = [column for column in unused if heading.holds_times(column)]
    if times:
        shown = heading.quoted(times[:1])
        notify(f"the times in column {shown} are not used: every edge is there from the start", heading.file)
    if likely_weight in unused and likely_weight not in times and _may_be_numbers(heading, likely_weight):
        name = heading.names[likely_weight]
        notify(f"column {name!r} was not used; pass --weight {name} if it holds weights", heading.file)


def _may_be_numbers(heading: Heading, column: int) -> bool:
    return heading.has_header or not any(
        re.match(r"\d*[A-Za-z]+$", str(cell)) for cell in heading.first_cells(column)[:1]
    )


def nomination_columns(names: Sequence[str]) -> list[int]:
    """The columns in which a survey's respondents name others: friend1, friend2 and so on."""
    families = (family for stem, family in _families(names).items() if _NOMINATION.search(stem))
    return next((family for family in families if len(family) < len(names)), [])


def _families(names: Sequence[str]) -> dict[str, list[int]]:
    """Columns whose names differ only in a number."""
    by_stem = defaultdict(list)
    for column, name in enumerate(names):
        by_stem[re.sub(r"\d+", "", name_key(name))].append(column)
    return {stem: family for stem, family in by_stem.items() if stem and len(family) > 1}


def _leading_times(heading: Heading, reserved: int) -> list[int]:
    """The times that open each row of a list of contacts, as long as two columns are left for the people."""
    times: list[int] = []
    for column, name in enumerate(heading.names):
        if heading.holds_times(column):
            times.append(column)
        elif name not in _ROW_NUMBERS:
            return times if len(heading.names) - column - reserved >= 2 else []
    return []


def _ends(
    heading: Heading, source: ColumnName | None, targets: list[ColumnName], taken: list[int | None]
) -> tuple[int, ...]:
    names, file = heading.names, heading.file
    if len(targets) > 1:
        named = [heading.index(target) for target in targets]
        return _respondent(heading, source, named, taken), *named
    usual = (*SOURCE_NAMES, *_MORE_SOURCE_NAMES), (*TARGET_NAMES, *_MORE_TARGET_NAMES)
    first, second, by_name = column_pair(names, (source, targets[0] if targets else None), usual, file, taken)
    ends: tuple[int, ...] = first, second
    if not targets and (named := _nominations(heading, first, second, by_name, taken)):
        ends = _respondent(heading, source, named, taken), *named
    elif by_name or len(names) == 2 or not (heading.has_header or heading.holds_times(0)):
        return ends  # nothing was guessed, or only that the first two columns of bare rows are the ends
    joined = f"{heading.quoted(ends[:1])} to {heading.quoted(ends[1:])}"
    notify(f"edges join column {joined}; --source and --target choose other columns", file)
    return ends


def _nominations(heading: Heading, first: int, second: int, by_name: bool, taken: list[int | None]) -> list[int]:
    """The numbered columns that hold the targets, where `first` and `second` would otherwise be the ends."""
    named = nomination_columns(heading.names)
    # friend1 and friend2 in front are the two ends, unless a later column holds the same people.
    later = [column for column in range(len(heading.names)) if column not in (*named, *taken)]
    is_plain_pair = [first, second] == named and not any(_holds_respondents(heading, column, named) for column in later)
    if named and not is_plain_pair and (not by_name or second in named):
        return named
    family = next((family for family in _families(heading.names).values() if family[0] == second), [])
    if by_name or first in family:
        return []
    if len(family) == 2:
        are_names_distinct = len(set(heading.names)) == len(heading.names)
        one, other = (heading.names[column] if are_names_distinct else column + 1 for column in family)
        raise InputError(
            f"columns {heading.quoted(family)} may be an edge's two ends, or two whom {heading.quoted([first])} names; "
            f"pass --source {one} --target {other}, or --target {one} --target {other}",
            heading.file,
        )
    return family


def _respondent(heading: Heading, source: ColumnName | None, named: list[int], taken: list[int | None]) -> int:
    """The column that names the same people as the `named` columns do, and preferably has a usual name."""
    if source is not None:
        return heading.index(source)
    free = [column for column in range(len(heading.names)) if column not in (*named, *taken)]
    if not free:
        raise InputError("no column is left for those who name the targets; choose one with --source", heading.file)

    def fitness(column: int) -> tuple[bool, int, bool, bool]:
        name, shared = heading.names[column], len(_shared_people(heading, column, named))
        is_usual = name_key(name) in _RESPONDENT_NAMES
        return is_usual and shared > 0, shared, is_usual, name not in _ROW_NUMBERS

    return max(free, key=fitness)


def _holds_respondents(heading: Heading, column: int, named: list[int]) -> bool:
    """Shared numbers alone do not show it, since a column of counts shares some with the ids too."""
    shared = _shared_people(heading, column, named)
    is_usual = name_key(heading.names[column]) in _RESPONDENT_NAMES
    return any(is_usual or not person.isdecimal() for person in shared)


def _shared_people(heading: Heading, column: int, named: list[int]) -> set[str]:
    def people(column: int) -> set[str]:
        return {str(cell).removesuffix(".0") for cell in heading.first_cells(column) if cell not in (None, "")}

    return people(column) & set().union(*map(people, named))
