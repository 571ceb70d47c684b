"""Turning the keywords about thresholds into a Rule."""

from functools import cache
from typing import TypeAlias

import pyarrow.compute as pc

from knockon._data.accepted import Number, Numbers, NumbersByNode
from knockon._data.arrays import first_true
from knockon._data.columns import Column, as_column, cell, name_key, to_list
from knockon._data.decimals import exact
from knockon._data.fractions import SIMPLE_DENOMINATOR, Fractions, RowFault, parse_fractions
from knockon._support.messages import counted, option
from knockon.errors import InputError
from knockon.networks.distributions import FrozenDistribution, as_distribution, is_call
from knockon.networks.labelled import LabelledGraph
from knockon.networks.node_columns import NodeColumn, is_per_node, node_column
from knockon.networks.rule import Drawn, Figures, Measure, Rule
from knockon.networks.rule_words import RuleWords

# One value for each node in the network's order, a value by node, or the name of a column about the nodes.
OwnValues: TypeAlias = str | Numbers | NumbersByNode | NodeColumn
# A rule takes the nodes' own values, or one value for all, or a distribution.
RuleValue: TypeAlias = Number | OwnValues | FrozenDistribution

_EXAMPLES = {Measure.SHARE: "a share such as 1/2, 0.18 or 18%", Measure.COUNT: "a number from 0 up, such as 2"}
_FLOAT_DIGITS = 15  # a spreadsheet keeps this many digits of a float; Python writes up to 17


def as_rule(
    network: LabelledGraph,
    threshold: RuleValue | None = None,
    count: RuleValue | None = None,
    thresholds: OwnValues | None = None,
    more_than: bool = False,
) -> Rule:
    """Check the keywords about thresholds, and make the Rule that they describe.

    `threshold` (a share) or `count` is one value for all nodes, a distribution, or a value for each node. `thresholds`
    gives some nodes values of their own beside it. With `more_than`, a value must be exceeded.
    """
    if threshold is not None and count is not None:
        raise InputError(f"give {option('threshold')} or {option('count')}, not both")
    measure, plain = (Measure.SHARE, threshold) if count is None else (Measure.COUNT, count)
    strict = bool(more_than)
    if _gives_own_values(plain) and thresholds is not None:
        raise InputError(f"beside {option('thresholds')}, {option(measure.value)} must be one value or a distribution")
    if thresholds is not None and not _gives_own_values(thresholds):
        raise InputError(
            f"{option('thresholds')} takes a value for each node; for one value, use {option('threshold')}"
        )

    column = None if thresholds is None else _column(network, thresholds, "thresholds")
    if _gives_own_values(plain):
        column, plain = _column(network, plain, measure.value), None
    usual = None if plain is None else _usual(measure, plain)
    words = RuleWords(network.graph, usual, str(plain).strip(), strict)
    if column is None:
        return Rule(usual, None, strict, words.title, words.behaviour)
    # A file may hold either measure, whatever the rule for the others.
    is_open = isinstance(thresholds, NodeColumn) or (thresholds is not None and count is None)
    own = _own(column, measure, is_open)
    left_out = len(network.labels) - len(column.nodes)
    if left_out and usual is None and not column.expects_gaps:
        column.frame.origin.notify(f"{counted(left_out, 'node')} without a value of their own got a threshold of 1/2")
    return Rule(usual, own, strict, words.title_with(own, left_out), words.behaviour_with(own, left_out))


def check_rule_value(measure: Measure, given: object) -> None:
    """Refuse a threshold or a count that would be wrong on any network."""
    if given is not None and not _gives_own_values(given):
        _usual(measure, given)


def names_column(given: object) -> bool:
    """Tell whether this is the name of a column: text with a letter, but no number like 1e-3 and no distribution."""
    return isinstance(given, str) and any(map(str.isalpha, given)) and exact(given) is None and not is_call(given)


def _gives_own_values(given: object) -> bool:
    return is_per_node(given) or names_column(given)


def _column(network: LabelledGraph, given: object, keyword: str) -> NodeColumn:
    """Read the nodes' own thresholds, from a collection or from the node attribute that `given` names."""
    if not isinstance(given, str):
        return node_column(network, given, keyword)
    otherwise = f"{option(keyword, given)} is not a number, and so must name a column about the nodes"
    return node_column(network, given, keyword, otherwise).numbers_only()


