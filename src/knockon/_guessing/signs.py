"""The signs for and against some columns being the ends of edges. Each gives points, as scoring.py explains."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter

from knockon._guessing.cells import form_of
from knockon._guessing.profiles import FEW_ROWS, Profile
from knockon._guessing.readings import Reading
from knockon._guessing.scoring import Sign
from knockon._guessing.vocabulary import NODE_WORDS, SOURCE_WORDS, TARGET_WORDS

_SCALE = 8  # values; a column with no more may be a rating or a category
_USUAL_LOOPS = 0.02  # the share of self-loops in a network that has any
_SPARSE = 10  # times fill less than one in this many of the numbers in their span
_NEARLY_ALL = 0.9  # of the rows; a column with one value in so many follows from any other by chance
_LEAST_REPEATS = 6  # of a label, from which it is no chance that another column always has the same cell beside it


# What the headings say.


def opposite_roles(reading: Reading) -> float:
    """One heading has a word such as from, and the other a word such as to."""
    first, second = map(role_of, reading.sides)
    return 5 if first * second < 0 else 0.5 * (abs(first) + abs(second))


def role_of(profile: Profile) -> int:
    """Return 1 for a heading that speaks of a source, -1 for one that speaks of a target, and else 0."""
    words = [word for word in profile.words if len(word) > 2 or word == "to" or word == profile.words[0]]
    return bool(SOURCE_WORDS.intersection(words)) - bool(TARGET_WORDS.intersection(words))


def twin_headings(reading: Reading) -> float:
    """The headings differ in one word or number only, as user_a and user_b do."""
    first, second = (set(side.words) for side in reading.sides)
    are_twins = len(first - second) <= 1 and len(second - first) <= 1 and bool(first & second)
    return 2.5 * (are_twins and len(reading.targets) == 1)


def nominees(reading: Reading) -> float:
    """The targets are headed like friend or nominee, and the source is not."""
    are_nominees = all(target.heads_nominees and not target.holds_ticks for target in reading.targets)
    if not are_nominees or reading.source.heads_nominees or not reading.shared:
        return 0
    return 4 if len(reading.targets) == 1 else 7


def headed_as_detail(reading: Reading) -> float:
    """A heading has a word such as time, weight or class."""
    return -4 * sum(side.heads_detail for side in reading.sides)


# What the two ends have in common.


def shared_labels(reading: Reading) -> float:
    """The same labels stand at both ends, and more of them than two columns of numbers would share by chance."""
    shared = len(reading.shared)
    if any(side.holds_measures or side.holds_dates for side in reading.sides) or shared <= 3 * _chance_overlap(reading):
        return 0
    fewer = min(len(reading.source.counts), len(reading.named))
    return min(2 + shared, 6) * min(1, 0.4 + 2 * shared / fewer)


def _chance_overlap(reading: Reading) -> float:
    """Return how many numbers both ends would share, were each spread at random over their common span."""
    if reading.numbers is None:
        return 0
    low, high = max(side[0] for side in reading.numbers), min(side[-1] for side in reading.numbers)
    first, second = (bisect_right(side, high) - bisect_left(side, low) for side in reading.numbers)
    return 0.3 + first * second / (high - low + 1) if low <= high else 0


def like_labels(reading: Reading) -> float:
    """Both ends are numbers from one range, or labels of one form."""
    if reading.numbers is not None:
        counts = sorted(map(len, reading.numbers))
        are_many = counts[0] > _SCALE and 2 * counts[0] > counts[1]
        are_small = max(side[-1] for side in reading.numbers) <= _SCALE
        return 1 + reading.has_like_ranges * (1.5 * (not are_small) + 1.5 * are_many)
    forms = Counter(map(form_of, reading.named))
    is_figures = reading.source.holds_measures or reading.source.holds_dates
    return 2 * (not is_figures and 3 * forms[reading.source.form] > len(reading.named))


def self_loops(reading: Reading) -> float:
    """Ends seldom agree within a row. Unrelated columns do so by chance, and the ends' classes do so more often."""
    rows, loops = len(reading.pairs), reading.loops
    if not reading.shared:
        return 0
    sources = Counter(source for source, _ in reading.pairs)
    by_chance = sum(sources[label] * reading.named[label] for label in reading.shared) / rows
    if not loops:
        return min(by_chance, 4)
    if 4 * loops > rows:
        return -4 - 6 * loops / rows
    return -min(_surprise(loops, _USUAL_LOOPS * rows) + 1, 3) if 2 * loops > by_chance else 1


def _surprise(count: int, mean: float) -> float:
    """Return the evidence against a Poisson mean, from a count above it."""
    return count * math.log(count / mean) - count + mean if count > mean else 0


