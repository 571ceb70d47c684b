"""The user's own strategies are a list of seeds, and rankings that give each node a score."""

from collections.abc import Collection, Mapping

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, Ids
from knockon._data.columns import as_column, to_list
from knockon._data.fractions import as_fraction
from knockon._data.labels.labels import first_repeat
from knockon._data.labels.scores import like_labels
from knockon._support.messages import counted, described, option, phrased, shown
from knockon.choosing.compare.strategies import Ordered
from knockon.choosing.plan import Plan
from knockon.errors import InputError, notify
from knockon.networks.labelled import LabelledGraph
from knockon.networks.node_columns import ByNode, NodeColumn, is_per_node, node_column

OWN = "own"  # the name of the strategy that follows the user's list of seeds
_FEWEST_PLACES = 3  # fewer scores run 1, 2 and so on by chance
_EXAMPLE = "such as {'pagerank': nx.pagerank(graph)}"


def own_list(seeds: Ids, plan: Plan, budget: int) -> Ordered:
    """Make the strategy that follows the user's list, with a notice where it cannot be compared on equal terms."""
    if not plan.groups.were_given and int(plan.costs.whole[seeds].sum()) < budget:
        notify(f"your list of {counted(len(seeds), 'seed')} does not use the whole budget, so its curve ends flat")
    if outsiders := len(np.setdiff1d(seeds, plan.candidates)):
        notify(f"your list has {counted(outsiders, 'non-candidate')}, whom the other strategies may not choose")
    return Ordered(OWN, seeds, is_given=True, meaning="your list")


def own_rankings(rankings: Mapping[str, ByNode] | None, plan: Plan, taken_names: Collection[str]) -> list[Ordered]:
    """Make a strategy of each ranking. None may have one of the `taken_names`, which other strategies have."""
    if rankings is None:
        return []
    if not isinstance(rankings, Mapping):
        raise InputError(f"`rankings` takes a mapping from names to scores, {_EXAMPLE}, not {described(rankings)}")
    strategies = []
    for name, given in rankings.items():
        _check_entry(name, given, taken_names)
        column = _scores_column(plan.network, name, given)
        strategies.append(Ordered(name, _highest_first(name, column, plan.candidates), is_given=True))
    return strategies


def _check_entry(name: object, given: object, taken_names: Collection[str]) -> None:
    """Refuse a ranking that has no name of its own, or that is a single score."""
    if not isinstance(given, str) and not is_per_node(given):
        form = f"`rankings` takes names, each with a score for every node, {_EXAMPLE}"
        raise InputError(f"{form}, but {shown(name)} has only {shown(given)}")
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"a ranking needs some text for its name, not {shown(name)}")
    if name in taken_names:
        advice = phrased(in_python="give it another key", on_command_line="give the column another heading")
        raise InputError(f"the ranking {name!r} has the name of a strategy that is compared anyway; {advice}")


def _scores_column(network: LabelledGraph, name: str, given: ByNode) -> NodeColumn:
    """Read a ranking in any form that `cost` takes, and leave out the nodes that have no score."""
    keyword = phrased(in_python=f"rankings[{name!r}]", on_command_line="ranking")
    column = node_column(network, given, keyword)
    goes_by_position = not isinstance(given, str | Mapping) and not hasattr(given, "iloc")
    if goes_by_position and _lists_every_node(column):
        cause = f"{option(keyword)} holds the label of every node, so it may be an order of nodes and not their scores"
        raise InputError(f"{cause}; pass a mapping from each node to its score, with the highest for the best")
    return column.numbers_only()


def _lists_every_node(column: NodeColumn) -> bool:
    """Tell whether a column with one cell for each node holds just the labels of the nodes."""
    ids = column.labels.find(like_labels(column.labels, as_column(to_list(column.cells))))
    return len(ids) >= _FEWEST_PLACES and bool((ids >= 0).all()) and first_repeat(ids) is None


def _highest_first(name: str, column: NodeColumn, candidates: Ids) -> Ids:
    """Sort the candidates that have a score from the highest down. Those that tie keep the network's order."""
    scores = _numbers(name, column)
    if _may_be_places(scores):
        cause = f"the ranking {name!r} counts up one by one as places do, but its highest number goes first"
        notify(f"{cause}; if the lowest is the best, put a minus before each")

    rows = np.flatnonzero(np.isin(column.nodes, candidates))
    rows = rows[np.argsort(column.nodes[rows])]
    rows = rows[np.argsort(-scores[rows], kind="stable")]
    if not len(rows):
        raise column.frame.origin.error(None, f"the ranking {name!r} has no score for any node that may be chosen")
    if unscored := len(candidates) - len(rows):
        notify(f"the ranking {name!r} has no score for {counted(unscored, 'candidate')}, whom it never chooses")
    elif len(rows) > 1 and scores[rows[0]] == scores[rows[-1]]:
        notify(f"the ranking {name!r} gives every candidate the same score, so it takes them in the network's order")
    return column.nodes[rows]


def _numbers(name: str, column: NodeColumn) -> Array:
    """Return the score in each row. Forms that Arrow does not read, such as 1/3 and 18%, are read one by one."""
    cells = column.cells
    if isinstance(cells, pa.ChunkedArray):
        try:
            floats = np.array(cells.cast(pa.float64()))
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            pass
        else:
            if not np.isnan(floats).any():
                return floats
    numbers = [cell if isinstance(cell, float) else as_fraction(cell) for cell in to_list(cells)]
    if None in numbers:
        advice = f"the ranking {name!r} needs scores such as 3, -0.5 or 1e-4"
        raise column.error(numbers.index(None), f"is not a number; {advice}")
    return np.array(numbers, object)


def _may_be_places(scores: Array) -> bool:
    """Tell whether the scores are the whole numbers from 0 or from 1 up, each once."""
    if len(scores) < _FEWEST_PLACES or scores.min() not in (0, 1):
        return False
    return bool((np.sort(scores) == scores.min() + np.arange(len(scores))).all())
