"""Tables with one row for each respondent, and numbered columns for those whom they name."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from knockon._data.columns import ROW_NUMBER_NAMES, name_key
from knockon._support.messages import option
from knockon.errors import InputError
from knockon.networks.building.heading import SOURCE_NAMES, Heading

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
# What a column of tick boxes holds.
TICKS = {"0", "1", "x", "X", "Checked", "Unchecked", "TRUE", "FALSE", "True", "False"}
_NOMINATION = re.compile(r"friend|named|nomin|^nom$|alter|advi[cs]|choice|neighbo|^peer|^target$|amig|freund")


def families(names: Sequence[str]) -> dict[str, list[int]]:
    """Group the columns whose names differ only in a number, such as q1 and q2, under what the names share."""
    by_stem = defaultdict(list)
    for column, name in enumerate(names):
        by_stem[re.sub(r"\d+", "", name_key(name))].append(column)
    return {stem: family for stem, family in by_stem.items() if stem and len(family) > 1}


def nomination_columns(names: Sequence[str]) -> list[int]:
    """Find the numbered columns whose names say that they list people: friend1, friend2 and so on."""
    named = (family for stem, family in families(names).items() if _NOMINATION.search(stem))
    return next((family for family in named if len(family) < len(names)), [])


def find_nominations(
    heading: Heading, pair: tuple[int, int], by_name: bool, taken: Collection[int | None]
) -> list[int]:
    """Find the numbered columns in which a survey's respondents name others, or return [] if it is no survey.

    `pair` holds the columns that would otherwise be the ends, and `by_name` says whether their names chose them.
    """
    first, second = pair
    if named := nomination_columns(heading.names):
        others = [column for column in range(len(heading.names)) if column not in (*named, *taken)]
        if named == [first, second]:  # the two ends, unless a later column holds the same people
            return named if any(_holds_respondents(heading, column, named) for column in others) else []
        if second in named or (not by_name and _name_more_people(heading, named, pair, others)):
            if len(named) > 2 and heading.people(*named) and heading.people(*named) <= TICKS:
                raise heading.no_network(named, "are tick boxes, as in a roster")
            if len(named) == 2 and _are_pairs_of_alters(heading, respondent_column(heading, named, taken), named):
                raise _two_readings(heading, first, named)
            return named
    family = next((family for family in families(heading.names).values() if family[0] == second), [])
    if by_name or first in family:
        return []
    if len(family) == 2:
        raise _two_readings(heading, first, family)
    return family


def respondent_column(heading: Heading, named: Sequence[int], taken: Collection[int | None]) -> int:
    """Find a survey's column of respondents: it shares people with the `named` columns, and best has a usual name."""
    free = [column for column in range(len(heading.names)) if column not in (*named, *taken)]
    if not free:
        advice = f"choose one with {heading.in_call(option('source'))}"
        raise InputError(f"no column is left for those who name the targets; {advice}", heading.file)

    def fitness(column: int) -> tuple[bool, int, bool, bool]:
        name = heading.names[column]
        shared = len(heading.trial(column, *named).shared)
        is_usual = name_key(name) in _RESPONDENT_NAMES
        return is_usual and shared > 0, shared, is_usual, name not in ROW_NUMBER_NAMES

    return max(free, key=fitness)


def _holds_respondents(heading: Heading, column: int, named: list[int]) -> bool:
    """Tell whether a column holds the same people as the `named` columns do.

    Shared numbers alone do not show it, since a column of counts shares some with the ids too.
    """
    is_usual = name_key(heading.names[column]) in _RESPONDENT_NAMES
    return any(is_usual or not person.isdecimal() for person in heading.trial(column, *named).shared)


def _name_more_people(heading: Heading, named: list[int], pair: tuple[int, int], others: list[int]) -> bool:
    """Tell whether the numbered columns hold people, and are not flags or scores of the edge that `pair` makes."""
    if heading.people(*named) <= TICKS:
        return False
    shared_by_pair = len(heading.trial(*pair).shared)
    shared = max((len(heading.trial(column, *named).shared) for column in others if column < named[0]), default=0)
    return shared > shared_by_pair or not shared_by_pair


def _are_pairs_of_alters(heading: Heading, respondent: int, named: list[int]) -> bool:
    """Tell whether the two `named` columns seem to be joined to each other, and not to the respondent.

    That is so if a respondent has many rows, and the two columns make a network where the nominations make none.
    """
    survey = heading.trial(respondent, *named)
    has_failed = not survey.shared or survey.has_many_loops
    has_many_rows = survey.repeats > 0 and 2 * len(survey.sources) < survey.rows
    return has_failed and has_many_rows and heading.trial(*named).has_like_ends


def _two_readings(heading: Heading, first: int, family: list[int]) -> InputError:
    """Make the error that asks whether two numbered columns are an edge's ends, or two nominations."""
    as_nominations = heading.in_call(option("target", list(map(heading.argument, family))))
    cause = f"columns {heading.quoted(family)} may be an edge's two ends, or two whom {heading.quoted([first])} names"
    return InputError(f"{cause}; pass {heading.as_arguments(family)}, or {as_nominations}", heading.file)
