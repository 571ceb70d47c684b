"""Newick as a table of node, parent and length.

The newick package splits the text. Its parser is not used, because that recurses, which fails on a deep tree.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from newick import NewickString, TokenType

from knockon._data.frame import Frame
from knockon._data.notation import Notation
from knockon._data.origin import Origin
from knockon._wording import counted
from knockon.errors import InputError
from knockon.files.source import Source


@dataclass
class _Node:
    parent: int
    line: int
    label: str = ""
    length: str | None = None
    is_inner: bool = False


def read_newick(source: Source) -> Frame:
    """Every tree of the file, with nodes in the order that they open."""
    text = re.sub(r"\A(\s*#.*)+", lambda comments: "\n" * comments[0].count("\n"), source.text.read())
    text = re.sub(r"(?<=[^\s(),:;])\n([^\s(),:;]+)", "\\1\n", text)  # some writers wrap lines in mid-word
    nodes = _parse(re.sub(r"""'[^']*'|\[[^]]*]|"([^"]*)\"""", _single_quoted, text), source.name)
    origin = Origin(source.name, [np.array([node.line for node in nodes], np.int64)])
    names = _distinct_names(nodes, origin)
    parents = [names[node.parent] if node.parent >= 0 else "" for node in nodes]
    lengths = [node.length or ("" if node.parent >= 0 else "0") for node in nodes]
    return Frame(["node", "parent", "length"], [names, parents, lengths], origin=origin, notation=Notation(mark="."))


def _single_quoted(match: re.Match[str]) -> str:
    return match[0] if match[1] is None else "'" + match[1].replace("'", "''") + "'"


def _parse(text: str, source: str) -> list[_Node]:
    nodes: list[_Node] = []
    current, line = -1, 1  # -1 is between trees
    for token in _tokens(text, source):
        kind = token.type
        if kind not in (TokenType.WHITESPACE, TokenType.COMMENT):
            if current < 0:
                nodes.append(_Node(-1, line))
                current = len(nodes) - 1
            node = nodes[current]
            fresh = not node.label and node.length is None
            if kind == TokenType.OBRACE and fresh and not node.is_inner:
                node.is_inner = True
                nodes.append(_Node(current, line))
                current = len(nodes) - 1
            elif kind == TokenType.COMMA and node.parent >= 0:
                nodes.append(_Node(node.parent, line))
                current = len(nodes) - 1
            elif kind == TokenType.CBRACE or (kind == TokenType.SEMICOLON and node.parent < 0):
                current = node.parent
            elif kind == TokenType.COLON and node.length is None:
                node.length = ""
            elif kind == TokenType.WORD and node.length == "":
                node.length, node.line = token.char, line
            elif kind in (TokenType.WORD, TokenType.QWORD) and node.length is None:
                word = token.char if kind == TokenType.WORD else re.sub(r"[\\']'", "'", token.char[1:-1])
                node.label = f"{node.label} {word}".strip()
            else:
                raise InputError(
                    f"unexpected {token.char[:40]!r} in Newick; check the brackets and commas", source, line
                )
        line += token.char.count("\n")
    if current >= 0 and nodes[current].parent >= 0:
        raise InputError("the Newick tree is cut short: a bracket is never closed", source, line - 1)
    return nodes


def _tokens(text: str, source: str) -> NewickString:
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
        if not name or (uses if node.is_inner else leaf_uses)[name] > 1:
            name = f"{name or 'node'}_{number}"
            while name in uses:
                name += "_"
            uses[name] = 1
        names.append(name)
    if renamed := [name for name, node in zip(names, nodes, strict=True) if name != node.label]:
        origin.notify(f"named {counted(len(renamed), 'unnamed or repeated node')} by position, such as {renamed[0]!r}")
    return names
