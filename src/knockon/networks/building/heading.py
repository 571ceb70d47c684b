"""What can be seen of a table before its columns are chosen, and the names that such columns usually have."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from knockon._data.columns import ColumnName, column_index, name_key
from knockon._data.labels.candidate_edges import CandidateEdges, as_labels
from knockon._support.messages import listed, option, phrased
from knockon.errors import InputError
from knockon.networks.building.edges import FROM_EDGES, in_call

SOURCE_NAMES = ("source", "from", "src", "sourceid", "fromid", "fromnodeid", "fromnode", "sourcenode", "sender")
TARGET_NAMES = ("target", "to", "dst", "targetid", "toid", "tonodeid", "tonode", "targetnode", "receiver")
WEIGHT_NAMES = ("weight", "weights", "value", "strength", "influence", "w", "peso")
TIME_NAMES = ("time", "t", "timestamp", "ts", "date", "datetime", "contacttime", "unixtime", "createdat")
# These name the ends only when they stand side by side, in this order.
USUAL_PAIRS = (
    ("ego", "alter"),
    ("person", "friend"),
    ("follower", "followee"),
    ("node1", "node2"),
    ("vertex1", "vertex2"),
    ("u", "v"),
    ("i", "j"),
)


@dataclass(frozen=True)
class Heading:
    """A preview of a table, for choosing its columns: their names, and a way to see the first cells of each.

    `times` lists the columns that are known to hold times.
    """

    names: Sequence[str]
    has_header: bool
    first_cells: Callable[[int], Sequence[object]]
    file: str | None = None
    times: Sequence[int] = ()
    _labels: dict[int, list[str]] = field(default_factory=dict, init=False)

    def index(self, name: ColumnName) -> int:
        return column_index(self.names, name, self.file)

    def holds_times(self, column: int) -> bool:
        return column in self.times or name_key(self.names[column]) in TIME_NAMES

    def holds_words(self, column: int) -> bool:
        """Tell whether most of a column's first cells have letters other than e, and so are no weights."""
        cells = self.first_cells(column)
        with_letters = sum(bool(re.search("[a-df-zA-DF-Z]", str(cell))) for cell in cells)
        return 2 * with_letters > len(cells)

    def labels(self, column: int) -> list[str]:
        """Return a column's first cells as labels of nodes, with "" for those that name nobody."""
        if column not in self._labels:
            self._labels[column] = as_labels(self.first_cells(column))
        return self._labels[column]

    def people(self, *columns: int) -> set[str]:
        """Return the set of nodes that the first cells of these columns name."""
        return {label for column in columns for label in self.labels(column)} - {""}

    def trial(self, source: int, *targets: int) -> CandidateEdges:
        """Describe the network that the first rows would make, if these columns were the source and the targets."""
        return CandidateEdges(self.labels(source), *map(self.labels, targets))

    def as_arguments(self, ends: Sequence[int]) -> str:
        """Write out, for a message, the arguments that choose these columns as the source and the targets."""
        source, *targets = map(self.argument, ends)
        comma = phrased(in_python=", ", on_command_line=" ")
        return option("source", source) + comma + option("target", targets if len(targets) > 1 else targets[0])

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
        return in_call(arguments, None if self.file else FROM_EDGES)

    def quoted(self, columns: Sequence[int]) -> str:
        """List the columns for a message: by name if they have names, else by number."""
        return listed([self.names[column] if self.has_header else column + 1 for column in columns])
