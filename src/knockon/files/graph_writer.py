"""Writing a network with a result on its nodes, for Gephi and its like."""

import re
from datetime import date
from pathlib import Path

import networkx as nx

from knockon._data.results import Result
from knockon.errors import InputError
from knockon.files.writer import replacing
from knockon.networks.export import NetworkResult

_TIMES = ("round", "mean_round", "adopted")  # a result has at most one of these columns
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graph(result: Result, path: Path) -> None:
    """As GEXF, in which a node appears on the timeline when it starts to believe; or else as GraphML."""
    assert isinstance(result, NetworkResult)
    graph = result.to_networkx()
    is_gexf = path.suffix.lower() == ".gexf"
    for node, attributes in graph.nodes(data=True):
        if _NOT_IN_XML.search(str(node)):
            raise InputError(f"XML cannot hold the control character in the label {node!r}; write a table", str(path))
        for name in filter(attributes.__contains__, _TIMES):
            time = attributes[name]
            if isinstance(time, date):
                attributes[name] = time.isoformat()
            if is_gexf:
                attributes["start"] = time.strftime("%Y-%m-%d") if isinstance(time, date) else float(time)
    with replacing(path) as stream:
        write = nx.write_gexf if is_gexf else nx.write_graphml
        write(graph, stream)
