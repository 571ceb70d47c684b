"""The gate that turns the keywords of the network functions into ids and a Rule."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from knockon._arguments import option, phrased
from knockon._data.accepted import Nodes, Number, Numbers, NumbersByNode
from knockon._data.arrays import Ids, first_true
from knockon._data.columns import Column, as_column, cell
from knockon._data.fractions import parse_fractions
from knockon._data.labels import Labels, Located, first_repeat
from knockon._data.origin import UNNUMBERED, Origin
from knockon._notices import notify
from knockon._wording import counted
from knockon.errors import InputError
from knockon.networks.rule import Measure, PerNode, Rule

# One value for all, one for each node in the network's order, or a value by node.
RuleValue: TypeAlias = Number | Numbers | NumbersByNode | PerNode

_EXAMPLES = {Measure.SHARE: "a share such as 1/2, 0.18 or 18%", Measure.COUNT: "a number from 0 up, such as 2"}


def seed_ids(labels: Labels, seeds: Nodes | None) -> Ids:
    return _distinct_ids(labels, seeds, "seeds", "seed")


def seed_and_blocked_ids(labels: Labels, seeds: Nodes | None, blocked: Nodes | None) -> tuple[Ids, Ids]:
    seeded = seed_ids(labels, seeds)
    barred = _distinct_ids(labels, blocked, "blocked", "blocked node")
    both = np.intersect1d(seeded, barred, assume_unique=True) if len(barred) else barred
    if len(both):
        raise InputError(f"{labels[both[0]]!r} is both a seed and blocked; it can be only one")
    return seeded, barred


def _distinct_ids(labels: Labels, nodes: Nodes | None, keyword: str, noun: str) -> Ids:
    """The ids of some nodes, in order and each once."""
    if isinstance(nodes, Mapping) and nodes:
        notify(f"every key of {option(keyword)} was taken as a {noun}, and its values were not used")
    listed = np.sort(labels.require(() if nodes is None else nodes, noun, "the network"))
    ids: Ids = listed[np.diff(listed, prepend=-1) != 0]
    if len(ids) < len(listed):
        notify(f"merged {counted(len(listed) - len(ids), f'repeated {noun}')}")
    return ids


def as_rule(labels: Labels, threshold: RuleValue | None, count: RuleValue | None, more_than: bool) -> Rule:
    if threshold is not None and count is not None:
        raise InputError(f"give {option('threshold')} or {option('count')}, not both")
    if threshold is None and count is None:
        return Rule(strict=bool(more_than))
    given = _given(labels, Measure.SHARE, threshold) if count is None else _given(labels, Measure.COUNT, count)
    values = parse_fractions(given.values, given.fault)
    if given.measure is Measure.SHARE and (row := first_true(values.numerators > values.denominators)) is not None:
        raise given.excess(row)
    if given.nodes is not None and len(given.nodes) < len(labels):
        left_out = counted(len(labels) - len(given.nodes), "node")
        given.origin.notify(f"{left_out} without a value of their own got a threshold of 1/2")
    return Rule(given.measure, values, given.nodes, bool(more_than))


@dataclass(frozen=True)
class _Given:
    """A rule's values as they came, with what an error about one of them must say."""

    measure: Measure
    labels: Labels
    values: Column
    nodes: Ids | None = None
    origin: Origin = UNNUMBERED
    is_single: bool = False

    def fault(self, row: int, problem: str, advice: str | None = None) -> InputError:
        advice = advice or f"give {_EXAMPLES[self.measure]}"
        return self.origin.error(row, f"{self._subject(row)} {problem}; {advice}")

    def excess(self, row: int) -> InputError:
        """A share above 1 is most likely a percentage, or a count."""
        value = cell(self.values, row)
        if self.origin.source:
            advice = "add % to a percentage, or head the column 'count'"
        elif self.is_single and not str(value).endswith("%"):
            as_percentage = option("threshold", f"{value}%")
            advice = f"write {as_percentage} for a percentage, or use {option('count')}"
        else:
            advice = f"a share runs from 0 to 1, or from 0% to 100%; for numbers of neighbours, use {option('count')}"
        return self.fault(row, "is more than all", advice)

    def _subject(self, row: int) -> str:
        keyword = self.measure.value
        value = cell(self.values, row)
        shown = "NaN" if value is None else repr(value)
        if self.origin.source:
            return f"the {keyword} {shown}"
        if self.is_single:
            return phrased(in_python=f"{keyword}={shown}", on_command_line=option(keyword, value))
        node = self.labels[row if self.nodes is None else self.nodes[row]]
        return f"in {option(keyword)}, the value {shown} of node {node!r}"


def _given(labels: Labels, measure: Measure, given: Any) -> _Given:
    if isinstance(given, Mapping):
        given = PerNode(Located(as_column(list(given)), UNNUMBERED), as_column(given.values()))
    elif hasattr(given, "iloc") and given.ndim == 1:  # a pandas Series, whose index holds the nodes
        given = PerNode(Located(as_column(list(given.index)), UNNUMBERED), as_column(given))
    if isinstance(given, PerNode):
        nodes = labels.require(given.nodes, "node", "the network")
        if (row := first_repeat(nodes)) is not None:
            raise given.nodes.origin.error(row, f"node {labels[nodes[row]]!r} has a second value; keep one")
        return _Given(measure, labels, given.values, nodes, given.nodes.origin)

    values = as_column(given)
    is_single = isinstance(given, str) or not isinstance(given, Iterable) or getattr(given, "ndim", 1) == 0
    if not is_single and len(values) != len(labels):
        mismatch = f"{counted(len(values), 'value')} for {counted(len(labels), 'node')}"
        raise InputError(f"{option(measure.value)} has {mismatch}")
    return _Given(measure, labels, values, is_single=is_single)
