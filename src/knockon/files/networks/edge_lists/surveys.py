"""A survey as it was filled in: names typed by hand, columns about the respondents, and which way the ties run."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from knockon._data.arrays import Ids
from knockon._data.columns import as_column
from knockon._data.frame import Frame
from knockon._data.labels.interning import BLANK, renamed
from knockon._data.labels.labels import Labels
from knockon._data.origin import Origin
from knockon._guessing.questions import as_arguments, question
from knockon._guessing.spellings import nearly_the_same, same_but_for_case
from knockon._support.messages import counted, option
from knockon.files.networks.edge_lists.rows import EdgeRows
from knockon.files.tables.table import Table
from knockon.networks.building.edges import Edges
from knockon.networks.labelled import NodeTable

SPELLINGS = ("nearest", "exact")
_SHOWN_NAMES = 20  # of those that are asked about
_MOST_TYPED = 100_000  # labels; a larger table was not typed by hand


def with_names_matched(
    labels: Labels, ids: list[Ids], spelling: str | None, origin: Origin
) -> tuple[Labels, list[Ids]]:
    """Take a nominee without a row for the respondent whom it differs from only in case or spacing.

    One who is only nearly a respondent is asked about, unless the `spelling` says what to do.
    """
    if labels.are_numbers or len(labels) > _MOST_TYPED:
        return labels, ids
    names = labels.array.tolist()
    respondents = [names[label] for label in np.unique(ids[0]) if label != BLANK]
    typed = sorted(set(names).difference(respondents))
    meant = same_but_for_case(typed, respondents)
    if spelling != "exact":
        near = nearly_the_same([name for name in typed if name not in meant], respondents)
        if near and spelling is None:
            names_have = counted(len(near), "name has", "names have")
            doubt = f"{names_have} no row, but nearly that of a respondent: {_pairs(near)}"
            advice = " to keep them apart, or correct the file"
            raise question(doubt, [{"spelling": way} for way in SPELLINGS], origin.source, advice=advice)
        meant |= near
    if not meant:
        return labels, ids
    origin.notify(f"took {counted(len(meant), 'name')} for a respondent's: {_pairs(meant)}")
    return renamed(as_column([meant.get(name, name) for name in names]), ids)


def _pairs(meant: dict[str, str]) -> str:
    shown = [f"{typed!r} for {name!r}" for typed, name in list(meant.items())[:_SHOWN_NAMES]]
    return ", ".join(shown) + (f" and {len(meant) - len(shown):,} more" if len(meant) > len(shown) else "")


def respondents_table(
    table: Table, rows: EdgeRows, respondents: Ids, ends: Sequence[int]
) -> Callable[[str | None], NodeTable] | None:
    """Return what gives the survey's other columns as attributes, if it has any. Of two answers, the later counts."""
    is_detail = [column not in ends and bool(name) for column, name in enumerate(table.names)]
    if not any(is_detail):
        return None
    nodes, from_the_end = np.unique(respondents[::-1], return_index=True)
    last_rows = (len(respondents) - 1 - from_the_end)[nodes != BLANK]
    cells = [rows.cells[column].take(last_rows) for column in range(len(table.names))]
    names = [name if is_kept else "" for name, is_kept in zip(table.names, is_detail, strict=True)]
    frame = Frame(names, cells, True, rows.origin.subset(last_rows), table.notation)
    return partial(_as_it_is, NodeTable(nodes[nodes != BLANK], frame))


def _as_it_is(respondents: NodeTable, decimal: str | None) -> NodeTable:
    """Return a table whose notation has the decimal mark already."""
    return respondents


def direction_in_words(edges: Edges, reverse: bool) -> str:
    """Say which way a survey's ties were read, how many nominations are returned, and how to have another way."""
    returned, nominations = edges.count_returned()
    count = f"({returned:,} of {counted(nominations, 'nomination')} are returned)"
    following = as_arguments({"directed": True, "reverse": True})
    if not edges.directed:
        way = "Two people influence each other if either names the other"
        return f"{way} {count}. With {following}, people follow only those whom they name."
    if reverse:
        both_ways = f"With {option('directed', False)} in place of {following}, ties run both ways."
        return f"People follow only those whom they name {count}. {both_ways}"
    return f"People influence those whom they name {count}. With {following}, they follow them instead."
