"""One way to take a table's columns as the ends of edges, with the edges that its first rows would then make."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from knockon._guessing.cells import is_whole
from knockon._guessing.lists import list_separator, names_in
from knockon._guessing.profiles import Profile

Ends = tuple[int, ...]  # the source's column, and then the targets'
Pair = tuple[str, str]

_ROLL_SHARE = 0.6  # of those who are named in a survey, at least so many answer it too
_LIKE_RANGES = 0.6  # the spans of two columns of the same ids overlap by this share


class Reading:
    """Each row joins its cell in the first of the `ends` to its cells in the others.

    `profiles` describes the columns that could be ends, by their indices.
    """

    def __init__(self, ends: Ends, profiles: dict[int, Profile], has_header: bool, is_cut_short: bool) -> None:
        self.ends = ends
        self.profiles = profiles
        self.has_header = has_header
        self.is_cut_short = is_cut_short  # whether the table may go on below the rows that were seen
        self.source, *self.targets = (profiles[column] for column in ends)

    def with_ends(self, ends: Ends) -> "Reading":
        return Reading(ends, self.profiles, self.has_header, self.is_cut_short)

    @property
    def sides(self) -> tuple[Profile, Profile]:
        """The source, and the first of the targets."""
        return self.source, self.targets[0]

    @property
    def others(self) -> list[int]:
        return [column for column in self.profiles if column not in self.ends]

    @cached_property
    def separator(self) -> str | None:
        """The mark between the names in the targets' cells, if they are lists."""
        texts = (target for target in self.targets if not (target.numbers or target.holds_dates))
        return list_separator(self.source.counts, {label for target in texts for label in target.counts})

    @cached_property
    def pairs(self) -> list[Pair]:
        rows = (row for target in self.targets for row in zip(self.source.labels, target.labels, strict=True))
        if self.separator is None:
            return [(source, cell) for source, cell in rows if source and cell]
        return [(source, name) for source, cell in rows if source for name in names_in(cell, self.separator)]

    @cached_property
    def named(self) -> Counter[str]:
        """How often each label is a target."""
        return Counter(target for _, target in self.pairs)

    @cached_property
    def shared(self) -> set[str]:
        return self.source.counts.keys() & self.named.keys()

    @cached_property
    def loops(self) -> int:
        return sum(source == target for source, target in self.pairs)

    @cached_property
    def numbers(self) -> tuple[list[int], list[int]] | None:
        """The distinct sources and the distinct targets in ascending order, if both are whole numbers."""
        named = sorted(int(label) for label in self.named if is_whole(label))
        are_numbers = self.source.numbers and 2 * len(named) > len(self.named)
        return (sorted(set(self.source.numbers)), named) if are_numbers else None

    @cached_property
    def numbered_pairs(self) -> list[tuple[int, int]]:
        return [(int(source), int(target)) for source, target in self.pairs if is_whole(source) and is_whole(target)]

    @cached_property
    def has_like_ranges(self) -> bool:
        """Whether both ends are numbers that cover much the same span, apart from a code at the top."""
        if self.numbers is None:
            return False
        lows = [side[0] for side in self.numbers]
        highs = [side[-2] if len(side) > 3 and set(str(side[-1])) == {"9"} else side[-1] for side in self.numbers]
        return min(highs) - max(lows) + 1 >= _LIKE_RANGES * (max(highs) - min(lows) + 1)

    @property
    def is_akin(self) -> bool:
        """Whether the ends share labels, and are not numbers of which one end has only a few small ones."""
        is_scale = self.numbers is not None and not self.has_like_ranges and len(self.pairs) > 3 * len(self.named)
        return bool(self.shared) and not is_scale

    @cached_property
    def is_roll(self) -> bool:
        """Whether each row is another person's, and those whom they name are mostly among them."""
        answers = sum(self.named[label] for label in self.shared)
        are_named = answers >= _ROLL_SHARE * len(self.pairs) > 0 and len(self.shared) > 1
        return self.source.is_unique and are_named and (self.numbers is None or self.has_like_ranges)

    @cached_property
    def is_tree(self) -> bool:
        """Whether each row is a node's, numbered as it came, with the lower number of its parent."""
        source, target = self.sides
        if self.numbers is None or len(self.targets) > 1 or not source.is_counter or len(self.named) < 2:
            return False
        is_below = all(source.numbers[0] - 1 <= parent < child for child, parent in self.numbered_pairs)
        return is_below and not target.is_counter

    @property
    def is_survey(self) -> bool:
        """Whether each row is the answer of one respondent, who names others."""
        names_others = len(self.targets) > 1 or self.separator is not None or self.targets[0].heads_nominees
        return names_others and (self.source.is_unique or len(self.source.counts) == len(self.source.labels))

    @cached_property
    def pattern(self) -> list[tuple[int, int]]:
        """The edges with nodes numbered as they appear, which is the same for the nodes' ids as for their names."""
        numbers: dict[str, int] = {}
        return [(numbers.setdefault(a, len(numbers)), numbers.setdefault(b, len(numbers))) for a, b in self.pairs]


def possible_ends(profiles: dict[int, Profile], source: int | None, targets: Sequence[int]) -> Iterator[Ends]:
    """Yield every choice of ends that keeps the `source` and the `targets` that the user gave."""
    if targets:
        yield from ((column, *targets) for column in profiles if column not in targets)
        return
    if source is None:
        yield from combinations(profiles, 2)
    else:
        yield from ((source, column) for column in profiles if column != source)
    for own in profiles if source is None else [source]:
        yield from ((own, *group) for group in _groups_of_nominees(profiles, own))


def _groups_of_nominees(profiles: dict[int, Profile], source: int) -> set[Ends]:
    """Find the sets of columns that a survey's respondent might fill with names.

    They are headed alike but for a number, or they are all the columns that hold the respondents' labels.
    """
    others = {column: profile for column, profile in profiles.items() if column != source}
    by_stem = defaultdict(list)
    for column, profile in others.items():
        if profile.stem and profile.stem != profiles[source].stem:
            by_stem[profile.stem].append(column)
    families = [_without_strangers(profiles, source, family) for family in by_stem.values()]
    groups = {tuple(family) for family in families if len(family) > 1}
    if profiles[source].is_unique:
        holders = [column for column in others if _holds_respondents(profiles, source, column)]
        separators = {_reading(profiles, source, column).separator for column in holders}
        if len(holders) > 1 and len(separators) == 1 and not any(set(family) & set(holders) for family in groups):
            groups.add(tuple(holders))
    return groups


def _reading(profiles: dict[int, Profile], *ends: int) -> Reading:
    return Reading(ends, profiles, has_header=False, is_cut_short=False)


def _without_strangers(profiles: dict[int, Profile], source: int, family: list[int]) -> list[int]:
    """Leave out the columns that hold other things than the source does, if several hold the same."""
    if len(family) < 3:
        return family
    alike = [column for column in family if not profiles[column].filled or _reading(profiles, source, column).is_akin]
    return alike if len(alike) > 1 else family


def _holds_respondents(profiles: dict[int, Profile], source: int, column: int) -> bool:
    own = profiles[column]
    reading = _reading(profiles, source, column)
    if own.is_counter or own.heads_detail or 2 * reading.loops >= len(reading.pairs):
        return False
    return reading.is_roll or (bool(reading.shared) and own.heads_nominees)
