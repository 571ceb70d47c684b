"""Newick, alone or within NEXUS, as a table of node, parent and length. Nothing recurses, so any depth is read."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from knockon._data.frame import Frame
from knockon._data.notation import Notation
from knockon._data.origin import Origin
from knockon._support.messages import counted
from knockon.errors import InputError
from knockon.files.io.foreign import refusing

_NO_NODE = -1  # a root's parent
_DEEPEST_COMMENT = 20  # comments nest, though seldom more than once
_COMMENT = r"\[(?:[^\[\]]++|" * _DEEPEST_COMMENT + "(?!)" + ")*+]" * _DEEPEST_COMMENT
_WORD = r"[^ \t\n(),:;\[\]]+"  # a quote within one, as in O'Brien, opens nothing
_WITHIN_WORD = re.compile(rf"\n|{_COMMENT}")  # some writers wrap lines in mid-word
_TOKEN = re.compile(
    rf"(?P<aside>\A(?:\s*#.*)+|[ \t\n]+|{_COMMENT})"
    r"|'(?P<quoted>(?:''|\\'|[^'])*+)'"
    r'|"(?P<double_quoted>(?:""|[^"])*+)"'
    rf"|(?P<word>(?!'){_WORD}(?:(?:{_WITHIN_WORD.pattern}){_WORD})*)"
    r"|(?P<mark>.)"
)
_NEXUS_ERRORS = (ValueError, AssertionError, LookupError, StopIteration, AttributeError)  # the library has no own


@dataclass
class _NewickNode:
    """A node while it is being parsed. `length` is None before the node's colon, and empty just after it."""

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


def read_nexus(text: str, source: str) -> Frame:
    """Read the trees of a NEXUS file as a table of node, parent and length, with the tips' full names."""
    from commonnexus import Nexus
    from commonnexus.blocks.trees import Tree

    with refusing("NEXUS file", source, *_NEXUS_ERRORS):
        blocks = Nexus(text).blocks.get("TREES", [])
        commands = [command for block in blocks for command in block if command.name in ("TREE", "UTREE")]
        trees = [Tree(tuple(command.iter_payload_tokens())).newick_string for command in commands]
        names = [dict(block.translate_mapping) for block in blocks]
    if not trees:
        raise InputError("this NEXUS file holds no tree", source)
    if any(mapping != names[0] for mapping in names):
        raise InputError("its blocks of trees translate names differently; keep one block", source)
    return read_newick("".join(f"{tree}\n" for tree in trees), f"the trees of {source}", names[0])


def read_newick(text: str, source: str, tip_names: Mapping[str, str]) -> Frame:
    """Read every tree of a Newick text as a table of node, parent and length, in the order in which nodes open.

    `tip_names` gives new labels for leaves.
    """
    nodes = _nodes(text, source)
    for node in nodes:
        if not node.is_inner:
            node.label = tip_names.get(node.label, node.label)
    origin = Origin(source, [np.array([node.line for node in nodes], np.int64)])
    names = _distinct_names(nodes, origin)
    parents = ["" if node.is_root else names[node.parent] for node in nodes]
    lengths = [node.length or ("0" if node.is_root else "") for node in nodes]  # only a root may go without a length
    return Frame(["node", "parent", "length"], [names, parents, lengths], origin=origin, notation=Notation(mark="."))


def _nodes(text: str, source: str) -> list[_NewickNode]:
    """Parse Newick into a list of nodes in the order in which they open, each with the index of its parent."""
    nodes: list[_NewickNode] = []

    def new_child(parent: int) -> int:
        nodes.append(_NewickNode(parent, line))
        return len(nodes) - 1

    current = _NO_NODE  # between trees
    for line, mark, word in _tokens(text):
        if current == _NO_NODE:
            current = new_child(_NO_NODE)
        node = nodes[current]
        if mark == "(" and node.is_blank:
            node.is_inner = True
            current = new_child(current)
        elif mark == "," and not node.is_root:
            current = new_child(node.parent)
        elif mark == (";" if node.is_root else ")"):
            current = node.parent
        elif mark == ":" and node.length is None:
            node.length = ""
        elif not mark and node.length is None:
            node.label = f"{node.label} {word}".strip()
        elif not mark and node.length == "":
            node.length = word
            node.line = line
        else:
            cause = f"this is not valid Newick: unexpected {(mark or word)[:40]!r}"
            raise InputError(f"{cause}; check the brackets, commas and quotes", source, line)
    if current != _NO_NODE and not nodes[current].is_root:
        raise InputError("the Newick tree is cut short: a bracket is never closed", source, text.count("\n"))
    return nodes


def _tokens(text: str) -> Iterator[tuple[int, str, str]]:
    """Yield (line, punctuation, word) for each token but blanks and comments. One of the last two is always ""."""
    line = 1
    for token in _TOKEN.finditer(text):
        if not token["aside"]:
            yield line, token["mark"] or "", _word(token)
        line += token[0].count("\n")


def _word(token: re.Match[str]) -> str:
    """Return a token's label or number without quotes, comments and line breaks; "" for punctuation."""
    if token["quoted"]:
        return re.sub(r"[\\']'", "'", token["quoted"]).replace("\n", "")
    if token["double_quoted"]:
        return token["double_quoted"].replace('""', '"').replace("\n", "")
    return _WITHIN_WORD.sub("", token["word"] or "")


def _distinct_names(nodes: list[_NewickNode], origin: Origin) -> list[str]:
    """Return a different name for each node, by adding its position to a label that is empty or shared.

    A leaf keeps a label that it shares only with inner nodes.
    """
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
        unnamed = counted(len(renamed), "node has", "nodes have")
        origin.notify(f"{unnamed} no name or a repeated one, and so got a numbered name such as {renamed[0]!r}")
    return names
