"""Files of adoptions in many cascades."""

from knockon._data.frame import Frame
from knockon._guessing.header import Expected
from knockon.files.io.options import FilePath, TableOptions
from knockon.files.io.source import open_source
from knockon.files.tables.opening import open_table
from knockon.networks.observed.events import USUAL_NAMES


def read_events(path: FilePath, time_column: str | None, main: TableOptions) -> Frame:
    """Read a table for the `events` of `fit`. `main` holds the options of the network's own file."""
    with open_source(path, main, is_main=False) as source:
        return open_table(source, Expected(USUAL_NAMES, [time_column])).frame()
