"""Telling nodes from their scores, in an argument that takes nodes.

People pick nodes by a score, and pass on what they have: a dict, a Counter, pairs such as a NetworkX degree view, or a
Series. Where the labels are whole numbers, a score such as a degree looks just like one.
"""

from collections.abc import Mapping
from numbers import Number
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from knockon._data.columns import Column, as_column, is_integer, is_text, name_key, to_list, whole_floats
from knockon._data.labels.labels import Labels, Located
from knockon._support.messages import option
from knockon.errors import InputError, notify

# The endings of a column's name, as in "in_degree" and "pupil_id".
_CENTRALITIES = ("degree", "degrees", "deg", "strength", "centrality", "betweenness", "closeness", "coreness")
_SCORE_ENDINGS = (*_CENTRALITIES, "count", "score", "rank", "weight")
_LABEL_ENDINGS = ("id", "node", "name", "label", "seed", "source", "target", "from", "to", "person", "user", "account")
_FEWEST_FALLING = 3  # two labels in a row fall half of the time by chance


class GivenNodes(NamedTuple):
    """The labels in an argument, and the number that it gave for each, if it gave any."""

    labels: Column | Located
    scores: Column | None = None


def given_nodes(known: Labels, given: Any, keyword: str) -> GivenNodes:
    """Read an argument that takes some of the `known` nodes. A Series that could be read either way is an error."""
    if isinstance(given, Located):
        return GivenNodes(given)
    if isinstance(given, Mapping):
        values = as_column(list(given.values()))
        return GivenNodes(as_column(list(given)), values if _are_numbers(values) else None)
    cells = as_column(given)
    if isinstance(cells, np.ndarray):
        return _unpaired(known, cells)
    is_series = hasattr(given, "name") and hasattr(given, "dtype")  # of pandas or Polars, or a pandas Index
    if not is_series or is_text(cells) or not len(cells):
        return GivenNodes(cells)
    if _has_nodes_in_index(known, given, cells):
        return GivenNodes(as_column(list(given.index)), cells)
    if _may_be_scores(known, given, cells):
        raise _doubt(given, keyword)
    return GivenNodes(cells)


def picked_nodes(known: Labels, given: Any, keyword: str) -> Column | Located:
    """Return the labels in an argument that picks some nodes, in no order.

    If each node comes with True or False, those with True are picked. Other scores are ignored with a notice, or
    refused if they suggest that not every listed node was meant.
    """
    labels, scores = given_nodes(known, given, keyword)
    if scores is None or isinstance(labels, Located):
        return labels
    values = to_list(scores)
    if all(isinstance(value, bool) for value in values):
        return labels.take(np.flatnonzero(values))
    nodes = set(to_list(labels))
    if len(nodes) >= len(known):
        cause = "a number for every node"
    elif 0 in values:
        cause = "numbers for them, of which a 0 may mean no"
    elif len(nodes) < len(values):
        cause = "pairs, several of which begin with the same node"
    else:
        notify(f"every key of {option(keyword)} was taken as a node, and its values were not used")
        return labels
    advice = "pass a list of those that you mean, such as sorted(scores, key=scores.get)[-5:] from a dict"
    raise InputError(f"{option(keyword)} takes some of the nodes, but got {cause}; {advice}")


def has_labels_in_index(known: Labels, given: Any) -> bool:
    """Tell whether this is a pandas Series whose index names nodes, and cannot be the numbers of a table's rows."""
    return _index_holds_a_node(known, given) and given.index.dtype.kind not in "iuf"


def _are_numbers(cells: Column) -> bool:
    if isinstance(cells, np.ndarray):
        return all(isinstance(cell, Number | None) for cell in cells)
    return not is_text(cells) and cells.null_count < len(cells)


def _unpaired(known: Labels, cells: Column) -> GivenNodes:
    """Split (node, score) pairs into nodes and scores. Pairs that are themselves nodes, as in a grid, stay whole."""
    items = to_list(cells)
    if not all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        return GivenNodes(cells)
    nodes = as_column([node for node, _ in items])
    scores = as_column([score for _, score in items])
    are_scored = _are_numbers(scores) and _holds_a_node(known, nodes)
    if not are_scored or _holds_a_node(known, as_column(list(map(tuple, items)))):
        return GivenNodes(cells)
    return GivenNodes(nodes, scores)


def _has_nodes_in_index(known: Labels, series: Any, numbers: Column) -> bool:
    """Tell whether a Series of numbers plainly holds a score for each node in its index."""
    if has_labels_in_index(known, series):
        return bool((known.find(whole_floats(numbers)) < 0).any())
    if not _index_holds_a_node(known, series):
        return False
    # The column of a table keeps the numbers of its rows, which need not be the nodes.
    may_number_rows = series.name is not None and series.index.name is None
    return not may_number_rows and _are_plainly_scores(known, series, numbers)


def _may_be_scores(known: Labels, series: Any, numbers: Column) -> bool:
    """Tell whether a Series of numbers shows any sign of not being a column of labels."""
    if _are_plainly_scores(known, series, numbers):
        return True
    values = to_list(numbers)
    has_index = _index_holds_a_node(known, series)
    if has_index and list(series.index) == values:
        return False
    if has_index and series.index.name is not None:
        return True
    if _is_named(series, _LABEL_ENDINGS):
        return False
    has_one_for_each_node = len(values) == len(known) > len(set(values))
    if has_one_for_each_node and not series.name:
        return True
    if not has_index:
        return False
    is_range = hasattr(series.index, "step")  # as the index is that pandas makes for a plain list
    has_default_index = is_range and list(series.index) == list(range(len(values)))
    if series.name is None and not has_default_index:
        return True
    is_as_nlargest_leaves_it = series.is_monotonic_decreasing and len(values) >= _FEWEST_FALLING
    return bool(is_as_nlargest_leaves_it and (series.name is None or not has_default_index))


def _are_plainly_scores(known: Labels, series: Any, numbers: Column) -> bool:
    """Tell whether a Series holds fractions that are no labels, or has a name such as "degree"."""
    has_fractions = not is_integer(whole_floats(numbers)) and (known.find(numbers) < 0).any()
    return bool(has_fractions) or (_is_named(series, _SCORE_ENDINGS) and not _is_named(series, _LABEL_ENDINGS))


def _is_named(series: Any, endings: tuple[str, ...]) -> bool:
    return isinstance(series.name, str) and name_key(series.name).endswith(endings)


def _index_holds_a_node(known: Labels, series: Any) -> bool:
    return hasattr(series, "iloc") and _holds_a_node(known, as_column(list(series.index)))


def _holds_a_node(known: Labels, cells: Column) -> bool:
    return bool((known.find(like_labels(known, cells)) >= 0).any())


def like_labels(known: Labels, keys: Column) -> Column:
    """Cast whole-number keys to text if the known labels are numbers in text, so that the two can match.

    Labels from a file are text, whereas pandas reads the same file's ids as numbers.
    """
    numbers = whole_floats(keys)
    return pa.chunked_array(numbers).cast(pa.string()) if known.are_numbers and is_integer(numbers) else keys


def _doubt(series: Any, keyword: str) -> InputError:
    """Make the error for a Series whose numbers could be either nodes or their scores."""
    cause = f"{option(keyword)} takes nodes, but the numbers in this Series may be their scores"
    if hasattr(series, "iloc"):
        advice = "pass series.index if that holds the nodes, or series.tolist() if the numbers are the nodes"
    else:
        advice = "pass the column that holds the nodes, or series.to_list() if the numbers are the nodes"
    return InputError(f"{cause}; {advice}")
