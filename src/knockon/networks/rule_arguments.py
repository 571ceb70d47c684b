"""The gate that turns the keywords about thresholds into a Rule."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from knockon._arguments import option, phrased
from knockon._data.accepted import Number, Numbers, NumbersByNode
from knockon._data.arrays import Ids, first_true
from knockon._data.columns import Column, as_column, cell
from knockon._data.fractions import parse_fractions
from knockon._data.labels import Labels, Located, first_repeat
from knockon._data.origin import UNNUMBERED, Origin
from knockon._wording import counted
from knockon.errors import InputError
from knockon.networks.distributions import FrozenDistribution, as_distribution
from knockon.networks.rule import Drawn, Figures, Measure, PerNode, Rule

# One value for each node in the network's order, or a value by node.
OwnValues: TypeAlias = Numbers | NumbersByNode | PerNode
# Those, or one value for all, or a distribution.
RuleValue: TypeAlias = Number | OwnValues | FrozenDistribution

_EXAMPLES = {Measure.SHARE: "a share such as 1/2, 0.18 or 18%", Measure.COUNT: "a number from 0 up, such as 2"}


def as_rule(
    labels: Labels, threshold: RuleValue | None, count: RuleValue | None, thresholds: OwnValues | None, more_than: bool
) -> Rule:
    if threshold is not None and count is not None:
        raise InputError(f"give {option('threshold')} or {option('count')}, not both")
    measure, plain = (Measure.SHARE, threshold) if count is None else (Measure.COUNT, count)
    strict = bool(more_than)
    if _is_per_node(plain) and thresholds is not None:
        raise InputError(f"beside {option('thresholds')}, {option(measure.value)} must be one value or a distribution")
    if thresholds is not None and not _is_per_node(thresholds):
        raise InputError(
            f"{option('thresholds')} takes a value for each node; for one value, use {option('threshold')}"
        )

    given = None if thresholds is None else _given(labels, measure, thresholds, "thresholds")
    if _is_per_node(plain):
        given, plain = _given(labels, measure, plain, measure.value), None
    usual = None if plain is None else _usual(labels, measure, plain)
    title = _title(usual, plain, strict)
    if given is None:
        return Rule(usual, None, strict, title)
    own = _figures(given)
    left_out = len(labels) - len(given.values)
    if left_out and usual is None:
        given.origin.notify(f"{counted(left_out, 'node')} without a value of their own got a threshold of 1/2")
    return Rule(usual, own, strict, _title_with_own(own, left_out, title, strict))


def _is_per_node(given: object) -> bool:
    is_collection = isinstance(given, Iterable | PerNode) or hasattr(given, "__arrow_c_stream__")
    return is_collection and not isinstance(given, str) and getattr(given, "ndim", 1) > 0


def _usual(labels: Labels, measure: Measure, given: object) -> Figures | Drawn:
    def fault(problem: str) -> InputError:
        subject = option(measure.value, given) if isinstance(given, str) else option(measure.value)
        return InputError(f"{subject} {problem}")

    distribution = as_distribution(given, fault)
    if distribution is None:
        return _figures(_Given(measure, measure.value, labels, as_column(given)))
    if measure is Measure.SHARE and distribution.median > 1:
        raise fault(
            f"mostly draws more than all; shares run from 0 to 1, and numbers of neighbours are a {option('count')}"
        )
    return Drawn(measure, distribution)


def _figures(given: "_Given") -> Figures:
    values = parse_fractions(given.values, given.fault)
    if given.measure is Measure.SHARE and (row := first_true(values.numerators > values.denominators)) is not None:
        raise given.excess(row)
    return Figures(given.measure, values, given.nodes)


def _title(usual: Figures | Drawn | None, given: object, strict: bool) -> str:
    if usual is None:
        keyword, value = Measure.SHARE.value, "1/2"
    else:
        keyword = usual.measure.value
        value = usual.distribution.name if isinstance(usual, Drawn) else str(given).strip()
    return f"{keyword} above {value}" if strict else f"{keyword} {value}"


def _title_with_own(own: Figures, left_out: int, usual_title: str, strict: bool) -> str:
    title = f"own {own.measure.value}s, to be exceeded" if strict else f"own {own.measure.value}s"
    return f"{title}, and {usual_title} for {counted(left_out, 'node')} without one" if left_out else title


@dataclass(frozen=True)
class _Given:
    """A rule's values as they came, with what an error about one of them must say."""

    measure: Measure
    keyword: str
    labels: Labels
    values: Column
    nodes: Ids | None = None
    origin: Origin = UNNUMBERED

    @property
    def is_single(self) -> bool:
        return self.nodes is None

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
        keyword = self.keyword
        value = cell(self.values, row)
        shown = "NaN" if value is None else repr(value)
        if self.origin.source:
            return f"the {self.measure.value} {shown}"
        if self.nodes is None:
            return phrased(in_python=f"{keyword}={shown}", on_command_line=option(keyword, value))
        node = self.labels[self.nodes[row]]
        return f"in {option(keyword)}, the value {shown} of node {node!r}"


def _given(labels: Labels, measure: Measure, given: Any, keyword: str) -> _Given:
    """From values for some nodes, or for each in the network's order."""
    if isinstance(given, Mapping):
        given = PerNode(Located(as_column(list(given)), UNNUMBERED), as_column(given.values()))
    elif hasattr(given, "iloc") and given.ndim == 1:  # a pandas Series, whose index holds the nodes
        given = PerNode(Located(as_column(list(given.index)), UNNUMBERED), as_column(given))
    if isinstance(given, PerNode):
        nodes = labels.require(given.nodes, "node", "the network")
        if (row := first_repeat(nodes)) is not None:
            raise given.nodes.origin.error(row, f"node {labels[nodes[row]]!r} has a second value; keep one")
        return _Given(given.measure or measure, keyword, labels, given.values, nodes, given.nodes.origin)

    values = as_column(given)
    if len(values) != len(labels):
        mismatch = f"{counted(len(values), 'value')} for {counted(len(labels), 'node')}"
        raise InputError(f"{option(keyword)} has {mismatch}")
    return _Given(measure, keyword, labels, values, np.arange(len(labels), dtype=np.int32))
