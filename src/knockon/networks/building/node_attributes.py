"""The node attributes of NetworkX and igraph graphs, as a table."""

from collections.abc import Iterable, Mapping
from datetime import date
from itertools import chain
from numbers import Number

import numpy as np

from knockon._data.accepted import IGraph, NetworkXGraph
from knockon._data.frame import Frame
from knockon._data.origin import UNNUMBERED
from knockon.networks.labelled import NodeTable

_PLAIN = (str, Number, date, np.generic)  # these cannot change later, and can be pickled


def networkx_table(graph: NetworkXGraph) -> NodeTable | None:
    rows = [attributes for _, attributes in graph.nodes(data=True)]
    names = dict.fromkeys(chain.from_iterable(rows))
    return _table({str(name): [row.get(name) for row in rows] for name in names}, len(rows))


def igraph_table(graph: IGraph) -> NodeTable | None:
    return _table({name: graph.vs[name] for name in graph.vs.attribute_names()}, len(graph.vs))


def _table(columns: Mapping[str, Iterable[object]], nodes: int) -> NodeTable | None:
    if not columns:
        return None
    cells = [[value if isinstance(value, _PLAIN) else None for value in column] for column in columns.values()]
    return NodeTable(np.arange(nodes, dtype=np.int32), Frame(list(columns), cells, origin=UNNUMBERED))
