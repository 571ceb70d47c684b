"""Many runs of the threshold model. Unlike in cascade.py, a run costs only the edges that leave its believers."""

import cython
from cython.cimports.knockon._kernels._c import I64s, U64s, i32, i64, prefetch, u64
from cython.cimports.knockon._kernels._random import below, draw
from cython.cimports.knockon._kernels.diffusion.runs import Runs

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR, Draws, Setting

_TIE = cython.declare(cython.double, 1e-12)  # an amount this near to a whole number is one, as 0.1 × 30 is 3
_UNATTAINABLE = cython.declare(i64, 9_100_000_000_000_000_000)  # above any node's total weight
_LOOK_AHEAD = cython.declare(i64, 8)  # believers: about the time that a fetch from memory takes
_EDGE_COST = cython.declare(cython.double, 16)  # a believer's average edge takes as long as copying this many needs


class Thresholds:
    def __init__(self, thresholds: Draws) -> None:
        self.quantiles = thresholds.quantiles
        self.scales = thresholds.scales
        self.fixed = thresholds.fixed
        self.tie_factor = 1 + _TIE if thresholds.strict else 1 - _TIE

    def need(self, node: i64, key: u64) -> i64:
        """The least whole amount that meets a node's threshold, from 1 up."""
        return self.fixed[node] or self._whole(self._amount(node, key))

    def fill_by_key(self, node: i64, keys: U64s, first: i64, end: i64, out: I64s) -> None:
        """Put a node's need under each of keys[first:end] in the same place of `out`."""
        fixed: i64 = self.fixed[node]
        for at in range(first, end):
            out[at] = fixed or self._whole(self._amount(node, keys[at]))

    def _amount(self, node: i64, key: u64) -> cython.double:
        return self.quantiles[below(draw(key, node), len(self.quantiles))] * self.scales[node]

    def _whole(self, amount: cython.double) -> i64:
        amount = amount * self.tie_factor if amount > 0 else 0
        return 1 + cython.cast(i64, amount) if amount < _UNATTAINABLE else _UNATTAINABLE


class ThresholdRuns(Runs):
    """A node without a fixed need draws one when it first hears the rumour."""

    def __init__(self, outgoing: CSR, thresholds: Draws, setting: Setting, deadline: int | None) -> None:
        nodes = len(thresholds.scales)
        super().__init__(nodes, setting, deadline)
        self.offsets = outgoing.offsets
        self.targets = outgoing.neighbours
        self.weights = outgoing.weights
        self.thresholds = Thresholds(thresholds)
        self.missing = buffers.int64s(nodes)
        self.missing[:] = self.thresholds.fixed  # type: ignore[call-overload]

    def fill_needs(self, first: i64, out: I64s) -> None:
        """The support that every node needs in run number `first`, then in the next, and so on to the end of `out`."""
        nodes: i64 = len(self.missing)
        with cython.nogil:
            for at in range(len(out)):
                out[at] = self.thresholds.need(at % nodes, draw(self.key, first + at // nodes))

    def spread_round(self, head: i64, tail: i64, key: u64) -> i64:
        size: i64 = tail
        for at in range(head, tail):
            if at + 2 * _LOOK_AHEAD < size and len(self.targets):
                prefetch(cython.address(self.offsets[self.believers[at + 2 * _LOOK_AHEAD]]))
                prefetch(cython.address(self.targets[max(self.offsets[self.believers[at + _LOOK_AHEAD]] - 1, 0)]))
            size = self._lend_support(self.believers[at], key, size)
        return size

    def reset(self, speakers: i64, size: i64) -> None:
        """Take back the speakers' support; all at once if their edges would take longer."""
        if speakers * _EDGE_COST * len(self.targets) > len(self.missing) * len(self.missing):
            self.missing[:] = self.thresholds.fixed  # type: ignore[call-overload]
        else:
            for at in range(speakers):
                for edge in range(self.offsets[self.believers[at]], self.offsets[self.believers[at] + 1]):
                    self.missing[self.targets[edge]] = self.thresholds.fixed[self.targets[edge]]

    def _lend_support(self, node: i32, key: u64, tail: i64) -> i64:
        """Append the neighbours whom this believer tips, and return the new number of believers."""
        weighted: cython.bint = len(self.weights) > 0
        for edge in range(self.offsets[node], self.offsets[node + 1]):
            other = self.targets[edge]
            before = self.missing[other]
            if before == 0:
                before = self.thresholds.need(other, key)
            after = before - (self.weights[edge] if weighted else 1)
            self.missing[other] = after if after > 0 else -1
            # Whether a neighbour tips is unpredictable, so it is always written and kept only if it did.
            self.believers[tail] = other
            tail += (before > 0) & (after <= 0) & self.is_open[other]
        return tail
