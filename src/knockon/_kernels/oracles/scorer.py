"""The base of the kernels that keep the score of a choice up to date."""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstU8s, I32s, I64s, i32, i64, u8
from cython.cimports.knockon._kernels.metered import Metered
from cython.cimports.knockon._kernels.oracles._roles import BLOCKED, FREE, SEED

from knockon._kernels import buffers


class Scorer(Metered):
    """Keeps the score of a choice. Chosen nodes are seeds or, if it starts with a list of the `blocked`, blockers.

    A subclass supplies `assign`, which keeps `score` true; a higher one is always better. `work` counts the edges and
    nodes that were visited. A method that takes `work` and `stop` ends once it has done that much, or stop[0] is set.
    """

    def __init__(self, nodes: int, blocked: ConstI32s | None) -> None:
        super().__init__()
        self.roles = buffers.raw(nodes)
        self.chosen_role = SEED if blocked is None else BLOCKED
        if blocked is not None:
            for at in range(len(blocked)):
                self.roles[blocked[at]] = BLOCKED
        self.score = 0
        self.groups: ConstI32s = buffers.int32s(0)
        self.group_scores = buffers.int64s(0)

    def assign(self, node: i32, role: u8) -> None:
        """Give a free node a role, or set one free."""
        with cython.gil:
            raise NotImplementedError

    def credit(self, node: i32, worth: i64) -> None:
        """Add a node's worth to the score, and to that of its group if groups are tracked."""
        self.score += worth
        if len(self.groups):
            self.group_scores[self.groups[node]] += worth

    def track_groups(self, groups: ConstI32s, count: int) -> None:
        """From now on, keep a score for each of `count` groups. Only a subclass that uses `credit` can."""
        self.groups = groups
        self.group_scores = buffers.int64s(count)

    def fill_group_scores(self, nodes: ConstI32s, out: I64s, stop: ConstU8s) -> None:
        """Fill `out` with each group's score as it is, and then as it would be with each of these free nodes chosen."""
        count: i64 = len(self.group_scores)
        with cython.nogil:
            for group in range(count):
                out[group] = self.group_scores[group]
            for at in range(len(nodes)):
                is_tried: cython.bint = not stop[0] and self.would_matter(nodes[at])
                if is_tried:
                    self.flip(nodes[at])
                for group in range(count):
                    out[(at + 1) * count + group] = self.group_scores[group]
                if is_tried:
                    self.flip(nodes[at])

    def would_matter(self, node: i32) -> cython.bint:
        """Tell whether a node is free, and choosing it might change the score."""
        return self.roles[node] == FREE

    def change(self, node: i32) -> i64:
        """Return what the score would gain by choosing a free node, or by releasing a chosen one."""
        before: i64 = self.score
        if self.roles[node] == FREE and not self.would_matter(node):
            return 0
        self.flip(node)
        gain = self.score - before
        self.flip(node)
        return gain

    def choose(self, node: i32) -> None:
        self.assign(node, self.chosen_role)

    def release(self, node: i32) -> None:
        self.assign(node, FREE)

    def flip(self, node: i32) -> None:
        """Choose a node if it is free, and release it if it is chosen."""
        self.assign(node, self.chosen_role if self.roles[node] == FREE else FREE)

    def toggle(self, node: i32) -> None:
        """Choose a free node or release a chosen one. This is `flip` for callers in Python."""
        with cython.nogil:
            self.flip(node)

    def change_of(self, node: i32) -> int:
        """Return what toggling a node would add to the score. This is `change` for callers in Python."""
        with cython.nogil:
            gain: i64 = self.change(node)
        return gain

    def choose_all(self, nodes: ConstI32s) -> None:
        with cython.nogil:
            for at in range(len(nodes)):
                self.choose(nodes[at])

    def toggle_in_turn(self, nodes: ConstI32s, scores: I64s) -> None:
        """Fill scores[k] with the score once the first k of the nodes are toggled."""
        with cython.nogil:
            scores[0] = self.score
            for at in range(len(nodes)):
                self.flip(nodes[at])
                scores[at + 1] = self.score

    def changes(self, nodes: ConstI32s, out: I64s, work: i64, stop: ConstU8s) -> int:
        """Fill `out` with the `change` of each node, and return how far it got."""
        at: i64 = 0
        with cython.nogil:
            while at < len(nodes) and (at == 0 or (self.work < work and not stop[0])):
                out[at] = self.change(nodes[at])
                self.work += 1
                at += 1
        return at

    def fill(self, order: I32s, goal: i64) -> int:
        """Choose each node in turn that would matter, until the score is `goal`.

        They move to the front of `order`. Returns their number.
        """
        count: i64 = 0
        with cython.nogil:
            for at in range(len(order)):
                if self.score < goal and self.would_matter(order[at]):
                    self.choose(order[at])
                    order[count] = order[at]
                    count += 1
        return count

    def prune(self, chosen: I32s, at: i64, goal: i64, work: i64, stop: ConstU8s) -> int:
        """Release each node from chosen[at] on without which the score is still `goal`, and put -1 in its place.

        Returns how far it got.
        """
        with cython.nogil:
            while at < len(chosen) and self.work < work and not stop[0]:
                self.release(chosen[at])
                if self.score < goal:
                    self.choose(chosen[at])
                else:
                    chosen[at] = -1
                at += 1
        return at
