"""What can be seen of a table before its columns are chosen, and how messages speak of those."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from knockon._data.columns import ColumnName, column_index, name_key
from knockon._guessing.profiles import Profile
from knockon._guessing.questions import Keywords, as_arguments, question
from knockon._guessing.readings import Ends, Reading
from knockon._guessing.vocabulary import NOMINEE, SOURCE_WORDS, TARGET_WORDS, heading_words
from knockon._support.messages import listed, option
from knockon.errors import InputError

SAMPLE_ROWS = 300  # every guess about a table's layout is made on this many rows
FROM_EDGES = "Network.from_edges"


@dataclass(frozen=True)
class Preview:
    """A table's column names, and a way to see the first cells of each.

    `times` lists the columns that the format says are times.
    """

    names: Sequence[str]
    has_header: bool
    first_cells: Callable[[int], Sequence[object]]
    file: str | None = None
    times: Sequence[int] = ()
    _profiles: dict[int, Profile] = field(default_factory=dict, init=False)

    def index(self, name: ColumnName) -> int:
        return column_index(self.names, name, self.file)

    def key(self, column: int) -> str:
        return name_key(self.names[column]) if self.has_header else ""

    def profile(self, column: int) -> Profile:
        if column not in self._profiles:
            self._profiles[column] = Profile(self.names[column] if self.has_header else "", self.first_cells(column))
        return self._profiles[column]

    def reading(self, ends: Ends, profiles: dict[int, Profile] | None = None) -> Reading:
        """Describe the edges that these columns would make, beside the other `profiles` that could be ends."""
        profiles = profiles or {column: self.profile(column) for column in ends}
        return Reading(ends, profiles, self.has_header, len(profiles[ends[0]].labels) >= SAMPLE_ROWS - 1)

    def is_headed_as_end(self, column: int) -> bool:
        words = heading_words(self.names[column])
        return any(word in SOURCE_WORDS or word in TARGET_WORDS or NOMINEE.search(word) for word in words)

    def holds_times(self, column: int) -> bool:
        return column in self.times or self.profile(column).holds_times

    def holds_words(self, column: int) -> bool:
        """Tell whether most of a column's first cells have letters other than e, and so are no weights."""
        cells = self.first_cells(column)
        with_letters = sum(bool(re.search("[a-df-zA-DF-Z]", str(cell))) for cell in cells)
        return 2 * with_letters > len(cells)

    def keywords(self, ends: Sequence[int]) -> Keywords:
        """Return the keywords that choose these columns as the source and the targets."""
        source, *targets = map(self.argument, ends)
        return {"source": source, "target": targets if len(targets) > 1 else targets[0]}

    def as_arguments(self, ends: Sequence[int]) -> str:
        return as_arguments(self.keywords(ends))

    def question(self, doubt: str, readings: Sequence[Keywords], advice: str = "") -> InputError:
        """Make the error that shows the first rows, and offers these readings."""
        rows = list(zip(*map(self.first_cells, range(len(self.names))), strict=True))
        return question(doubt, readings, self.file, [self.names, *rows] if self.has_header else rows, advice)

    def no_network(self, columns: Sequence[int], fault: str) -> InputError:
        """Make the error that says that these columns hold no edges, because of `fault`."""
        arguments = self.in_call(f"{option('source')} and {option('target')}")
        advice = f"list one pair on each row, and name its columns with {arguments}"
        return InputError(f"columns {self.quoted(columns)} {fault}; {advice}", self.file)

    def argument(self, column: int) -> ColumnName:
        """Return what the user can call a column: its name if that is unique, and else its number from 1."""
        name = self.names[column]
        return name if self.has_header and name and self.names.count(name) == 1 else column + 1

    def in_call(self, arguments: str) -> str:
        """Add to advice about arguments that they go to `Network.from_edges`, unless the table is from a file."""
        return arguments if self.file else f"{arguments} in {FROM_EDGES}"

    def quoted(self, columns: Sequence[int]) -> str:
        """List the columns for a message: by name if they have names, else by number."""
        return listed([self.names[column] if self.has_header else column + 1 for column in columns])