def no_repeated_pairs(reading: Reading) -> float:
    """No pair is listed twice, though chance would have repeated some."""
    rows = len(reading.pairs)
    if not rows or len(set(reading.pairs)) < rows:
        return 0
    return min(_equal_pairs(reading.source.counts) * _equal_pairs(reading.named) / max(math.comb(rows, 2), 1), 3)


def recurring_pairs(reading: Reading) -> float:
    """The same pairs meet again and again, though neither end settles the other."""
    pairs = Counter(reading.pairs)
    by_chance = _equal_pairs(reading.source.counts) * _equal_pairs(reading.named) / max(math.comb(pairs.total(), 2), 1)
    are_free = len(pairs) > max(len(reading.source.counts), len(reading.named))
    return 2 * (are_free and bool(reading.shared) and _equal_pairs(pairs) > 3 * by_chance + _LEAST_REPEATS)


def _equal_pairs(counts: Counter[str] | Counter[tuple[str, str]]) -> int:
    return sum(count * (count - 1) // 2 for count in counts.values())


def roll_call(reading: Reading) -> float:
    """Each row is one respondent's, who names several of the others."""
    names_several = len(reading.targets) > 1 or reading.separator is not None
    if not names_several:
        return 0
    if not reading.is_roll:
        return -3 * (len(reading.targets) > 1 and not reading.shared)
    if reading.numbers is None or reading.separator:
        return 5
    # Any small numbers look like a roll beside a column that numbers the rows.
    are_alike = len({target.stem for target in reading.targets}) == 1 or reading.targets[-1].heads_nominees
    has_gaps = len(reading.pairs) < len(reading.source.filled) * len(reading.targets)
    if are_alike and reading.has_header:
        return 5.5 if has_gaps or len(reading.targets) > 2 or not reading.source.is_counter else 1
    return 1 if are_alike and has_gaps else -3


# What speaks against one column being an end.


def no_names(reading: Reading) -> float:
    """An end holds dates, fractions, sentences or nothing, or the source holds lists."""
    points = -5.0 * (10 * sum(";" in label for label in reading.source.filled) > len(reading.source.filled))
    for side in reading.sides:
        is_list = side is not reading.source and reading.separator is not None
        is_prose = side.holds_sentences and not (is_list or reading.shared)
        points -= 7 * (side.holds_dates or side.holds_measures or not side.filled) + 4 * is_prose
    return points


def clock(reading: Reading) -> float:
    """One end holds Unix times or a sensor's ticks, and the other does not."""
    first, second = reading.sides
    if first.holds_unix_times != second.holds_unix_times:
        return -6
    for own, other in ((first, second), (second, first)):
        if own.tick and any((number - own.numbers[0]) % own.tick for number in other.numbers or [own.numbers[0] + 1]):
            return -min(len(own.counts) + 2, 6) * (not _opens_with_hubs(reading))
    return 0


def spans(reading: Reading) -> float:
    """The ends are large numbers of which the second is never the lower, and seldom far above: starts and ends."""
    if reading.numbers is None or len(reading.pairs) < FEW_ROWS:
        return 0
    gaps = sorted(end - start for start, end in reading.numbered_pairs) or [-1]
    starts = reading.numbers[0]
    span = starts[-1] - starts[0]
    are_close = span > _SPARSE * len(starts) and _SPARSE * gaps[len(gaps) // 2] < span
    return -10 * (gaps[0] >= 0 and (are_close or all(side.holds_unix_times or side.tick for side in reading.sides)))


def few_values(reading: Reading) -> float:
    """An end has a handful of values for many rows, as a constant, a category or a rating does."""
    points = 0.0
    for counts in (Counter() if _opens_with_hubs(reading) else reading.source.counts, reading.named):
        if counts.total() > 2 and 0 < len(counts) <= _SCALE:
            rows_for_each = counts.total() / len(counts)
            points -= min(math.log2(rows_for_each), 3) * (2 if len(counts) <= 2 else 1.2 if len(counts) <= 5 else 0.6)
    return points


def _opens_with_hubs(reading: Reading) -> bool:
    """Tell whether the rows may be the first of a sorted list, in which a few sources have many different targets."""
    source, target = reading.sides
    is_alike = reading.numbers is not None or source.form == target.form
    are_distinct = len(set(reading.pairs)) == len(reading.pairs) > 2 * len(source.counts)
    return reading.is_cut_short and source.is_grouped and is_alike and are_distinct and len(source.counts) <= _SCALE


def row_ids(reading: Reading) -> float:
    """An end numbers the rows, or has a new label on each that the other end never has."""
    if reading.is_tree or (reading.source.key in NODE_WORDS - {"id"} and role_of(reading.targets[0])):
        return 0
    if reading.is_roll or _opens_with_hubs(reading):
        return -2 * (reading.is_roll and reading.source.is_counter and not reading.targets[0].heads_nominees)
    points = 0.0
    for side in reading.sides:
        has_own_labels = side.is_unique and not reading.shared and len(side.filled) >= FEW_ROWS
        points -= min(len(side.filled) - 2, 5) if side.is_counter else 2 * has_own_labels
    return points


def describes_another(reading: Reading) -> float:
    """An end only follows from another column with more labels, as a pupil's class does, or from the other end."""
    points = 0.0
    for column in reading.ends[:2]:
        own = reading.profiles[column]
        others = (profile for at, profile in reading.profiles.items() if at != column)
        points -= 4 * any(_follows_from(own, other) for other in others)
    return points


def _follows_from(own: Profile, other: Profile) -> bool:
    repeats = len(other.filled) - len(other.counts)
    are_both_sorted = own.is_grouped and other.is_grouped and (other.is_rising or other.holds_times)
    if repeats < _LEAST_REPEATS or not 1 < len(own.counts) < len(other.counts) or are_both_sorted:
        return False
    pairs = {pair for pair in zip(other.labels, own.labels, strict=True) if all(pair)}
    varies = max(own.counts.values()) < _NEARLY_ALL * len(own.filled)
    return varies and len(pairs) == len(dict(pairs)) > len(other.counts) / 2


def classes_of_other_ends(reading: Reading) -> float:
    """Two other columns have more labels, and each of those always stands beside the same one of these ends."""
    if len(reading.ends) > 2 or not reading.shared:
        return 0
    own = [*reading.source.labels, *reading.targets[0].labels]
    for column in reading.others:
        partner = column + reading.ends[1] - reading.ends[0]
        if partner in reading.others:
            nodes = [*reading.profiles[column].labels, *reading.profiles[partner].labels]
            pairs = [pair for pair in zip(nodes, own, strict=True) if all(pair)]
            classes = dict(pairs)
            is_finer = len(set(classes.values())) < len(classes) <= len(pairs) - _LEAST_REPEATS
            if is_finer and len(set(pairs)) == len(classes):
                return -9
    return 0


def leaves_out_nominees(reading: Reading) -> float:
    """A column that is left out is headed like the last of the targets, and names respondents too."""
    last = reading.targets[-1]
    for column in reading.others:
        other = reading.profiles[column]
        is_sibling = (other.stem == last.stem and bool(last.stem)) or (other.heads_nominees and last.heads_nominees)
        further = reading.with_ends((reading.ends[0], column))
        if is_sibling and further.is_akin and not other.holds_ticks and further.separator == reading.separator:
            return -5
        if not reading.has_header and reading.numbers is None and further.is_roll and not further.loops:
            return -5
    return 0


def leaves_out_respondents(reading: Reading) -> float:
    """A column that is left out has a row for each of those who stand at the ends."""
    for column in reading.others:
        if reading.profiles[column].is_unique:
            survey = reading.with_ends((column, *reading.ends))
            is_telling = all(side.heads_nominees for side in reading.sides) or shared_labels(survey) > 0
            if is_telling and survey.is_roll and 4 * survey.loops < len(survey.pairs):
                return -5
    return 0


# Where the columns stand.


def side_by_side(reading: Reading) -> float:
    return 1.5 * (abs(reading.ends[1] - reading.ends[0]) == 1)


def first_columns(reading: Reading) -> float:
    """The ends come first. That counts for more without headings, where only numbers follow: a weighted list."""
    if sorted(reading.ends[:2]) != list(reading.profiles)[:2]:
        return 0
    rest = [reading.profiles[column] for column in reading.others]
    is_usual = not reading.has_header and all(profile.numbers or profile.holds_measures for profile in rest)
    opens_with_clock = reading.source.holds_unix_times or (reading.source.tick and not _opens_with_hubs(reading))
    return 1.5 + (3 + 2 * _opens_with_hubs(reading)) * (is_usual and not opens_with_clock)


SIGNS: list[Sign[Reading]] = [
    opposite_roles,
    twin_headings,
    nominees,
    headed_as_detail,
    shared_labels,
    like_labels,
    self_loops,
    no_repeated_pairs,
    recurring_pairs,
    roll_call,
    no_names,
    clock,
    spans,
    few_values,
    row_ids,
    describes_another,
    classes_of_other_ends,
    leaves_out_nominees,
    leaves_out_respondents,
    side_by_side,
    first_columns,
]
