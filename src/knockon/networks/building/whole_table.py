"""The faults that only a whole table shows, since a sorted one may open with a single pair or hub."""

import re

import numpy as np

from knockon._data.arrays import Ids
from knockon._guessing.preview import Preview
from knockon._support.messages import option
from knockon.networks.building.columns import EdgeColumns
from knockon.networks.building.edges import Edges

_NO_TIE = re.compile(r"0|false|no", re.I)
_FEWEST_NON_TIES = 0.1  # a smaller share of zeros is the low end of a scale
_NEARLY_ALL = 0.9  # of the pairs, since a few may have been left out as missing


def check_whole_table(preview: Preview, chosen: EdgeColumns, edges: Edges) -> None:
    """Refuse a table that turns out to be no list of edges once all its rows are read.

    One fault is guessed ends that make no network while two other columns go unused. The other is a row for every pair
    of nodes, whether or not they are tied.
    """
    may_be_void = chosen.guessed and len(preview.names) > 3
    if may_be_void and len(edges.sources) > 2 and (len(edges.labels) <= 2 or (edges.sources == edges.targets).all()):
        raise preview.no_network(chosen.ends, "make one edge at most")
    if len(preview.names) > len(chosen.ends) == 2:
        _check_all_pairs(preview, chosen, edges)


def _check_all_pairs(preview: Preview, chosen: EdgeColumns, edges: Edges) -> None:
    """Catch a table that has a row for every pair of nodes, and a column that says which pairs are really tied.

    It is an error if that column is a yes or no, or is mostly 0. Fewer zeros get a notice.
    """
    ends = zip(preview.profile(chosen.source).labels, preview.profile(chosen.targets[0]).labels, strict=True)
    rows = [row for row, (source, target) in enumerate(ends) if source != target]
    for column, name in enumerate(preview.names):
        if column in (*chosen.ends, *chosen.times) or preview.holds_times(column):
            continue
        labels = preview.profile(column).labels
        cells = [labels[row] for row in rows]
        non_ties = list(filter(_NO_TIE.fullmatch, cells))
        if not _FEWEST_NON_TIES * len(cells) < len(non_ties) < len(cells) or not _are_all_pairs(edges):
            continue
        condition = f"{name}>0" if non_ties[0] == "0" else f"{name}!={non_ties[0]}"
        ties = option("where", condition)
        doubt = f"every pair has a row, even those with {non_ties[0]} in column {name!r}; {ties} keeps only the ties"
        if len(set(cells) - {""}) <= 2 or 2 * len(non_ties) > len(cells):
            error = edges.origin.error(None, f"{doubt}, and {option('format', 'edges')} keeps all")
            error.readings = [{"where": condition}, {"format": "edges"}]
            raise error
        edges.origin.notify(doubt)


def _are_all_pairs(edges: Edges) -> bool:
    """Tell whether the edges list nearly every possible pair within each group of nodes, such as a class.

    Where a group's sources and targets are different nodes, only the pairs between the two kinds count.
    """
    nodes = len(edges.labels)
    groups = _lowest_within_two_steps(edges)
    if (groups[edges.sources] != groups[edges.targets]).any():
        return False
    is_source, is_target = (np.bincount(ends, minlength=nodes) > 0 for ends in (edges.sources, edges.targets))
    one_sided = _pairs_within(groups[~is_source]) + _pairs_within(groups[~is_target])
    _, repeats = np.unique(edges.sources.astype(np.int64) * nodes + edges.targets, return_counts=True)
    is_regular = np.bincount(repeats).max() >= _NEARLY_ALL * len(repeats)  # once in each wave, unlike a log of events
    lower, higher = np.sort([edges.sources, edges.targets], axis=0).astype(np.int64)
    listed = len(np.unique((lower * nodes + higher)[lower != higher]))
    is_complete = listed >= _NEARLY_ALL * (_pairs_within(groups) - one_sided)
    return bool(is_regular and is_complete and listed > nodes)  # a star has all its pairs too


def _lowest_within_two_steps(edges: Edges) -> Ids:
    """Label each node with the lowest id found by passing labels along the edges twice.

    All the nodes of a group in which every pair is joined get the same label.
    """
    lowest = np.arange(len(edges.labels), dtype=np.int32)
    for _ in range(2):
        np.minimum.at(lowest, edges.sources, lowest[edges.targets])
        np.minimum.at(lowest, edges.targets, lowest[edges.sources])
    return lowest


def _pairs_within(groups: Ids) -> int:
    """Count the pairs of nodes that are in the same group."""
    sizes = np.bincount(groups)
    return int((sizes * (sizes - 1) // 2).sum())
