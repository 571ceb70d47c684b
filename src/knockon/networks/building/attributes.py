"""A graph's attributes: weights from those of its edges, and a table from those of its nodes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from itertools import chain
from numbers import Number

import numpy as np

from knockon._data.accepted import IGraph, NetworkXGraph
from knockon._data.columns import Column, ColumnName, as_column
from knockon._data.frame import Frame
from knockon._data.origin import UNNUMBERED, Origin
from knockon._guessing.vocabulary import WEIGHT_NAMES
from knockon._support.messages import counted, listed, option
from knockon.networks.building.edges import in_call
from knockon.networks.labelled import NodeTable

_PLAIN = (str, Number, date, np.generic)  # these cannot change later, and can be pickled


def weight_attribute(
    attributes: Collection[str], weight: ColumnName | bool | None, origin: Origin, constructor: str | None = None
) -> str | None:
    """Return the name of the edge attribute that holds the weights, or None if none is wanted.

    `weight` names it in any letter case, or is True to take one with a usual name.
    """
    by_key = {name.casefold(): name for name in sorted(attributes)}
    usual = next((by_key[name] for name in WEIGHT_NAMES if name in by_key), None)
    if weight is None and usual:
        argument = in_call(option("weight", usual), constructor)
        origin.notify(f"edge attribute {usual!r} was not used; pass {argument} if it holds weights")
    if not weight:
        return None
    if weight is True:
        name = usual
    elif str(weight) in attributes:
        name = str(weight)
    else:
        name = by_key.get(str(weight).casefold())
    if name is None:
        wanted = "that looks like weights" if weight is True else repr(weight)
        found = listed(sorted(attributes)) or "none"
        raise origin.error(None, f"the edges have no attribute {wanted}; they have {found}")
    return name


def filled_weights(values: Sequence[object], default: object, name: str, origin: Origin) -> Column:
    """Return the edges' weights with each None replaced by the attribute's default, or else by 1 as in NetworkX."""
    if default is None:
        bare = sum(value is None for value in values)
        if bare:
            origin.notify(f"{counted(bare, 'edge')} without {name!r} got a weight of 1")
        default = "1" if any(isinstance(value, str) for value in values) else 1
    return as_column([default if value is None else value for value in values])


def networkx_table(graph: NetworkXGraph) -> NodeTable | None:
    """Collect the node attributes of a NetworkX graph in a table, or return None if it has none."""
    rows = [attributes for _, attributes in graph.nodes(data=True)]
    names = dict.fromkeys(chain.from_iterable(rows))
    return _table({str(name): [row.get(name) for row in rows] for name in names}, len(rows))


def igraph_table(graph: IGraph) -> NodeTable | None:
    """Collect the vertex attributes of an igraph graph in a table, or return None if it has none."""
    return _table({name: graph.vs[name] for name in graph.vs.attribute_names()}, len(graph.vs))


def _table(columns: Mapping[str, Iterable[object]], nodes: int) -> NodeTable | None:
    """Make a table of node attributes from these columns. Only text, numbers and dates are kept."""
    if not columns:
        return None
    cells = [[value if isinstance(value, _PLAIN) else None for value in column] for column in columns.values()]
    return NodeTable(np.arange(nodes, dtype=np.int32), Frame(list(columns), cells, origin=UNNUMBERED))
