"""Writing a graph as GEXF 1.2, whose timeline plays a cascade."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import IO, Any

from lxml.etree import Element, SubElement

from knockon.files.writers.xml import XmlFile, XmlGraph, as_text, xml_file

_NAMESPACE = "http://www.gexf.net/1.2draft"
_TIME_FORMATS = {int: "double", float: "double", date: "date", datetime: "dateTime"}


def write_gexf(graph: XmlGraph, times: list[Any], stream: IO[bytes]) -> None:
    """Write the graph so that each node appears on the timeline at its time, if any node has one.

    A node without a start would be there all along, so those whose time is None start after all the others.
    """
    settings = {"defaultedgetype": graph.direction, "mode": "static"}
    starts = []
    if distinct := set(times) - {None}:
        never = _one_step_after(distinct)
        settings |= {"mode": "dynamic", "timeformat": _TIME_FORMATS[type(never)]}
        starts = [never if time is None else time for time in times]

    with xml_file(stream, "gexf", _NAMESPACE, f"{_NAMESPACE}/gexf.xsd", version="1.2") as file:
        meta = Element("meta")
        SubElement(meta, "creator").text = "knockon"
        file.write(meta)
        with file.inside("graph", settings):
            _write_attributes(file, graph)
            _write_nodes(file, graph, starts)
            _write_edges(file, graph)


def _write_attributes(file: XmlFile, graph: XmlGraph) -> None:
    with file.inside("attributes", {"mode": "static", "class": "node"}):
        for number, attribute in enumerate(graph.attributes):
            file.write(Element("attribute", id=str(number), title=attribute.name, type=attribute.type))


def _write_nodes(file: XmlFile, graph: XmlGraph, starts: list[Any]) -> None:
    """Write the nodes with their values. `starts` has a time for each, or is empty if there is no timeline."""
    node = Element("node")
    holder = Element("attvalues")
    values = [Element("attvalue", {"for": str(key)}) for key in range(len(graph.attributes))]
    with file.inside("nodes"):
        for number, label in enumerate(graph.labels):
            node.set("id", label)
            node.set("label", label)
            if starts:
                node.set("start", as_text(starts[number]))
            holder.clear()
            for key, text in graph.values(number):
                values[key].set("value", text)
                holder.append(values[key])
            node[:] = [holder] if len(holder) else []
            file.write(node)


def _write_edges(file: XmlFile, graph: XmlGraph) -> None:
    edge = Element("edge")
    with file.inside("edges"):
        for number, (source, target, weight) in enumerate(graph.edges()):
            edge.set("source", source)
            edge.set("target", target)
            edge.set("id", str(number))
            if weight is not None:
                edge.set("weight", weight)
            file.write(edge)


def _one_step_after(times: Collection[Any]) -> Any:
    """Return a time one step after the last of these distinct times.

    The step is their mean gap, so that it shows on a timeline of any scale.
    """
    first, last = min(times), max(times)
    step = (last - first) / max(len(times) - 1, 1)
    if isinstance(last, date):
        return last + min(step or timedelta(days=1), last.max - last)
    return last + (step or 1)
