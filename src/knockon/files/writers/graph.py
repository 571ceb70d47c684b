"""Writing a network with a result on its nodes, for Gephi and its like."""

import re
from pathlib import Path
from typing import Any

from knockon._data.results import Result
from knockon.errors import InputError, notify
from knockon.files.writers.gexf import write_gexf
from knockon.files.writers.graphml import write_graphml
from knockon.files.writers.table import replacing
from knockon.files.writers.xml import XmlGraph
from knockon.networks.export import NetworkResult, exported_columns, network_of, own_attributes

_TIMES = ("time", "mean_time", "round", "mean_round", "adopted")  # the first that a result has is its timeline
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graph(result: Result, path: Path) -> None:
    """Write a result's network, with the result on its nodes: as GEXF for a .gexf path, or else as GraphML.

    In GEXF, a node appears on the timeline when it starts to believe.
    """
    assert isinstance(result, NetworkResult)
    network = network_of(result)
    labels = [str(label) for label in network.labels.array.tolist()]
    if unfit := next(filter(_NOT_IN_XML.search, labels), None):
        raise InputError(f"XML cannot hold the control character in the label {unfit!r}; write a table", str(path))
    columns = {name: _fit_for_xml(name, cells, path) for name, cells in exported_columns(result).items()}
    graph = XmlGraph(network.graph, labels, columns)

    with replacing(path) as stream:
        if path.suffix.lower() == ".gexf":
            time_name = next((name for name in _TIMES if name in own_attributes(result)), None)
            write_gexf(graph, columns[time_name] if time_name else [], stream)
        else:
            write_graphml(graph, stream)


def _fit_for_xml(name: str, cells: list[Any], path: Path) -> list[Any]:
    """Empty the cells that hold a control character, or all of them if the column's name does, and give a notice."""
    if _NOT_IN_XML.search(name):
        kept: list[Any] = [None] * len(cells)
    else:
        kept = [None if isinstance(cell, str) and _NOT_IN_XML.search(cell) else cell for cell in cells]
    if kept != cells:
        notify(f"values of {name!r} with a control character were left out, since XML cannot hold one", str(path))
    return kept
