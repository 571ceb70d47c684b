"""Which columns of a table hold an edge's ends and its weight."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from knockon._data.columns import ROW_NUMBER_NAMES, ColumnName, as_names, column_pair, name_key, usual_column
from knockon._support.messages import option, phrased
from knockon.errors import InputError, notify
from knockon.networks.building.guesses import checked_ends, partner_of
from knockon.networks.building.heading import (
    SOURCE_NAMES,
    TARGET_NAMES,
    USUAL_PAIRS,
    WEIGHT_NAMES,
    Heading,
)
from knockon.networks.building.surveys import find_nominations, respondent_column
from knockon.networks.building.timing import Timing
from knockon.networks.building.unused_times import ask_about_unused_times, report_unused_times

_MORE_SOURCE_NAMES = ("origin", "node1", "nodea", "id1", "user1", "vertex1", "origen")
_MORE_TARGET_NAMES = ("destination", "dest", "recipient", "node2", "nodeb", "id2", "user2", "vertex2", "destino")

Targets = ColumnName | Sequence[ColumnName] | None


@dataclass(frozen=True)
class EdgeColumns:
    """The indices of the columns that make a table's edges. Each row joins its source to each of its targets.

    The ends are `guessed` if no name shows that they are the ends.
    """

    source: int
    targets: tuple[int, ...]
    weight: int | None
    times: tuple[int, ...]  # in the order of `Timing.columns`
    guessed: bool

    @property
    def ends(self) -> tuple[int, ...]:
        return self.source, *self.targets


def edge_columns(
    heading: Heading,
    source: ColumnName | None,
    target: Targets,
    weight: ColumnName | bool | None,
    timing: Timing,
    reserved: Collection[int] = (),
) -> EdgeColumns:
    """Choose the columns that hold the ends, the weights and the times of a table's edges.

    It takes the columns that were asked for, else those with usual names, else the first ones. A `weight` of True is
    found in the same way. The user has named the `reserved` columns for another purpose, so they are never guessed to
    be ends.
    """
    names = heading.names
    asked_weight = None if weight is None or isinstance(weight, bool) else heading.index(weight)
    times = tuple(map(heading.index, timing.names))
    if times and len(names) < 3:
        raise InputError(f"{option('time')} needs a column besides the two ends", heading.file)
    likely_weight = usual_column(names, WEIGHT_NAMES) if len(names) > 2 else None
    weights = {asked_weight, likely_weight} - {None}
    leading_times = _leading_times(heading, len(weights))
    ends, guessed = _ends(heading, source, as_names(target), [*weights, *leading_times, *times], reserved)
    is_weight_a_length = isinstance(timing.duration, ColumnName) and timing.duration == weight
    chosen = [*ends, *times] if is_weight_a_length else [*ends, asked_weight, *times]
    for column in chosen:
        if column is not None and chosen.count(column) > 1:
            raise InputError(f"column {names[column]!r} was chosen twice", heading.file)

    unused = [column for column in range(len(names)) if column not in chosen]
    if not heading.has_header:
        after_ends = 2 + sum(column in unused for column in leading_times)
        likely_weight = next((column for column in (after_ends, max(ends) + 1) if column in unused), None)
    if weight is True and likely_weight is None:
        argument = phrased(in_python=option("weight"), on_command_line=option("weight", "COL"))
        raise InputError(f"no column looks like weights; name one with {argument}", heading.file)
    weight_column = likely_weight if weight is True else asked_weight
    unused = [column for column in unused if column != weight_column]
    if timing.time:
        ask_about_unused_times(heading, timing, unused)
    unused = [column for column in unused if column not in reserved]
    if not timing.time:
        report_unused_times(heading, unused)
    if weight is None and likely_weight in unused and not heading.holds_times(likely_weight):
        _report_unused_weight(heading, ends, likely_weight)
    return EdgeColumns(ends[0], ends[1:], weight_column, times, guessed)


def _report_unused_weight(heading: Heading, ends: Sequence[int], column: int) -> None:
    """Tell the user that a column which might hold weights was not used, and how to use it."""
    name = heading.names[column]
    argument = heading.in_call(option("weight", name))
    advice = "" if heading.holds_words(column) else f"; pass {argument} if it holds weights"
    if heading.file and not heading.has_header and _holds_neighbours(heading, ends, column):
        advice += f"; pass {option('format', 'adjlist')} if each row lists a node's neighbours"
    notify(f"column {name!r} was not used{advice}", heading.file)


def _holds_neighbours(heading: Heading, ends: Sequence[int], column: int) -> bool:
    """Tell whether a further column seems to hold more neighbours of each source, as in an adjacency list."""
    trial = heading.trial(ends[0], column)
    are_nodes = bool(trial.targets & heading.people(*ends))
    return are_nodes and trial.has_row_for_each_source and not trial.loops


def _leading_times(heading: Heading, reserved: int) -> list[int]:
    """Find the columns of times that open each row, as in a list of contacts.

    None are returned unless two columns are left for the ends, besides the `reserved` number for weights.
    """
    times: list[int] = []
    for column, name in enumerate(heading.names):
        if heading.holds_times(column):
            times.append(column)
        elif name not in ROW_NUMBER_NAMES:
            left_for_people = len(heading.names) - column - reserved
            return times if left_for_people >= 2 else []
    return []


def _ends(
    heading: Heading,
    source: ColumnName | None,
    targets: list[ColumnName],
    taken: list[int | None],
    reserved: Collection[int],
) -> tuple[tuple[int, ...], bool]:
    """Choose the source's column and then the targets', and say whether that took a guess, which gets a notice.

    A guess avoids the `taken` and the `reserved` columns.
    """
    if len(targets) > 1:
        return _survey_ends(heading, source, list(map(heading.index, targets)), [*taken, *reserved]), False
    target = targets[0] if targets else None
    first, second, by_name = _pair(heading, source, target, taken)
    asked = [heading.index(name) for name in (source, target) if name is not None]
    if not by_name and {first, second}.difference(asked).intersection(reserved):
        _refuse_reserved_end(heading, (first, second))
        first, second, by_name = _pair(heading, source, target, [*taken, *reserved])
    taken = [*taken, *reserved]
    nominations = [] if targets else find_nominations(heading, (first, second), by_name, taken)
    ends = _survey_ends(heading, source, nominations, taken) if nominations else (first, second)
    is_guess = not by_name and not nominations and len(heading.names) > 2
    if is_guess and (heading.file or heading.has_header):  # in Python, the order within a tuple is the caller's word
        ends = _checked(heading, (first, second), asked, taken)
    if nominations or (is_guess and (heading.has_header or ends != (0, 1))):
        joined = f"{heading.quoted(ends[:1])} to {heading.quoted(ends[1:])}"
        arguments = heading.in_call(f"{option('source')} and {option('target')}")
        notify(f"edges join column {joined}; {arguments} choose other columns", heading.file)
    return ends, is_guess


def _checked(heading: Heading, guess: tuple[int, int], asked: list[int], taken: list[int | None]) -> tuple[int, ...]:
    """Check a guess at the two end columns against the data, and return it or a better choice.

    Where the user `asked` for one end, only the other may change.
    """
    free = [at for at, name in enumerate(heading.names) if at not in taken and name not in ROW_NUMBER_NAMES]
    if not asked:
        return checked_ends(heading, guess, free)
    (named,) = asked
    other_end = sum(guess) - named
    partner = partner_of(heading, named, other_end, free)
    return (named, partner) if guess[0] == named else (partner, named)


def _refuse_reserved_end(heading: Heading, pair: tuple[int, int]) -> None:
    """Raise an error if this pair, one of which was named for another purpose, does seem to be the ends."""
    trial = heading.trial(*pair)
    if len(heading.names) == 2 or (trial.has_like_ends and not trial.has_many_loops):
        cause = f"columns {heading.quoted(pair)} seem to be the ends, but one was named for another purpose"
        raise InputError(f"{cause}; if they are, pass {heading.in_call(heading.as_arguments(pair))}", heading.file)


def _survey_ends(
    heading: Heading, source: ColumnName | None, nominations: list[int], taken: list[int | None]
) -> tuple[int, ...]:
    """Return the column of a survey's respondents, followed by the columns of those whom they name."""
    respondent = respondent_column(heading, nominations, taken) if source is None else heading.index(source)
    return respondent, *nominations


def _pair(
    heading: Heading, source: ColumnName | None, target: ColumnName | None, taken: list[int | None]
) -> tuple[int, int, bool]:
    """Choose two columns for the ends, by name or else by position, and say whether their names chose them."""
    usual = (*SOURCE_NAMES, *_MORE_SOURCE_NAMES), (*TARGET_NAMES, *_MORE_TARGET_NAMES)
    first, second, by_name = column_pair(heading.names, (source, target), usual, heading.file, taken)
    if by_name or (source, target) != (None, None):
        return first, second, by_name
    for column, keys in enumerate(pairwise(map(name_key, heading.names))):
        if keys in USUAL_PAIRS and column <= second and not {column, column + 1}.intersection(taken):
            return column, column + 1, True
    return first, second, False
