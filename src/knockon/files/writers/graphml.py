"""Writing a graph as GraphML."""

from typing import IO

from lxml.etree import Element, SubElement

from knockon.files.writers.xml import XmlFile, XmlGraph, xml_file

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"


def write_graphml(graph: XmlGraph, stream: IO[bytes]) -> None:
    with xml_file(stream, "graphml", _NAMESPACE, f"{_NAMESPACE}/1.0/graphml.xsd") as file:
        for number, attribute in enumerate(graph.attributes):
            _write_key(file, f"d{number}", "node", attribute.name, attribute.type)
        if graph.weight_type:
            _write_key(file, "weight", "edge", "weight", graph.weight_type)
        with file.inside("graph", {"edgedefault": graph.direction}):
            _write_nodes(file, graph)
            _write_edges(file, graph)


def _write_key(file: XmlFile, key: str, owner: str, name: str, type_name: str) -> None:
    file.write(Element("key", {"id": key, "for": owner, "attr.name": name, "attr.type": type_name}))


def _write_nodes(file: XmlFile, graph: XmlGraph) -> None:
    node = Element("node")
    data = [Element("data", key=f"d{key}") for key in range(len(graph.attributes))]
    for number, label in enumerate(graph.labels):
        node.clear()
        node.set("id", label)
        for key, text in graph.values(number):
            data[key].text = text
            node.append(data[key])
        file.write(node)


def _write_edges(file: XmlFile, graph: XmlGraph) -> None:
    edge = Element("edge")
    data = SubElement(edge, "data", key="weight") if graph.weight_type else None
    for source, target, weight in graph.edges():
        edge.set("source", source)
        edge.set("target", target)
        if data is not None:
            data.text = weight
        file.write(edge)
