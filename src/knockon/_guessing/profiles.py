"""A description of one column, from its heading and its first cells."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from knockon._data.columns import name_key
from knockon._data.missing import whole_id
from knockon._guessing.cells import form_of, is_date_or_clock, is_numeral, is_whole
from knockon._guessing.nobody import may_be_nobody, outlying_codes
from knockon._guessing.vocabulary import DETAIL_WORDS, NOMINEE, TIME_NAMES, WHO_WORDS, heading_words

FEW_ROWS = 5  # fewer show nothing by being all alike, all different or in order
_MOSTLY = 0.9  # of the cells, since a few may be slips
_GROUPED = re.compile(r"\d{1,3}([,. ]\d{3}){2,}")
_PACKED_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
_UNIX_TIME = re.compile(r"(9\d{8}|1\d{9})(\d{3}|\.\d+)?")  # seconds or milliseconds, from 1998 to 2033
_TICK = 5  # sensors report every 5, 20 or 300 seconds, where ids count in ones
_SENTENCE_WORDS = 5  # on average; no kind of name has so many
_TICK_MARKS = {"0", "1", "x", "X", "Checked", "Unchecked", "TRUE", "FALSE", "True", "False"}


class Profile:
    """What one column holds. `labels` are its cells as text, with "" for those that may name nobody."""

    def __init__(self, heading: str, cells: Sequence[object]) -> None:
        self.key = name_key(heading)
        self.words = heading_words(heading)
        texts = (whole_id(str(cell)) for cell in cells)
        labels = ["" if may_be_nobody(text) else text for text in texts]
        codes = outlying_codes(set(labels))
        self.labels = ["" if label in codes else label for label in labels]
        self.filled = [label for label in self.labels if label]
        self.counts = Counter(self.filled)

    @cached_property
    def stem(self) -> str:
        """The heading without its last number, which friend1 and friend2 share."""
        numbered = [at for at, word in enumerate(self.words) if word.isdecimal()][-1:]
        return "".join(word for at, word in enumerate(self.words) if at not in numbered)

    @cached_property
    def heads_nominees(self) -> bool:
        asks_who = len(self.words) > 2 and not WHO_WORDS.isdisjoint(self.words)
        is_numbered_alter = self.stem == "alter" != self.key  # by itself, the word is also German for age
        return asks_who or is_numbered_alter or any(map(NOMINEE.search, self.words))

    @cached_property
    def heads_detail(self) -> bool:
        return not self.heads_nominees and not DETAIL_WORDS.isdisjoint(self._telling_words)

    @property
    def _telling_words(self) -> tuple[str, ...]:
        """The heading's words, less a last one that only says that labels are numbers, as in "case no"."""
        return self.words[:-1] if len(self.words) > 1 and self.words[-1] in ("no", "nr") else self.words

    @cached_property
    def numbers(self) -> list[int]:
        """The cells as numbers, if nearly all are whole and not negative. Otherwise there are none."""
        plain = (re.sub(r"\D", "", label) if _GROUPED.fullmatch(label) else label for label in self.filled)
        numbers = [int(label) for label in plain if is_whole(label)]
        return numbers if self._are_most(len(numbers)) else []

    @cached_property
    def holds_measures(self) -> bool:
        """Whether it holds numbers that no id would be: fractions, or negative ones."""
        return not self.numbers and self._are_most(sum(map(is_numeral, self.filled)))

    @cached_property
    def holds_dates(self) -> bool:
        are_packed = bool(self.filled) and all(map(_PACKED_DATE.fullmatch, self.filled))
        return are_packed or self._are_most(sum(map(is_date_or_clock, self.filled)))

    @cached_property
    def holds_unix_times(self) -> bool:
        texts = map(str, self.numbers) if self.numbers else self.filled
        return self._are_most(sum(bool(_UNIX_TIME.fullmatch(text)) for text in texts))

    @cached_property
    def tick(self) -> int:
        """The step of a sensor's clock, if the numbers differ by multiples of one. Otherwise it is 0."""
        step = math.gcd(*(later - earlier for earlier, later in pairwise(self.numbers)))
        is_beyond_chance = len(self.counts) > (2 if self.is_rising else FEW_ROWS)
        return step if is_beyond_chance and step % _TICK == 0 else 0

    @property
    def holds_times(self) -> bool:
        return self.key in TIME_NAMES or self.holds_dates or self.holds_unix_times

    @cached_property
    def holds_sentences(self) -> bool:
        return sum(label.count(" ") + 1 for label in self.filled) >= _SENTENCE_WORDS * len(self.filled) > 0

    @cached_property
    def holds_ticks(self) -> bool:
        """Whether it is a column of tick boxes, or of small counts of which most are 0."""
        are_ticks = len(set(self.labels)) == 2 and self.counts.keys() <= _TICK_MARKS
        are_counts = 2 * self.counts["0"] > len(self.labels) and max(self.numbers, default=10) < 10
        return are_ticks or (are_counts and not self.heads_nominees)

    @cached_property
    def is_rising(self) -> bool:
        return bool(self.numbers) and self.numbers == sorted(self.numbers)

    @cached_property
    def is_counter(self) -> bool:
        """Whether it numbers the rows."""
        return len(self.numbers) > 2 and all(later == earlier + 1 for earlier, later in pairwise(self.numbers))

    @cached_property
    def is_unique(self) -> bool:
        """Whether each row has a label of its own, apart from a few that were entered twice."""
        return len(self.filled) > 2 and len(self.counts) >= _MOSTLY * len(self.labels)

    @cached_property
    def is_grouped(self) -> bool:
        """Whether equal labels stand together."""
        return sum(earlier != later for earlier, later in pairwise(self.filled)) < len(self.counts)

    @cached_property
    def form(self) -> str:
        """The commonest form among its labels."""
        return Counter(map(form_of, self.counts)).most_common(1)[0][0] if self.filled else ""

    def _are_most(self, cells: int) -> bool:
        return cells >= _MOSTLY * len(self.filled) > 0
