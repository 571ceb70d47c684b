"""Writing a network with a result on its nodes, for Gephi and its like."""

import re
from collections.abc import Collection
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import IO, Any

import networkx as nx
from networkx.readwrite.gexf import GEXFWriter

from knockon._data.results import Result
from knockon.errors import InputError, notify
from knockon.files.writers.table import replacing
from knockon.networks.export import NetworkResult, own_attributes

_TIMES = ("time", "mean_time", "round", "mean_round", "adopted")  # the first that a result has is its timeline
_TIME_FORMATS = {int: "double", float: "double", date: "date", datetime: "dateTime"}
_ESCAPE = "_"  # before a title, since NetworkX takes some, such as id and start, for parts of GEXF
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graph(result: Result, path: Path) -> None:
    """Write a result's network, with the result on its nodes: as GEXF for a .gexf path, or else as GraphML.

    In GEXF, a node appears on the timeline when it starts to believe.
    """
    assert isinstance(result, NetworkResult)
    graph = result.to_networkx()
    time_name = next((name for name in _TIMES if name in own_attributes(result)), None)
    times = {}
    for node, attributes in graph.nodes(data=True):
        if _NOT_IN_XML.search(str(node)):
            raise InputError(f"XML cannot hold the control character in the label {node!r}; write a table", str(path))
        if time_name in attributes:
            times[node] = attributes[time_name]
            attributes[time_name] = _for_xml(times[node])
        for name in [name for name, value in attributes.items() if _NOT_IN_XML.search(f"{name}{value}")]:
            notify(f"values of {name!r} with a control character were left out, since XML cannot hold one", str(path))
            del attributes[name]
    with replacing(path) as stream:
        if path.suffix.lower() == ".gexf":
            _write_gexf(graph, times, stream)
        else:
            nx.write_graphml(graph, stream)


def _write_gexf(graph: Any, times: dict[object, Any], stream: IO[bytes]) -> None:
    """Write a NetworkX graph as GEXF, in which each node appears on the timeline at its time in `times`.

    A node without a start would be there all along, so those without a time start after all the others.
    """
    for attributes in graph.nodes.values():
        attributes.update({_ESCAPE + name: attributes.pop(name) for name in list(attributes)})
    timeline = {}
    if times:
        never = _one_step_after(set(times.values()))
        nx.set_node_attributes(graph, {node: _for_xml(times.get(node, never)) for node in graph}, "start")
        timeline["timeformat"] = _TIME_FORMATS[type(never)]
    writer = GEXFWriter(graph)
    # NetworkX gives the graph a name and time formats that the schema lacks, and takes any text for a date.
    writer.graph_element.attrib.pop("name", None)
    writer.graph_element.attrib.update(timeline)
    for attribute in writer.graph_element.iterfind("attributes[@class='node']/attribute"):
        attribute.set("title", attribute.get("title").removeprefix(_ESCAPE))
    writer.xml.find("meta/creator").text = "knockon"
    writer.write(stream)


def _one_step_after(times: Collection[Any]) -> Any:
    """Return a time one step after the last of these distinct times.

    The step is their mean gap, so that it shows on a timeline of any scale.
    """
    first, last = min(times), max(times)
    step = (last - first) / max(len(times) - 1, 1)
    if isinstance(last, date):
        return last + min(step or timedelta(days=1), last.max - last)
    return last + (step or 1)


def _for_xml(time: float | date) -> float | str:
    return time.isoformat() if isinstance(time, date) else time
