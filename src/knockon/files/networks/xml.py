"""What GraphML and GEXF share: a pass over the elements with the standard parser, which keeps none of them.

To gather the nodes' attributes would slow the pass by up to a third. So the text is kept, compressed, for a second one.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from xml.parsers import expat

import pyarrow as pa

from knockon.errors import InputError
from knockon.files.io.source import Source
from knockon.files.networks.graph import DeclaredGraph
from knockon.files.networks.request import Request
from knockon.networks.labelled import NodeTable

_PROLOGUE = r"\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^>\[]|\[.*?\])*+>)\s*+)*+"


def has_root(source: Source, tag: str) -> bool:
    """Tell whether the text is XML whose root element has this tag, with or without a prefix."""
    return bool(re.match(rf"{_PROLOGUE}<(?:[\w.-]+:)?{tag}[\s>/]", source.head, re.S | re.I))


class XmlReader(ABC):
    """The base of a streaming reader.

    It calls `start` for each element, and `end` for those named in `ending`. Tags come without any prefix.

    `path` holds the open elements. Within one that is ignored, `ignored_depth` is its depth and `end` is not called.
    """

    ending: tuple[str, ...]

    def __init__(self, source: str, request: Request) -> None:
        self.graph = DeclaredGraph(source, request)
        self.keeps_attributes = False
        self._source = source
        self._request = request
        self.path = [""]
        self.ignored_depth = 0
        self._skipped_lines = 0
        self._text: list[str] = []
        self._text_taker: tuple[int, Callable[[str, str], object], str] | None = None
        self._parser = expat.ParserCreate("utf-8")  # the text is UTF-8 by now, whatever it declares
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.EntityDeclHandler = self._refuse_entity

    @abstractmethod
    def start(self, tag: str, parent: str, attributes: dict[str, str]) -> None: ...

    @abstractmethod
    def end(self, tag: str, parent: str) -> None: ...

    @property
    def line(self) -> int:
        return self._skipped_lines + self._parser.CurrentLineNumber

    def error(self, cause: str) -> InputError:
        return InputError(cause, self._source, self.line)

    def read(self, source: Source) -> Callable[[str | None], NodeTable]:
        """Parse the nodes and edges into `graph`, and return a function that parses again for the nodes' attributes."""
        packed: list[tuple[bytes, int]] = []

        def pack(chunk: bytes) -> bytes:
            packed.append((pa.compress(chunk, "lz4", asbytes=True), len(chunk)))
            return chunk

        self._parse(map(pack, source.text.chunks()))
        return partial(self._read_attributes, self._source, self._request, packed)

    @classmethod
    def _read_attributes(
        cls, source: str, request: Request, packed: list[tuple[bytes, int]], decimal: str | None
    ) -> NodeTable:
        """Parse the compressed copy of the text once more, and return the table of the nodes' attributes."""
        reader = cls(source, request)
        reader.keeps_attributes = True
        reader._parse(pa.decompress(chunk, size, "lz4", asbytes=True) for chunk, size in packed)
        return reader.graph.attributes.table(decimal)

    def _parse(self, chunks: Iterator[bytes]) -> None:
        """Feed the whole text to the XML parser, which calls the handlers. Broken XML raises InputError."""
        first = next(chunks)
        opening = first.lstrip()  # a declaration is valid only at the very start
        self._skipped_lines = first.count(b"\n", 0, len(first) - len(opening))
        try:
            for chunk in chain([opening], chunks):
                self._parser.Parse(chunk)
            self._parser.Parse(b"", True)
        except expat.ExpatError as error:
            raise self.error(f"the XML is broken: {expat.ErrorString(error.code)}") from None
        del self._parser  # its handlers refer to this reader, which would then keep its memory until a collection

    def take_text(self, taker: Callable[[str, str], object], name: str) -> None:
        """Hand this name and the current element's text to `taker`, once the element ends."""
        self._text.clear()
        self._text_taker = len(self.path), taker, name
        self._parser.CharacterDataHandler = self._text.append

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2] if ":" in name else name
        parent = self.path[-1]
        self.path.append(tag)
        self.start(tag, parent, attributes)

    def _end(self, _name: str) -> None:
        """Close an element: hand over its text if `take_text` asked for it, and call `end` unless it is ignored."""
        depth = len(self.path)
        tag = self.path.pop()
        if self._text_taker is not None and self._text_taker[0] == depth:
            _, taker, name = self._text_taker
            taker(name, "".join(self._text))
            self._text_taker = self._parser.CharacterDataHandler = None
        if depth == self.ignored_depth:
            self.ignored_depth = 0
        elif tag in self.ending and not self.ignored_depth:
            self.end(tag, self.path[-1])

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise self.error(f"the XML defines the entity {name!r}, and entities are not expanded; write out its text")
