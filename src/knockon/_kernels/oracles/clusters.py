"""Scoring blockers against first cases that could be anywhere, on sampled worlds of undirected live edges.

An outbreak fills the cluster that it starts in, so one world stands for a run from every node. A node within a world is
a cell, numbered world × nodes + node.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstDoubles, ConstI32s, I32s, I64s, i32, i64, u8, u64
from cython.cimports.knockon._kernels._random import draw
from cython.cimports.knockon._kernels.diffusion.independent import LiveEdgeSampler
from cython.cimports.knockon._kernels.oracles._exposure import exposure
from cython.cimports.knockon._kernels.oracles._roles import BLOCKED, FREE
from cython.cimports.knockon._kernels.oracles.scorer import Scorer
from cython.cimports.knockon._kernels.search.winner_tree import WinnerTree

from knockon._kernels import buffers
from knockon._kernels.protocols import ClusterSample, Exposures

_CELL_WORK = cython.declare(i64, 4)  # to visit a cell takes as long as this many edges,
_LINK_WORK = cython.declare(i64, 2)  # and to follow one of its live edges as long as this many


def draw_worlds(
    sampler: LiveEdgeSampler, ends: ConstI32s, others: ConstI32s, key: u64, nodes: i64, offsets: I64s, linked: I32s
) -> int:
    """Draw worlds for as long as they fit, and return their number. The sampler has one list, of the edges' numbers.

    Cell c is linked to the cells linked[offsets[c]:offsets[c + 1]]. `offsets` starts as zeros.
    """
    live: I32s = buffers.int32s(len(ends) + 1)
    base: i64 = 0
    with cython.nogil:
        while base + nodes < len(offsets):
            count: i64 = sampler.append_live(0, draw(key, base), live, 0)
            start: i64 = offsets[base]
            if start + 2 * count > len(linked):
                break
            for at in range(count):
                offsets[base + ends[live[at]]] += 1
                offsets[base + others[live[at]]] += 1
            for cell in range(base, base + nodes):
                offsets[cell + 1] += offsets[cell]
            for at in range(count):
                one, other = base + ends[live[at]], base + others[live[at]]
                offsets[one] -= 1
                offsets[other] -= 1
                linked[offsets[one]], linked[offsets[other]] = other, one
            base += nodes
    return base // max(nodes, 1)


class Clusters(Scorer):
    """Scores blockers by minus the sum of the clusters' exposures: each one's value times its chance of an outbreak.

    The caller scales the values so that the sum fits a whole score.
    """

    def __init__(self, sample: ClusterSample, exposures: Exposures, blocked: ConstI32s) -> None:
        nodes, cells = len(exposures.values), len(sample.offsets) - 1
        super().__init__(nodes, blocked)
        self.offsets, self.linked = sample.offsets, sample.linked
        self.masses, self.values, self.cases = exposures.masses, exposures.values, exposures.cases
        self.leaders, self.seen_in = buffers.int32s(cells), buffers.int64s(cells)
        self.cluster_masses, self.cluster_values = buffers.doubles(cells), buffers.doubles(cells)
        self.looks = 0
        self.savings = buffers.doubles(nodes)
        self.place_of, self.node_at = buffers.int32s(nodes), buffers.int32s(nodes + 1)
        self.parents, self.highest = buffers.int32s(nodes + 1), buffers.int32s(nodes + 1)
        self.next_links = buffers.int64s(nodes + 1)
        self.masses_below, self.values_below = buffers.doubles(nodes + 1), buffers.doubles(nodes + 1)
        self.masses_cut, self.values_cut = buffers.doubles(nodes + 1), buffers.doubles(nodes + 1)
        self.total = 0.0
        self.has_savings = False
        with cython.nogil:
            self._find_clusters()

    def assign(self, node: i32, role: u8) -> None:
        if role == FREE:
            self._put_back(node)
        else:
            self.roles[node] = role
            self._find_clusters()

    def change(self, node: i32) -> i64:
        """Return what blocking a free node would save, or minus the harm of releasing a blocked one."""
        if self.roles[node] != FREE:
            return -cython.cast(i64, self._harm(node))
        if not self.has_savings:
            self._find_clusters()
        return cython.cast(i64, self.savings[node])

    def put_back_until(
        self, blocked: ConstI32s, costs: ConstDoubles, luck: ConstDoubles, excess: float, out: I32s
    ) -> int:
        """Put back the blocker that does least harm for its cost, until those put back cost the `excess` together.

        `costs` and `luck` are aligned with `blocked`, and a harm counts times its luck. A harm is found again only when
        it comes to the top. Fills `out` with the places of those who were put back, and returns their number.
        """
        tree: WinnerTree = WinnerTree(len(blocked))
        count: i64 = 0
        with cython.nogil:
            for at in range(len(blocked)):
                tree.enter(at, costs[at] / (1 + luck[at] * self._harm(blocked[at])))
            while excess > 0 and tree.winner() >= 0:
                at = tree.winner()
                tree.enter(at, costs[at] / (1 + luck[at] * self._harm(blocked[at])))
                if tree.winner() == at:
                    tree.enter(at, 0)
                    self._put_back(blocked[at])
                    excess -= costs[at]
                    out[count] = at
                    count += 1
        return count

    def _leader(self, cell: i32) -> i32:
        """Return the cell that stands for this cell's cluster, and halve the path to it, as in union-find."""
        while self.leaders[cell] != cell:
            self.leaders[cell] = self.leaders[self.leaders[cell]]
            cell = self.leaders[cell]
        return cell

    def _harm(self, node: i32) -> cython.double:
        """Return the exposure that putting a blocked node back would add."""
        harm: cython.double = 0
        cell: i64 = node
        self.looks += 1
        while cell < len(self.leaders):
            mass, value = self.masses[node], self.values[node]
            for link in range(self.offsets[cell], self.offsets[cell + 1]):
                leader = self._leader(self.linked[link])
                if self.seen_in[leader] != self.looks:
                    self.seen_in[leader] = self.looks
                    mass += self.cluster_masses[leader]
                    value += self.cluster_values[leader]
                    harm -= exposure(self.cluster_masses[leader], self.cluster_values[leader], self.cases)
            harm += exposure(mass, value, self.cases)
            self.work += _CELL_WORK + _LINK_WORK * (self.offsets[cell + 1] - self.offsets[cell])
            cell += len(self.roles)
        return max(harm, 0)

    def _put_back(self, node: i32) -> None:
        """Release a blocked node: merge it with the clusters beside it in every world, and update the score."""
        cell: i64 = node
        self.total += self._harm(node)
        self.score = -cython.cast(i64, self.total)
        self.roles[node] = FREE
        self.has_savings = False
        while cell < len(self.leaders):
            self.cluster_masses[cell], self.cluster_values[cell] = self.masses[node], self.values[node]
            for link in range(self.offsets[cell], self.offsets[cell + 1]):
                if self.roles[self.linked[link] - cell + node] != BLOCKED:
                    self._join(self._leader(cell), self._leader(self.linked[link]))
            cell += len(self.roles)

    def _join(self, one: i32, other: i32) -> None:
        """Merge the clusters of two leaders, under the one with the greater mass."""
        if self.cluster_masses[one] > self.cluster_masses[other]:
            one, other = other, one
        if one != other:
            self.leaders[one] = other
            self.cluster_masses[other] += self.cluster_masses[one]
            self.cluster_values[other] += self.cluster_values[one]

    def _find_clusters(self) -> None:
        """Find every cluster afresh, with what blocking each node would save. A blocked cell is an empty cluster."""
        nodes: i64 = len(self.roles)
        base: i64 = 0
        self.total = 0
        self.savings[:] = 0  # type: ignore[call-overload]
        while base < len(self.leaders):
            self.place_of[:] = 0  # type: ignore[call-overload]
            for node in range(nodes):
                if self.roles[node] == BLOCKED:
                    self.leaders[base + node] = base + node
                    self.cluster_masses[base + node] = self.cluster_values[base + node] = 0
                elif not self.place_of[node]:
                    self._settle(base, self._search(base, node))
            base += nodes
        self.work += _CELL_WORK * len(self.leaders) + _LINK_WORK * self.offsets[len(self.leaders)]
        self.score = -cython.cast(i64, self.total)
        self.has_savings = True

    def _search(self, base: i64, root: i32) -> i64:
        """Search a cluster depth first, and return its size. Its nodes get places from 1, in the order of discovery.

        A part of the search tree that has no link above its parent falls off once that parent is blocked (Hopcroft and
        Tarjan, 1973). The exposure that such a part keeps is taken from the parent's saving here.
        """
        size: i32 = 1
        place: i32 = 1
        self._discover(base, root, 1, 0)
        while place:
            if self.next_links[place] < self.offsets[base + self.node_at[place] + 1]:
                node: i32 = self.linked[self.next_links[place]] - base
                self.next_links[place] += 1
                if self.place_of[node]:
                    self.highest[place] = min(self.highest[place], self.place_of[node])
                elif self.roles[node] != BLOCKED:
                    size += 1
                    self._discover(base, node, size, place)
                    place = size
                continue
            parent = self.parents[place]
            self.highest[parent] = min(self.highest[parent], self.highest[place])
            self.masses_below[parent] += self.masses_below[place]
            self.values_below[parent] += self.values_below[place]
            if parent and self.highest[place] >= parent:
                mass, value = self.masses_below[place], self.values_below[place]
                self.masses_cut[parent] += mass
                self.values_cut[parent] += value
                self.savings[self.node_at[parent]] -= exposure(mass, value, self.cases)
            place = parent
        return size

    def _discover(self, base: i64, node: i32, place: i32, parent: i32) -> None:
        """Enter a node in the depth-first search at this place, below its parent's place."""
        self.place_of[node], self.node_at[place] = place, node
        self.parents[place], self.highest[place] = parent, place
        self.next_links[place] = self.offsets[base + node]
        self.masses_below[place] = self.masses_cut[place] = self.masses[node]
        self.values_below[place] = self.values_cut[place] = self.values[node]

    def _settle(self, base: i64, size: i64) -> None:
        """Record the cluster that was just searched, and complete its members' savings."""
        leader: i32 = base + self.node_at[1]
        mass, value = self.masses_below[1], self.values_below[1]
        whole = exposure(mass, value, self.cases)
        self.cluster_masses[leader], self.cluster_values[leader] = mass, value
        self.total += whole
        for place in range(1, size + 1):
            rest = exposure(mass - self.masses_cut[place], value - self.values_cut[place], self.cases)
            self.leaders[base + self.node_at[place]] = leader
            self.savings[self.node_at[place]] += whole - rest
