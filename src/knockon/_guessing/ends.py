"""Which columns hold the ends of the edges: the reading that clearly scores best, or else a question."""

from collections.abc import Sequence

from knockon._data.columns import usual_column
from knockon._guessing import signs
from knockon._guessing.preview import Preview
from knockon._guessing.profiles import FEW_ROWS
from knockon._guessing.readings import Ends, Reading, possible_ends
from knockon._guessing.scoring import CLEAR_LEAD, score
from knockon._guessing.vocabulary import SOURCE_NAMES, TARGET_NAMES
from knockon._support.messages import option
from knockon.errors import InputError

_MOST_COLUMNS = 24  # that are tried beside those whose headings speak for them
_MOST_HEADED_COLUMNS = 40
_LEAST_SCORE = 1  # a table whose best reading has less may be no list of edges at all
_SURE_SCORE = 8  # and one whose best has this much is one, whatever its other columns hold
_OFFERED = 3
_BOXES = 3  # fewer columns of 0 and 1 may be flags of an edge


def guess_ends(preview: Preview, free: Sequence[int], source: int | None, targets: Sequence[int]) -> Reading:
    """Return the reading that clearly beats all others, among the `free` columns and any that the user gave."""
    ranked = ranked_readings(preview, free, source, targets)
    points, best = ranked[0]
    is_open = source is None and not targets and len(preview.names) > 2
    if is_open and points < _SURE_SCORE and _is_two_mode_table(preview):
        raise preview.no_network(best.ends, "describe one node on each row, as a two-mode table or a roster does")
    if len(ranked) == 1:
        return best
    rivals = [(own, rival) for own, rival in ranked[1:] if not _is_same_network(best, rival)]
    is_clear = not rivals or points - rivals[0][0] >= CLEAR_LEAD
    if is_clear and not (is_open and _is_doubtful(best, points)):
        return best
    raise _which_ends(preview, [best, *(rival for _, rival in rivals[: _OFFERED - 1])])


def ranked_readings(
    preview: Preview, free: Sequence[int], source: int | None = None, targets: Sequence[int] = ()
) -> list[tuple[float, Reading]]:
    """Score every reading, and list them from the best down. If headings declare the ends, there is no other."""
    given = [*targets] if source is None else [source, *targets]
    if not given and (declared := _declared_ends(preview, free)) is not None:
        return [(_SURE_SCORE, preview.reading(declared))]
    headed = [column for column in free[_MOST_COLUMNS:] if preview.is_headed_as_end(column)]
    columns = sorted({*free[:_MOST_COLUMNS], *headed[:_MOST_HEADED_COLUMNS], *given})
    profiles = {column: preview.profile(column) for column in columns}
    readings = [preview.reading(ends, profiles) for ends in possible_ends(profiles, source, targets)]
    if not given:
        readings = list(map(_from_its_source, readings))
    return sorted(((score(reading, signs.SIGNS), reading) for reading in readings), key=lambda scored: -scored[0])


def _declared_ends(preview: Preview, free: Sequence[int]) -> Ends | None:
    """Return the free columns with headings such as source and target, if there are both."""
    taken = set(range(len(preview.names))).difference(free)
    source = usual_column(preview.names, SOURCE_NAMES, taken)
    target = usual_column(preview.names, TARGET_NAMES, taken)
    return (source, target) if preview.has_header and source is not None and target is not None else None


def _from_its_source(reading: Reading) -> Reading:
    """Turn a pair of columns around if the first holds lists, or their headings say that the second is the source."""
    if len(reading.ends) > 2:
        return reading
    turned = reading.with_ends(reading.ends[::-1])
    first, second = reading.sides
    has_roles = signs.role_of(first) < 0 < signs.role_of(second) or first.key in TARGET_NAMES
    is_declared = second.key in SOURCE_NAMES and first.key not in SOURCE_NAMES
    names_first = first.heads_nominees and not second.heads_nominees
    lists_first = reading.separator is None and turned.separator is not None and bool(turned.shared)
    return turned if has_roles or is_declared or names_first or lists_first else reading


def _is_doubtful(best: Reading, points: float) -> bool:
    """Tell whether even a reading without a rival is too weak to take."""
    is_headed_otherwise = points < _SURE_SCORE and any(side.heads_detail for side in best.sides)
    return points < _LEAST_SCORE or is_headed_otherwise or _skips_numbers_on_few_rows(best)


def _skips_numbers_on_few_rows(reading: Reading) -> bool:
    """Tell whether the ends are numbers with other numbers between them. A few rows cannot show which are ids."""
    between = [reading.profiles[column] for column in reading.others if reading.ends[0] < column < reading.ends[1]]
    is_short = len(reading.source.labels) <= FEW_ROWS
    return is_short and reading.numbers is not None and any(profile.numbers for profile in between)


def _is_same_network(best: Reading, rival: Reading) -> bool:
    """Tell whether a rival only calls the same nodes by other labels, as their names do beside their ids."""
    return len(best.shared) > 1 and set(best.ends) != set(rival.ends) and best.pattern == rival.pattern


def _is_two_mode_table(preview: Preview) -> bool:
    """Tell whether each row has a name of its own and ticks boxes, perhaps after some attributes."""
    width = len(preview.names)
    boxes = [column for column in range(1, min(width, _MOST_COLUMNS)) if preview.profile(column).holds_ticks]
    is_wide = preview.has_header or len(boxes) > _BOXES  # a star with two flags has no header to show it
    return is_wide and len(boxes) >= min(_BOXES, width - 1) and preview.profile(0).is_unique


def _which_ends(preview: Preview, likeliest: list[Reading]) -> InputError:
    advice = preview.in_call("")
    if preview.file and not preview.has_header:
        advice = f", or {option('format', 'adjlist')} if each row lists a node's neighbours"
    doubt = "it is not clear which columns hold the two ends of each edge"
    return preview.question(doubt, [preview.keywords(reading.ends) for reading in likeliest], advice)