def _usual(measure: Measure, given: object) -> Figures | Drawn:
    """Parse and check the value that applies to all nodes, which is one number or a distribution."""
    values = as_column(given)
    value = "NaN" if cell(values, 0) is None else cell(values, 0)

    def fault(problem: str) -> InputError:
        subject = option(measure.value, None if isinstance(given, FrozenDistribution) else value)
        return InputError(f"{subject} {problem}")

    distribution = as_distribution(given, fault)
    if distribution is None:
        as_percentage = f"write {option('threshold', f'{value}%')} for a percentage, or use {option('count')}"
        advice = None if str(value).endswith("%") else as_percentage
        return Figures(measure, _checked(values, measure, lambda _, problem: fault(problem), advice))
    if measure is Measure.SHARE and distribution.median > 1:
        raise fault(
            f"mostly draws more than all; shares run from 0 to 1, and numbers of neighbours are a {option('count')}"
        )
    return Drawn(measure, distribution)


def _own(column: NodeColumn, measure: Measure, is_open: bool) -> Figures:
    """Parse and check the nodes' own thresholds.

    If the measure `is_open`, a file's heading or values decide whether they are shares or counts.
    """
    if not column.frame.origin.source:
        return Figures(measure, _checked(column.cells, measure, column.error), column.nodes)
    values = _as_meant(column.cells, column.name)
    if is_open:
        measure = _measure_in_file(column, values)
    as_counts = "head the column 'count'" if is_open else f"use {option('count')}"
    advice = f"add % to a percentage, or {as_counts}"
    return Figures(measure, _checked(values, measure, column.error, advice), column.nodes)


def _checked(values: Column, measure: Measure, fault: RowFault, advice: str | None = None) -> Fractions:
    """Parse the values as exact fractions, and refuse a share above 1.

    `advice` goes into that error, since such a share is most likely a percentage or a count.
    """
    fractions = parse_fractions(values, lambda row, problem: fault(row, f"{problem}; give {_EXAMPLES[measure]}"))
    if measure is Measure.SHARE and (row := first_true(fractions.numerators > fractions.denominators)) is not None:
        ranges = f"a share runs from 0 to 1, or from 0% to 100%; for numbers of neighbours, use {option('count')}"
        raise fault(row, f"is more than all; {advice or ranges}")
    return fractions


def _as_meant(texts: Column, heading: str) -> Column:
    """Rewrite a file's cells as their author meant them.

    A % in the heading is added to each cell, and a long float such as 0.3333333333333333 becomes its fraction.
    """
    if "%" in heading:
        texts = as_column([text.removesuffix("%") + "%" for text in to_list(texts)])
    has_long_cells = pc.any(pc.greater(pc.binary_length(texts), _FLOAT_DIGITS)).as_py()
    return as_column(list(map(cache(_as_fraction), to_list(texts)))) if has_long_cells else texts


def _as_fraction(text: str) -> str:
    """Turn a decimal such as 0.8333333333333334 back into "5/6", and leave any other text as it is.

    Such a decimal is a simple fraction that `exposure` or a spreadsheet wrote as a float.
    """
    value = exact(text)
    if value is None or len(text.strip("0.")) < _FLOAT_DIGITS - 1:
        return text
    simple = value.limit_denominator(SIMPLE_DENOMINATOR)
    return str(simple) if abs(simple - value) * 10 ** (_FLOAT_DIGITS - 1) <= value else text


def _measure_in_file(column: NodeColumn, values: Column) -> Measure:
    """Decide whether a file's column holds shares or counts.

    The heading decides if it can. Otherwise the values do, since no share is above 1.
    """
    if declared := {"count": Measure.COUNT, "share": Measure.SHARE}.get(name_key(column.name)):
        return declared
    distinct = [exact(text) for text in set(to_list(values))]
    whole = [value for value in distinct if value is not None and value.denominator == 1]
    if len(whole) < len(distinct) or max(whole, default=0) <= 1:
        return Measure.SHARE
    column.frame.origin.notify("the values are whole numbers, some above 1, so they were taken as counts")
    return Measure.COUNT
