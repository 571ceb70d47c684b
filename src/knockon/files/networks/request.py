"""What the user asked of a network file, and what a format gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from knockon._data.columns import ColumnName
from knockon._data.filtering import Conditions, RowCondition, conditions_of
from knockon._data.labels.labels import Labels
from knockon.files.io.source import Source
from knockon.networks.building.edges import Edges
from knockon.networks.building.timing import TimeSource, Timing
from knockon.networks.labelled import NodeTable


@dataclass(frozen=True)
class Request:
    """Those arguments of `read_network` that a format acts on. The options about tables are the `Source`'s."""

    directed: bool | None
    source: ColumnName | None
    target: tuple[ColumnName, ...]
    weight: ColumnName | bool | None
    timing: Timing
    where: Conditions
    missing: tuple[str, ...]
    spelling: str | None
    relation: str | None
    format: str | None
    use_ids: bool

    @property
    def time(self) -> tuple[TimeSource, ...]:
        return self.timing.time

    def conditions(self, names: Sequence[str]) -> list[RowCondition]:
        """Return what `where` asks of a table with these column names."""
        return conditions_of(self.where, names, self.timing.date_format)

    @property
    def names_columns(self) -> bool:
        """Tell whether the user named a column of sources or of targets."""
        return self.source is not None or bool(self.target)


@dataclass(frozen=True)
class Listing:
    """A file's edges. `ends` names the columns of their sources and targets, if the file is a list of edges."""

    edges: Edges
    ends: tuple[str, str] | None = None
    spreaders: Labels | None = None
    title: str | None = None  # replaces the format's title, if the content showed a more exact kind
    attributes: Callable[[str | None], NodeTable] | None = None  # reads the nodes' attributes, given a decimal mark


@dataclass(frozen=True)
class Format:
    """One kind of network file, with its functions to recognise and to read it.

    `options` lists which it accepts of the options that only some formats can use.
    """

    title: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source, Request], Listing]
    options: tuple[str, ...] = ()
