"""Pajek networks and projects: *Vertices, then any of *Arcs, *Edges, *Arcslist, *Edgeslist and *Matrix.

A project holds several networks, among partitions and vectors that have *Vertices of their own. A section of links
may belong to a numbered relation, as in *Arcs :1 "likes", and so may one line, as in "1: 4 7".
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from knockon._data.columns import as_column
from knockon._data.decimals import exact, parse_decimals
from knockon._data.origin import Origin
from knockon._guessing.cells import is_numeral
from knockon._support.messages import listed, option, phrased
from knockon.errors import InputError, notify
from knockon.files.io.source import Source
from knockon.files.networks.numbering import check_declared, named, node_numbers, numbered
from knockon.files.networks.request import Format, Listing, Request
from knockon.networks.building.edges import Edges, unused_values

_LINK_SECTIONS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
_SIGNATURE = re.compile(r"(?:\s*+[#%].*+\n)*+\s*+\*(?:network|vertices|partition|vector|permutation|cluster)\b", re.I)
_AFTER_TITLE = re.compile(r"(?:.*+\n){1,30}?[ \t]*\*vertices[ \t]+[0-9]", re.I)
_HEADING = re.compile(r"\s*\*([A-Za-z]*)\s*(.*?)\s*")
_SIZES = re.compile(r"([0-9]{1,18})(?:\s+([0-9]{1,18}))?(?!\S)")
_RELATION = re.compile(r':\s*([0-9]+)\s*"?([^"]*)')
_VERTEX = re.compile(r"""\s*([0-9]{1,18})(?:\s+(?:(["'])(.*?)\2(?!\S)|(\S+))|\s*$)""")
_TIMES = re.compile(r"\[[\d\s,*-]+\]")


@dataclass
class _Section:
    """A heading such as *Arcs with the rest of its line, and the lines below it."""

    kind: str
    rest: str
    line: int
    body: list[tuple[int, str]] = field(default_factory=list)


@dataclass
class _PajekNetwork:
    name: str
    vertices: _Section
    links: list[_Section] = field(default_factory=list)


class _Link(NamedTuple):
    line: int
    source: str
    target: str
    weight: str
    one_way: bool
    relation: str


def _read(source: Source, request: Request) -> Listing:
    """Read the first network of a Pajek file, or the network or relation that the request names."""
    text = source.text.read()
    networks = _networks(_sections(text), source.name)
    by_name = next((one for one in networks if one.name.casefold() == (request.relation or "*").casefold()), None)
    network = by_name or networks[0]
    if len(networks) > 1 and not by_name:
        titles = listed([one.name for one in networks])
        notify(f"read the first of the networks {titles}; {_relation_option()} chooses another", source.name)
    sizes = _SIZES.match(network.vertices.rest)
    if not sizes:
        raise InputError("*Vertices must be followed by their number", source.name, network.vertices.line)
    nodes = int(sizes[1])
    first_mode = int(sizes[2] or 0)
    check_declared(nodes, len(text), source.name, network.vertices.line)

    links = [link for section in network.links for link in _links(section, nodes, first_mode, source.name)]
    links = _of_relation(links, network, None if by_name else request.relation, source.name)
    if any(_TIMES.search(content) for section in network.links for _, content in section.body):
        notify("the links' times are not used: every edge is there from the start", source.name)
    origin = Origin(source.name, [np.array([link.line for link in links], np.int64)])
    sources = node_numbers(as_column([link.source for link in links]), nodes, origin)
    targets = node_numbers(as_column([link.target for link in links]), nodes, origin)
    values = [link.weight for link in links]
    if request.weight is None and any(exact(value) != 1 for value in set(values)):
        origin.notify(unused_values("the edges'"))
    weights = parse_decimals(as_column(values), "weight", origin) if request.weight else None
    names = _vertex_names(network.vertices, nodes, source.name)
    labels = named(numbered(nodes, 1), [] if request.use_ids else names, origin)
    edges = Edges(labels, sources, targets, weights, origin=origin)
    return Listing(edges.with_arrows(np.array([link.one_way for link in links], bool)))


def _relation_option() -> str:
    """Name the option that chooses a relation, for a message."""
    return phrased(in_python=option("relation"), on_command_line=option("relation", "NAME"))


def _sections(text: str) -> list[_Section]:
    """Split the text into sections at each line that starts with *. As in Pajek, text before the first is skipped."""
    sections: list[_Section] = []
    for line, content in enumerate(text.split("\n"), 1):
        first = content.lstrip()[:1]
        if first in ("", "%", "#"):
            continue
        heading = _HEADING.fullmatch(content) if first == "*" else None
        if heading:
            sections.append(_Section(heading[1].lower(), heading[2], line))
        elif sections:
            sections[-1].body.append((line, content))
    return sections


def _networks(sections: list[_Section], source: str) -> list[_PajekNetwork]:
    """Group the sections into networks, each a *Vertices section with the sections of links that follow it."""
    networks: list[_PajekNetwork] = []
    current: _PajekNetwork | None = None
    previous = _Section("", "", 0)
    for section in sections:
        if section.kind == "vertices" and previous.kind in ("", "network", "vertices", *_LINK_SECTIONS):
            name = previous.rest.strip('"') if previous.kind == "network" else ""
            current = _PajekNetwork(name or f"network {len(networks) + 1}", section)
            networks.append(current)
        elif section.kind in _LINK_SECTIONS and current:
            current.links.append(section)
        elif section.kind in _LINK_SECTIONS:
            raise InputError(f"*{section.kind.title()} must come after its network's *Vertices", source, section.line)
        elif section.kind not in ("network", "vertices", "partition", "vector", "permutation", "cluster", "hierarchy"):
            notify(f"skipped the section *{section.kind.title()} on line {section.line}", source)
        elif section.kind == "network":
            current = None
        previous = section
    if not networks:
        raise InputError("this Pajek file holds no network; a partition or vector has no edges", source)
    return networks


def _vertex_names(vertices: _Section, nodes: int, source: str) -> list[str | None]:
    """Return each vertex's name in order, with None for one that is not listed; or [] if none is listed."""
    names: dict[int, str] = {}
    for line, content in vertices.body:
        vertex = _VERTEX.match(content)
        if not vertex or not 1 <= int(vertex[1]) <= nodes:
            raise InputError(f"a vertex line must start with a number from 1 to {nodes}", source, line)
        name = (vertex[3] or vertex[4] or "").strip()
        names[int(vertex[1])] = re.sub(r"&#[0-9]{1,7};", lambda entity: html.unescape(entity[0]), name)
    return [names.get(number) for number in range(1, nodes + 1)] if names else []


def _links(section: _Section, nodes: int, first_mode: int, source: str) -> Iterator[_Link]:
    """Yield the links of one section.

    `first_mode` counts the nodes on the first side of a two-mode network, or is 0.
    """
    declared = _RELATION.match(section.rest)
    own_relation = declared[1] if declared else ""
    if section.kind == "matrix":
        yield from _matrix_links(section, nodes, first_mode, own_relation, source)
        return
    one_way = section.kind.startswith("arcs")
    for line, content in section.body:
        words = content.split()
        relation = words.pop(0).removesuffix(":") if words[0].endswith(":") else own_relation
        if section.kind.endswith("list"):
            for word in words[1:]:  # a minus sign marks a negative tie
                weight = "-1" if word[0] == "-" else "1"
                yield _Link(line, words[0], word.removeprefix("-"), weight, one_way, relation)
        elif len(words) > 1:
            weight = words[2] if len(words) > 2 and is_numeral(words[2]) else "1"
            yield _Link(line, words[0], words[1], weight, one_way, relation)
        else:
            raise InputError(f"this line does not fit the section *{section.kind.title()}", source, line)


def _matrix_links(section: _Section, nodes: int, first_mode: int, relation: str, source: str) -> Iterator[_Link]:
    """Yield a link for each entry of a *Matrix section that is not 0.

    A two-mode matrix has a row for each node of the first mode, and a column for each of the others.
    """
    cells = [(line, word) for line, content in section.body for word in content.split()]
    for line, word in cells:
        if not is_numeral(word):
            raise InputError("this line does not fit the section *Matrix", source, line)
    is_two_mode = 0 < first_mode < nodes and len(cells) == first_mode * (nodes - first_mode)
    skipped_columns = first_mode if is_two_mode else 0
    if not is_two_mode and (not nodes or len(cells) % nodes**2):
        rows, columns = (first_mode, nodes - first_mode) if 0 < first_mode < nodes else (nodes, nodes)
        raise InputError(f"*Matrix must hold {rows} rows of {columns} numbers", source, section.line)
    for place, (line, word) in enumerate(cells):
        if word != "0" and exact(word) != 0:
            row, column = divmod(place, nodes - skipped_columns)
            yield _Link(line, str(row % nodes + 1), str(skipped_columns + column + 1), word, not is_two_mode, relation)


def _of_relation(links: list[_Link], network: _PajekNetwork, wanted: str | None, source: str) -> list[_Link]:
    """Return the links of the relation whose name or number is `wanted`, or all the links if that is None."""
    names = {link.relation: link.relation for link in links if link.relation}
    for section in network.links:
        if declared := _RELATION.match(section.rest):
            number = declared[1]
            names[number] = declared[2].strip() or names.get(number, number)
    shown = listed(list(names.values()))
    if wanted is None:
        if len(names) > 1:
            notify(f"the relations {shown} were merged into one network; {_relation_option()} reads only one", source)
        return links
    numbers = [number for number, name in names.items() if name.casefold() == wanted.casefold()] or [wanted]
    if numbers[0] not in names:
        raise InputError(f"there is no relation {wanted!r}; the file has {shown or 'none'}", source)
    return [link for link in links if link.relation in numbers]


def _recognises(source: Source) -> bool:
    return bool(_SIGNATURE.match(source.head) or _AFTER_TITLE.match(source.head))


FORMAT = Format("Pajek", _recognises, _read, ("weight", "use_ids", "relation"))
