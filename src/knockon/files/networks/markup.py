"""GML, GraphML and GEXF, through NetworkX."""

import io
import re
import warnings
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import ParseError

import networkx as nx

from knockon._data.labels import Labels
from knockon._data.origin import Origin
from knockon.errors import InputError
from knockon.files.networks.request import Request, named
from knockon.files.source import Source
from knockon.networks.edges import Edges
from knockon.networks.network import graph_edges

# What NetworkX's readers raise on a faulty file.
_FAULTS = (nx.NetworkXError, ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError)


def read_markup(source: Source, kind: str, request: Request) -> Edges:
    text = source.text.read()
    origin = Origin(source.name, numbered=False)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            graph = _parse_gml(text) if kind == "gml" else _parse_xml(text, kind)
    except ParseError as error:
        raise InputError(f"the XML is broken: {str(error).partition(':')[0]}", source.name, error.position[0]) from None
    except _FAULTS as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)[:200]
        line = re.search(r" at \((\d+), \d+\)$", cause)
        raise InputError(f"this is not valid {kind.upper()}: {cause}", source.name, line and int(line[1])) from None
    if kind == "graphml" and len(re.findall(r"<graph[\s>]", text)) > 1:
        origin.notify("the file holds several graphs, or nested ones; only the first and its groups were read")

    edges = graph_edges(graph, request.weight, origin)
    ids = Labels(edges.labels.as_text())
    # GraphML has no labels of its own, but igraph numbers its nodes n0, n1 and keeps their names beside.
    by_id = kind == "graphml" and list(graph) != [f"n{number}" for number in range(len(graph))]
    names = [] if by_id else [_label(data) for _, data in graph.nodes(data=True)]
    return replace(edges, labels=named(ids, names, request, origin), origin=origin)


def _label(attributes: dict[str, Any]) -> str | None:
    label = attributes.get("label", attributes.get("name"))
    return None if label is None else str(label).strip()


def _parse_gml(text: str) -> Any:
    def mend(match: re.Match[str]) -> str:
        if match["graph"]:
            return f"{match[0]} multigraph 1 "  # else NetworkX refuses a repeated edge
        return f"{match['whole']}.0" if match["whole"] else match[0]  # else it reads 1e-3 as 1

    mended = re.sub(r'"[^"]*"|#.*|(?P<graph>\bgraph\s*\[)|(?<=\s)(?P<whole>[-+]?\d+)(?=[eE][-+]?\d)', mend, text)
    return nx.parse_gml(mended, label=None)


def _parse_xml(text: str, kind: str) -> Any:
    # The text is UTF-8 by now, whatever its declaration says.
    text = re.sub(r"\A\s*<\?xml[^>]*\?>", lambda declaration: "\n" * declaration[0].count("\n"), text)
    if kind == "graphml":
        text = re.sub(
            r"<graphml(?![^>]*xmlns=)", '<graphml xmlns="http://graphml.graphdrawing.org/xmlns"', text, count=1
        )
        return nx.read_graphml(io.BytesIO(text.encode()), force_multigraph=True)
    # Nodes and edges are alike in every version, and NetworkX knows only some versions' namespaces.
    text = re.sub(r"""xmlns=["']https?://(www\.)?gexf\.net/[^"']*["']""", "", text, count=1)
    text = text.replace("<gexf", '<gexf xmlns="http://www.gexf.net/1.2draft"', 1)
    return nx.read_gexf(io.BytesIO(text.encode()))
