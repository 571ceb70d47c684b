"""The threshold rule: how much support each node needs, in exact integers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, first_true, objects
from knockon._data.columns import Column, as_column, cell, to_list
from knockon._data.decimals import LARGEST_SUM, exact, parse_decimals
from knockon._data.facade import record_of
from knockon._data.labels import Located, first_repeat
from knockon._data.origin import UNNUMBERED, Origin
from knockon._kernels import numerals
from knockon._wording import counted
from knockon.errors import InputError
from knockon.networks.network import Network

_SIMPLE_DENOMINATOR = 10_000


@dataclass(frozen=True)
class PerNode:
    """Values for some nodes, as a mapping or a file gives them."""

    nodes: Located
    values: Column


@dataclass(frozen=True)
class Needed:
    """The support that each node needs, in its own unit.

    `least` is the first whole number that suffices, from 1 up, in Python integers where 64 bits might not do.
    The rule's own figure lies `slack` below it, which only a weighted result shows: a fraction of a unit, or a whole
    one where the figure must be exceeded.
    """

    least: Array
    slack: Array | None = None

    def for_kernels(self, network: Network) -> Array:
        """A fresh copy in the width that the kernels take. What nobody could supply is capped."""
        if len(
            record_of(network).graph.outgoing.weights
        ):  # as the kernels tell, and so not where no edge is left to weigh
            return np.minimum(self.least, LARGEST_SUM + 1).astype(np.int64)
        return np.minimum(self.least, np.iinfo(np.int32).max).astype(np.int32)


def needed_support(network: Network, threshold: Any, count: Any, more_than: bool) -> Needed:
    if threshold is not None and count is not None:
        raise InputError("give a threshold or a count, not both")
    totals, units = record_of(network).graph.totals, record_of(network).graph.units
    if threshold is None and count is None:
        least: Array = np.maximum((totals + 1 + bool(more_than)) >> 1, 1)
        return Needed(least, None if units is None else (2 * least - totals) / 2)

    is_share = count is None
    ids, values, origin = _per_node(network, threshold if is_share else count)
    numerators, denominators = _fractions(values, is_share, origin)
    if is_share:
        scale = totals[ids]
    elif units is None:
        scale = np.ones_like(totals)[ids]
    else:
        scale = _powers_of_ten(-units[ids])
        denominators = denominators * _powers_of_ten(units[ids])
    if max(int(scale.max(initial=0)) * int(numerators.max(initial=0)), denominators.max(initial=0)) < LARGEST_SUM:
        numerators, denominators, scale = (part.astype(np.int64) for part in (numerators, denominators, scale))
    else:
        numerators, denominators, scale = (part.astype(object) for part in (numerators, denominators, scale))
    amounts = scale * numerators
    least = np.maximum(amounts // denominators + 1 if more_than else -(-amounts // denominators), 1)
    slack = (
        None if units is None else (((least - 1) * denominators - amounts + denominators) / denominators).astype(float)
    )
    if isinstance(ids, slice):
        return Needed(least, slack)
    if len(ids) < len(network):
        origin.notify(f"{counted(len(network) - len(ids), 'node')} without a value of their own got a threshold of 1/2")
    half = needed_support(network, None, None, more_than)
    merged = Needed(half.least.astype(least.dtype), half.slack)
    merged.least[ids] = least
    if merged.slack is not None:
        merged.slack[ids] = slack
    return merged


def _per_node(network: Network, given: Any) -> tuple[Array | slice, Column, Origin]:
    """The nodes that `given` covers, and one value for each of them or for all."""
    if isinstance(given, Mapping) or (hasattr(given, "iloc") and given.ndim == 1):
        keys, values = (given.keys(), given.values()) if isinstance(given, Mapping) else (given.index, given)
        given = PerNode(Located(as_column(list(keys)), UNNUMBERED), as_column(values))
    if isinstance(given, PerNode):
        ids = record_of(network).labels.require(given.nodes, "node", "the network")
        if (row := first_repeat(ids)) is not None:
            raise given.nodes.origin.error(
                row, f"node {record_of(network).labels[ids[row]]!r} has a second value; keep one"
            )
        return ids, given.values, given.nodes.origin
    values = as_column(given)
    if isinstance(given, str) or not isinstance(given, Iterable) or getattr(given, "ndim", 1) == 0:
        return slice(None), values, UNNUMBERED
    if len(values) != len(network):
        raise InputError(f"got {counted(len(values), 'value')} for {counted(len(network), 'node')}")
    return slice(None), values, Origin()


def _fractions(values: Column, is_share: bool, origin: Origin) -> tuple[Array, Array]:
    what = "threshold" if is_share else "count"
    if isinstance(values, pa.ChunkedArray) and pa.types.is_floating(values.type):
        decimals = parse_decimals(values, what, origin)
        numerators = decimals.digits.astype(object) * _powers_of_ten(decimals.exponents)
        denominators = _powers_of_ten(-decimals.exponents)
        # Python has already rounded a typed 5/6, upwards: take it as the fraction again.
        tops, bottoms = np.empty((2, len(values)), np.int64)
        numerals.simple_fractions(np.array(values, float), _SIMPLE_DENOMINATOR, tops, bottoms)
        simple = bottoms > 0
        numerators[simple], denominators[simple] = tops[simple], bottoms[simple]
    else:
        items = to_list(values)
        known = {}
        for row, item in enumerate(items):
            if item not in known:
                known[item] = _fraction(item, what, origin, row)
        numerators, denominators = (objects([known[item][part] for item in items]) for part in (0, 1))
    if is_share and (beyond := first_true(numerators > denominators)) is not None:
        value = cell(values, beyond)
        raise origin.error(
            beyond, f"the threshold {value} is more than all; write {value}% for a share, or use --count"
        )
    return numerators, denominators


def _fraction(item: Any, what: str, origin: Origin, row: int) -> tuple[int, int]:
    if isinstance(item, float):
        numerators, denominators = _fractions(as_column([item]), False, UNNUMBERED)
        return numerators[0], denominators[0]
    fraction = exact(item)
    if fraction is None or fraction < 0:
        forms = "1/2, 0.18 or 18%" if what == "threshold" else "2"
        raise origin.error(row, f"the {what} {item!r} is not a number from 0 up; write it like {forms}")
    return fraction.as_integer_ratio()


def _powers_of_ten(exponents: Array) -> Array:
    """10**exponent as Python integers, or 1 where the exponent is negative."""
    exponents = np.maximum(exponents, 0)
    powers: Array = objects([10**power for power in range(exponents.max(initial=0) + 1)])[exponents]
    return powers
