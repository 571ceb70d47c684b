"""What becomes of a table when knockon reads it."""

import warnings
from pathlib import Path
from typing import Any

import knockon

from .tables import Edges, Table

READ, OFFERED, NOT_OFFERED, MISREAD, CRASHED = "read", "offered", "not offered", "misread", "crashed"
_DEPTH = 3


def read_edges(path: Path, **keywords: Any) -> Edges:
    """Return the undirected edges that knockon finds, without self-loops."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", knockon.Notice)
        graph = knockon.spread(knockon.read_network(path, **keywords), []).to_networkx()
    return {frozenset((str(one), str(other))) for one, other, *_ in graph.edges if one != other}


def outcome(table: Table, folder: Path) -> str:
    """Write the table in the folder, and read it without options."""
    path = folder / table.file.name
    path.write_bytes(table.file.content)
    try:
        return READ if read_edges(path) == table.edges else MISREAD
    except knockon.InputError as question:
        return OFFERED if _offers(question, path, table.edges, {}, _DEPTH) else NOT_OFFERED
    except Exception:
        return CRASHED


def _offers(question: Exception, path: Path, edges: Edges, chosen: dict[str, Any], depth: int) -> bool:
    """Tell whether some answers to this question and those that follow, `depth` in all, give the right edges."""
    for reading in getattr(question, "readings", []):
        keywords = {**chosen, **reading}
        try:
            if read_edges(path, **keywords) == edges:
                return True
        except knockon.InputError as further:
            if depth > 1 and _offers(further, path, edges, keywords, depth - 1):
                return True
        except Exception:
            continue  # A reading that crashes is not the right one.
    return False
