"""Whether a row heads a table of edges, and whether a workbook's sheet holds one."""

from collections.abc import Sequence

from knockon._guessing.ends import ranked_readings
from knockon._guessing.header import Expected, find_start
from knockon._guessing.preview import Preview
from knockon._guessing.profiles import Profile
from knockon._guessing.vocabulary import TIME_NAMES

_USUAL_PAIRS = {"u v", "i j", "node1 node2", "vertex1 vertex2", "ego alter", "person friend"}


def heads_survey(row: Sequence[str]) -> bool:
    """Tell whether several of these headings, but not all, are for nominees, such as friend1 and friend2."""
    return 1 < sum(Profile(cell, ()).heads_nominees for cell in row) < len(row)


def heads_edges(row: list[str]) -> bool:
    """Tell whether a row plainly heads a list of edges, a survey or a list of contacts."""
    keys = [Profile(cell, ()).key for cell in row]
    are_words = len(row) > 2 and all(key[:1].isalpha() for key in keys[1:])
    return " ".join(keys[:2]) in _USUAL_PAIRS or (are_words and (keys[0] in TIME_NAMES or heads_survey(row)))


def holds_edges(rows: list[list[str]]) -> bool | None:
    """Tell whether a sheet's first rows hold edges, or return None if they do not show.

    Notes do not, nor does a list of nodes, which has a column without repeats. Other sheets may join people to things.
    """
    columns = list(zip(*rows, strict=True))
    if len(set(columns[0]).intersection(rows[0][1:]) - {""}) > 1 or any(map(heads_edges, rows[:2])):
        return True
    if len(columns) > 1:
        start = find_start(rows, Expected(), None)
        body = [cells[start.first + start.is_header :] for cells in columns]
        _, best = ranked_readings(Preview(rows[start.first], start.is_header, body.__getitem__), range(len(body)))[0]
        if best.shared and len(best.named) > 1:
            return True
    has_column_without_repeats = any(len(set(cells)) == len(rows) for cells in columns)
    return False if has_column_without_repeats else None
