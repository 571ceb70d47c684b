"""Newick as a table of node, parent and length.

The newick package splits the text. Its parser is not used, because that recurses, which fails on a deep tree.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from newick import NewickString, TokenType

from knockon._data.frame import Frame
from knockon._data.notation import Notation
from knockon._data.origin import Origin
from knockon._wording import counted
from knockon.errors import InputError

_NO_NODE = -1  # a root's parent
_OPENING_COMMENTS = re.compile(r"\A(\s*#.*)+")
_WRAPPED_WORD = re.compile(r"(?<=[^\s(),:;])\n([^\s(),:;]+)")  # some writers wrap lines in mid-word
# Single quotes and comments are matched too, so that a double quote within them is left alone.
_DOUBLE_QUOTED = r"""'[^']*'|\[[^]]*]|"([^"]*)\""""
_WITH_APOSTROPHE = r"""(?<![^\s(),\]])([^\s(),:;'"[\]]++'[^\s(),:;[\]]*+)"""  # such as O'Brien, which opens no quote
_BADLY_QUOTED = re.compile(f"{_DOUBLE_QUOTED}|{_WITH_APOSTROPHE}")
_ESCAPED_QUOTE = re.compile(r"[\\']'")


@dataclass
class _Node:
    """`length` is None before the node's colon, and empty just after it."""

    parent: int
    line: int
    label: str = ""
    length: str | None = None
    is_inner: bool = False

    @property
    def is_root(self) -> bool:
        return self.parent == _NO_NODE

    @property
    def is_blank(self) -> bool:
        return not self.is_inner and not self.label and self.length is None

    @property
    def length_cell(self) -> str:
        """Only a root needs no length."""
        if self.length:
            return self.length
        return "0" if self.is_root else ""


class _Parser:
    """Makes `nodes` of the tokens that it is given, one by one."""

    def __init__(self, source: str) -> None:
        self.nodes: list[_Node] = []
        self._source = source
        self._line = 1
        self._current = _NO_NODE  # between trees

    def take(self, kind: TokenType, text: str) -> None:
        if kind not in (TokenType.WHITESPACE, TokenType.COMMENT):
            self._step(kind, text)
        self._line += text.count("\n")

    def finish(self) -> None:
        if self._current != _NO_NODE and not self.nodes[self._current].is_root:
            raise InputError("the Newick tree is cut short: a bracket is never closed", self._source, self._line - 1)

    def _step(self, kind: TokenType, text: str) -> None:
        if self._current == _NO_NODE:
            self._open_child_of(_NO_NODE)
        node = self.nodes[self._current]
        if kind == TokenType.OBRACE and node.is_blank:
            node.is_inner = True
            self._open_child_of(self._current)
        elif kind == TokenType.COMMA and not node.is_root:
            self._open_child_of(node.parent)
        elif kind == TokenType.CBRACE or (kind == TokenType.SEMICOLON and node.is_root):
            self._current = node.parent
        elif kind == TokenType.COLON and node.length is None:
            node.length = ""
        elif kind == TokenType.WORD and node.length == "":
            node.length = text
            node.line = self._line
        elif kind in (TokenType.WORD, TokenType.QWORD) and node.length is None:
            word = text if kind == TokenType.WORD else _ESCAPED_QUOTE.sub("'", text[1:-1])
            node.label = f"{node.label} {word}".strip()
        else:
            cause = f"unexpected {text[:40]!r} in Newick; check the brackets and commas"
            raise InputError(cause, self._source, self._line)

    def _open_child_of(self, parent: int) -> None:
        self._current = len(self.nodes)
        self.nodes.append(_Node(parent, self._line))


def read_newick(text: str, source: str, tip_names: Mapping[str, str]) -> Frame:
    """Every tree of the text, with nodes in the order that they open. `tip_names` replaces the labels that it holds."""
    parser = _Parser(source)
    for token in _tokens(_standard_form(text), source):
        parser.take(token.type, token.char)
    parser.finish()
    nodes = parser.nodes
    for node in nodes:
        if not node.is_inner:
            node.label = tip_names.get(node.label, node.label)
    origin = Origin(source, [np.array([node.line for node in nodes], np.int64)])
    names = _distinct_names(nodes, origin)
    parents = ["" if node.is_root else names[node.parent] for node in nodes]
    lengths = [node.length_cell for node in nodes]
    return Frame(["node", "parent", "length"], [names, parents, lengths], origin=origin, notation=Notation(mark="."))


def _standard_form(text: str) -> str:
    """The text as the newick package can split it, with as many lines as before."""
    text = _OPENING_COMMENTS.sub(lambda comments: "\n" * comments[0].count("\n"), text)
    text = _WRAPPED_WORD.sub("\\1\n", text)
    return _BADLY_QUOTED.sub(_single_quoted, text)


def _single_quoted(match: re.Match[str]) -> str:
    if match.lastindex is None:
        return match[0]
    escaped = match[match.lastindex].replace("'", "''")
    return f"'{escaped}'"


def _tokens(text: str, source: str) -> NewickString:
    """The package's errors give no place, so the lines are counted as it takes them."""
    last_line = 0

    def characters() -> Iterator[str]:
        nonlocal last_line
        for line in text.split("\n")[:-1]:
            last_line += 1
            yield from line + "\n"

    try:
        return NewickString(characters())
    except ValueError as error:
        raise InputError(f"this is not valid Newick: {str(error).lower().rstrip('!')}", source, last_line) from None


def _distinct_names(nodes: list[_Node], origin: Origin) -> list[str]:
    """A node keeps a label that is its own; a leaf has first claim. Others add their place in the file."""
    uses = Counter(node.label for node in nodes)
    leaf_uses = Counter(node.label for node in nodes if not node.is_inner)
    names = []
    for number, node in enumerate(nodes, 1):
        name = node.label
        claims = uses[name] if node.is_inner else leaf_uses[name]
        if not name or claims > 1:
            name = f"{name or 'node'}_{number}"
            while name in uses:
                name += "_"
            uses[name] = 1
        names.append(name)
    renamed = [name for name, node in zip(names, nodes, strict=True) if name != node.label]
    if renamed:
        origin.notify(f"named {counted(len(renamed), 'unnamed or repeated node')} by position, such as {renamed[0]!r}")
    return names
