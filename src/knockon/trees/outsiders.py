"""Parents that have no row of their own, as infectors from outside a line list have none."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from knockon._data.columns import as_column, to_list
from knockon._data.labels.labels import Labels
from knockon._data.missing import as_word
from knockon._data.origin import Origin
from knockon._support.messages import counted, listed, option, phrased

Outsiders = dict[object, int]  # each parent without a row, and the first row that names it

_EXAMPLES = 3
_MOST_COMPARED = 100_000  # larger trees are not typed by hand
_FEWEST_LETTERS = 3  # shorter labels, such as x40 and n40, differ by one letter without any slip


def unknown_parent(labels: Labels, node: object, outsiders: Outsiders) -> str:
    """Word the error about the first outsider, which is the parent of `node`, with the likely remedies."""
    parent = next(iter(outsiders))
    flag = option("outside_parents", True)
    for_outsiders = phrased(in_python=f"{flag} in read_tree or Tree.from_parents", on_command_line=flag)
    for_edges = phrased(in_python="pass `root` or use Tree.from_edges", on_command_line="pass --root")
    if len(outsiders) == 1:
        remedy = f"If it is from outside the table, {for_outsiders} makes it a root"
    else:
        count = f"In all, {len(outsiders):,} parents have no row: {listed(list(outsiders), _EXAMPLES)}"
        remedy = f"{count}. If they are from outside the table, {for_outsiders} makes them roots"
    hint = labels.suggestion(parent)
    return (
        f"the parent {parent!r} of node {node!r} is not a node; {hint}{'' if hint.endswith(('?', '.')) else '.'} "
        f"{remedy} (a root's own parent is empty, or one that {option('missing')} names; "
        f"{option('node')} and {option('parent')} choose other columns; for a list of edges, {for_edges})"
    )


def with_outsiders(labels: Labels, outsiders: Outsiders, origin: Origin) -> Labels:
    """Return the labels with the outsiders after them.

    One that is a node's label in another case or spacing is an error, and one that is a letter away gets a notice.
    """
    nodes = to_list(labels.values)
    if len(nodes) <= _MOST_COMPARED:
        _refuse_twins(nodes, outsiders, origin)
        _report_near_misses(nodes, outsiders, origin)
    roots = counted(len(outsiders), "parent without a row became a root", "parents without a row became roots")
    origin.notify(f"{roots}: {listed(list(outsiders), _EXAMPLES)}")
    column = as_column([*nodes, *outsiders])
    return Labels(column if isinstance(column, np.ndarray) else column.combine_chunks())


def _refuse_twins(nodes: Sequence[object], outsiders: Outsiders, origin: Origin) -> None:
    by_spelling = {_spelling(node): node for node in nodes}
    for parent, row in outsiders.items():
        if (twin := by_spelling.get(_spelling(parent))) is not None:
            raise origin.error(row, f"the parent {parent!r} has no row, but is nearly node {twin!r}; write them alike")


def _report_near_misses(nodes: Sequence[object], outsiders: Outsiders, origin: Origin) -> None:
    by_slip = {slip: parent for parent in outsiders for slip in _slips(parent)}
    near = {by_slip[slip]: node for node in nodes for slip in _slips(node) if slip in by_slip} if by_slip else {}
    if near:
        parent = min(near, key=outsiders.__getitem__)
        others = f", and likewise {counted(len(near) - 1, 'other')}" if len(near) > 1 else ""
        place = origin.place(outsiders[parent])
        origin.notify(f"the parent {parent!r} ({place}) may be a misspelling of node {near[parent]!r}{others}")


def _spelling(label: object) -> str:
    """Reduce a label to what stays the same however it is typed: no case, blanks, leading zeros, final "." or ".0"."""
    return re.sub(r"\s|^0+(?=\d)|\.$", "", as_word(unicodedata.normalize("NFKC", str(label))))


def _slips(label: object) -> list[str]:
    """List a label's spelling, and that without each of its letters. Labels that are one slip apart share an entry.

    Digits are kept, since ids that differ in one are unrelated.
    """
    text = _spelling(label)
    letters = [at for at, character in enumerate(text) if character.isalpha()]
    return [text, *(text[:at] + text[at + 1 :] for at in letters)] if len(letters) >= _FEWEST_LETTERS else []
