"""A local search that stays just below the cost of the cheapest cover so far, and weights the rows that stay unmet.

The penalty is the sum of what each row lacks, times its weight. A node's `worth` is by how much the penalty is lower
with it than without it.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, U8s, i32, i64, u64
from cython.cimports.knockon._kernels._random import below, draw
from cython.cimports.knockon._kernels.metered import Metered
from cython.cimports.knockon._kernels.search.winner_tree import WinnerTree

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR

_AGE_PRICE = cython.declare(cython.double, 1e-10)  # for each step; so small that age only breaks ties
_FLIP_WORK = cython.declare(i64, 20)  # a flip takes as long as this many edges,
_ROW_WORK = cython.declare(i64, 3)  # and this many for each row of the node, beside the row's members
_FIRST_WEIGHT = cython.declare(cython.double, 3)  # of a row, which rises by 1; from less, the first steps undo too much


def supplied(amount: i64, lacking: i64) -> i64:
    """Return how much of `amount` is of use to a row that lacks `lacking`."""
    return max(min(amount, lacking), 0)


class Weighter(Metered):
    """A local search for a cheap set of nodes that meets every row's need. Rows that stay unmet gain weight.

    `rows` lists each row's nodes, and `columns` each node's rows. Costs must be above 0. `is_best` gets the cheapest
    cover so far, whose cost is `record`.
    """

    def __init__(self, rows: CSR, columns: CSR, needs: ConstI64s, costs: ConstI64s, is_best: U8s, key: u64) -> None:
        super().__init__()
        self.row_starts, self.members, self.row_amounts = rows.offsets, rows.neighbours, rows.weights
        self.column_starts, self.rows, self.column_amounts = columns.offsets, columns.neighbours, columns.weights
        self.needs = needs
        self.costs = costs
        self.is_best = is_best
        self.key = key
        self.lacking = buffers.int64s(len(needs))
        self.weights = buffers.doubles(len(needs))
        self.unmet = buffers.int32s(len(needs))
        self.places = buffers.int32s(len(needs))
        self.is_chosen = buffers.raw(len(costs))
        self.is_stale = buffers.raw(len(costs))
        self.worth = buffers.doubles(len(costs))
        self.flipped = buffers.int64s(len(costs))
        self.changed = buffers.int32s(len(costs))
        self.leavers = WinnerTree(len(costs))
        self.step = self.cost = self.unmet_count = self.changed_count = self.recorded = 0
        self.newest = self.record = -1
        for row in range(len(needs)):
            self.lacking[row] = needs[row]
            self._list_as_unmet(row)
            self._raise_weight(row, _FIRST_WEIGHT)

    def begin(self, start: ConstI32s) -> None:
        """Choose the nodes in `start`, add more until every row is met, and record that as the first cover."""
        with cython.nogil:
            for at in range(len(start)):
                self._flip(start[at])
            while self.unmet_count:
                self._add_for(self._random_unmet_row())
            self._keep_as_best()

    def search(self, goal: i64, work: i64) -> None:
        """Look for cheaper covers until the work done reaches about `work`, or the best cost is down to `goal`."""
        with cython.nogil:
            while self.work < work and self.record > goal:
                while self.cost >= self.record:
                    self._drop_one()
                if not self.unmet_count:
                    self._keep_as_best()
                    continue
                # To raise all unmet rows, as NuMVC does, keeps a large cover from ever settling.
                row = self._random_unmet_row()
                self._raise_weight(row, 1)
                self._add_for(row)

    def _random_unmet_row(self) -> i32:
        return self.unmet[below(draw(self.key, self.step), self.unmet_count)]

    def _add_for(self, row: i32) -> None:
        """Choose one more node for an unmet row: the one worth most for its cost, and of equals the longest out.

        A stale node comes last. It is one around which nothing has changed since it was dropped.
        """
        previous: i32 = self.newest
        top: cython.double = 0
        self.newest = -1
        for at in range(self.row_starts[row], self.row_starts[row + 1]):
            node = self.members[at]
            merit = 0 if self.is_stale[node] else self.worth[node] / self.costs[node]
            merit -= self.flipped[node] * _AGE_PRICE
            if not self.is_chosen[node] and (self.newest < 0 or merit > top):
                self.newest, top = node, merit
        if previous >= 0:
            self._rank(previous)
        self._flip(self.newest)

    def _drop_one(self) -> None:
        """Drop the chosen node that is worth least for its cost. The newest goes only if there is no other."""
        node: i32 = self.leavers.winner()
        self._flip(self.newest if node < 0 else node)

    def _flip(self, node: i32) -> None:
        """Add a node to the chosen set or drop it, and update its rows, the cost and the order of dropping."""
        sign: i64 = 1 if self.is_chosen[node] else -1
        for at in range(self.column_starts[node], self.column_starts[node + 1]):
            self._change_row(self.rows[at], sign * self.column_amounts[at], node)
        if self.flipped[node] <= self.recorded:
            self.changed[self.changed_count] = node
            self.changed_count += 1
        self.step += 1
        self.flipped[node] = self.step
        self.is_stale[node] = self.is_chosen[node]
        self.is_chosen[node] = not self.is_chosen[node]
        self.cost -= sign * self.costs[node]
        self.work += _FLIP_WORK + _ROW_WORK * (self.column_starts[node + 1] - self.column_starts[node])
        self._rank(node)

    def _change_row(self, row: i32, change: i64, flipping: i32) -> None:
        """Add `change` to what a row lacks, and update the list of unmet rows and the worth of the row's nodes.

        The node that is `flipping` keeps its worth.
        """
        before: i64 = self.lacking[row]
        after: i64 = before + change
        self.lacking[row] = after
        if before <= 0 < after:
            self._list_as_unmet(row)
        elif after <= 0 < before:
            self.unmet_count -= 1
            self.unmet[self.places[row]] = self.unmet[self.unmet_count]
            self.places[self.unmet[self.unmet_count]] = self.places[row]
        if max(before, after) > -self.needs[row]:  # otherwise no one member matters to it
            for at in range(self.row_starts[row], self.row_starts[row + 1]):
                node, amount = self.members[at], self.row_amounts[at]
                own = amount * self.is_chosen[node]
                change = supplied(amount, after + own) - supplied(amount, before + own)
                if change and node != flipping:
                    self.is_stale[node] = False
                    self._add_worth(node, change * self.weights[row])
            self.work += self.row_starts[row + 1] - self.row_starts[row]

    def _raise_weight(self, row: i32, rise: cython.double) -> None:
        """Raise a row's weight, so that lacking its whole need costs `rise` more, and update its nodes' worth."""
        rise /= self.needs[row]
        self.weights[row] += rise
        for at in range(self.row_starts[row], self.row_starts[row + 1]):
            amount = self.row_amounts[at]
            amount = supplied(amount, self.lacking[row] + amount * self.is_chosen[self.members[at]])
            self._add_worth(self.members[at], amount * rise)
        self.work += self.row_starts[row + 1] - self.row_starts[row]

    def _add_worth(self, node: i32, worth: cython.double) -> None:
        self.worth[node] += worth
        if self.is_chosen[node]:
            self._rank(node)

    def _rank(self, node: i32) -> None:
        """Update a node's place in the order of dropping.

        The next to go is worth least for its cost, and of equals is the oldest. The newest is spared.
        """
        loss: cython.double = max(self.worth[node], 0) / self.costs[node] + (1 + self.flipped[node]) * _AGE_PRICE
        self.leavers.enter(node, 1 / loss if self.is_chosen[node] and node != self.newest else 0)

    def _list_as_unmet(self, row: i32) -> None:
        self.places[row] = self.unmet_count
        self.unmet[self.unmet_count] = row
        self.unmet_count += 1

    def _keep_as_best(self) -> None:
        """Record the chosen set as the best cover, by copying the nodes that have changed since the last record."""
        for at in range(self.changed_count):
            self.is_best[self.changed[at]] = self.is_chosen[self.changed[at]]
        self.changed_count = 0
        self.recorded = self.step
        self.record = self.cost
