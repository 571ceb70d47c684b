"""Which columns of a table hold an edge's ends and its weight."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from knockon._data.columns import ROW_NUMBER_NAMES, ColumnName, as_names, usual_column
from knockon._guessing.ends import guess_ends
from knockon._guessing.preview import Preview
from knockon._guessing.vocabulary import SOURCE_NAMES, TARGET_NAMES, WEIGHT_NAMES
from knockon._support.messages import listed, option, phrased
from knockon._support.progress import notify_unless_announced
from knockon.errors import InputError, notify
from knockon.networks.building.timing import Timing
from knockon.networks.building.unused_times import ask_about_unused_times, report_unused_times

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
    preview: Preview,
    source: ColumnName | None,
    target: Targets,
    weight: ColumnName | bool | None,
    timing: Timing,
    reserved: Collection[int] = (),
) -> EdgeColumns:
    """Choose the columns that hold the ends, the weights and the times of a table's edges.

    It takes the columns that were asked for, and guesses the ends among the others. A `weight` of True is the column
    with a usual name, or the one after the ends. The user has named the `reserved` columns for another purpose.
    """
    names = preview.names
    asked_weight = None if weight is None or isinstance(weight, bool) else preview.index(weight)
    times = tuple(map(preview.index, timing.names))
    if times and len(names) < 3:
        raise InputError(f"{option('time')} needs a column besides the two ends", preview.file)
    likely_weight = usual_column(names, WEIGHT_NAMES) if len(names) > 2 else None
    taken = [asked_weight, likely_weight, *times, *preview.times]
    ends, guessed = _ends(preview, source, as_names(target), taken, reserved)
    is_weight_a_length = isinstance(timing.duration, ColumnName) and timing.duration == weight
    chosen = [*ends, *times] if is_weight_a_length else [*ends, asked_weight, *times]
    for column in chosen:
        if column is not None and chosen.count(column) > 1:
            raise InputError(f"column {names[column]!r} was chosen twice", preview.file)

    unused = [column for column in range(len(names)) if column not in chosen]
    if not preview.has_header:
        likely_weight = next((column for column in (max(ends) + 1, 2) if column in unused), None)
    if weight is True and likely_weight is None:
        argument = phrased(in_python=option("weight"), on_command_line=option("weight", "COL"))
        raise InputError(f"no column looks like weights; name one with {argument}", preview.file)
    weight_column = likely_weight if weight is True else asked_weight
    unused = [column for column in unused if column != weight_column]
    if timing.time:
        ask_about_unused_times(preview, timing, unused)
    unused = [column for column in unused if column not in reserved]
    if not timing.time:
        report_unused_times(preview, unused, has_several_targets=len(ends) > 2)
    if weight is None and likely_weight in unused and not preview.holds_times(likely_weight):
        _report_unused_weight(preview, ends, likely_weight)
    return EdgeColumns(ends[0], ends[1:], weight_column, times, guessed)


def _report_unused_weight(preview: Preview, ends: Sequence[int], column: int) -> None:
    """Tell the user that a column which might hold weights was not used, and how to use it."""
    name = preview.names[column]
    argument = preview.in_call(option("weight", name))
    advice = "" if preview.holds_words(column) else f"; pass {argument} if it holds weights"
    if preview.file and not preview.has_header and _holds_neighbours(preview, ends, column):
        advice += f"; pass {option('format', 'adjlist')} if each row lists a node's neighbours"
    notify(f"column {name!r} was not used{advice}", preview.file)


def _holds_neighbours(preview: Preview, ends: Sequence[int], column: int) -> bool:
    """Tell whether a further column seems to hold more neighbours of each source, as in an adjacency list."""
    nodes = {label for end in ends for label in preview.profile(end).counts}
    further = preview.reading((ends[0], column))
    return not nodes.isdisjoint(further.named) and further.source.is_unique and not further.loops


def _ends(
    preview: Preview,
    source: ColumnName | None,
    targets: list[ColumnName],
    taken: list[int | None],
    reserved: Collection[int],
) -> tuple[tuple[int, ...], bool]:
    """Choose the source's column and then the targets', and say whether that took a guess.

    A guess avoids the `taken` columns, and may end on a `reserved` one only where headings declare it.
    """
    given_source = None if source is None else preview.index(source)
    given_targets = list(map(preview.index, targets))
    given = [*given_targets] if given_source is None else [given_source, *given_targets]
    if given_source is not None and given_targets:
        return tuple(given), False
    names = preview.names
    free = [column for column in range(len(names)) if column not in (*taken, *given)]
    if len(free) + len(given) > 2 and free and names[free[0]] in ROW_NUMBER_NAMES and not free[0]:
        del free[0]
    if len(free) < (1 if given else 2):
        found = f"only {listed(names)}" if names else "none"
        raise InputError(f"two columns are needed, but there is {found}", preview.file)
    if not (preview.file or preview.has_header) and len(given_targets) < 2:
        return _in_order(free, given_source, given_targets), False  # the order within a tuple is the caller's word

    ends = guess_ends(preview, free, given_source, given_targets).ends
    is_declared = preview.key(ends[0]) in SOURCE_NAMES and preview.key(ends[1]) in TARGET_NAMES
    if not is_declared and set(ends).difference(given).intersection(reserved):
        cause = f"columns {preview.quoted(ends)} seem to be the ends, but one was named for another purpose"
        raise preview.question(cause, [preview.keywords(ends)], preview.in_call("") + " if they are")
    is_guess = not is_declared and len(names) > 2
    if is_guess and (preview.has_header or ends != (0, 1)):
        joined = f"{preview.quoted(ends[:1])} to {preview.quoted(ends[1:])}"
        arguments = preview.in_call(f"{option('source')} and {option('target')}")
        notify_unless_announced(f"edges join column {joined}; {arguments} choose other columns", preview.file)
    return ends, is_guess


def _in_order(free: list[int], source: int | None, targets: list[int]) -> tuple[int, int]:
    """Fill the ends that the user left open with the first free columns."""
    if source is not None:
        return source, free[0]
    return free[0], targets[0] if targets else free[1]
