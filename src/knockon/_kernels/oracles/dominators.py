"""Scoring every blocker at once, on sampled graphs of live edges.

In one such world, blocking a node saves just those whom it dominates: every path from the seeds to them passes
through it (Xie, Zhang, Wang, Lin and Zhang, "Minimizing the influence of misinformation via vertex blocking",
ICDE 2023). A world holds a cell for each node that believes in it while nobody is blocked, the seeds first.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, i32, i64, u8
from cython.cimports.knockon._kernels._random import draw
from cython.cimports.knockon._kernels.diffusion.runs import LiveEdgeRuns
from cython.cimports.knockon._kernels.oracles._roles import BLOCKED, FREE, NODE_WORK
from cython.cimports.knockon._kernels.oracles.scorer import Scorer

from knockon._kernels import buffers
from knockon._kernels.protocols import StoredWorlds

_SOURCE = cython.declare(i32, 0)  # the place of a made-up node that leads to every seed
_CELL_WORK = cython.declare(i64, 12)  # for a cell or an edge: each is visited several times


def draw_worlds(runs: LiveEdgeRuns, size: i64, world_starts: I64s, nodes: I32s, offsets: I64s, targets: I32s) -> int:
    """Draw worlds until they have `size` cells and edges or fill `world_starts`; return how many.

    The other arrays have room for that and for one largest world. Cell c stands for nodes[c], and its live edges
    lead to targets[offsets[c]:offsets[c + 1]], which are numbered within the world.
    """
    cell_of: I32s = buffers.int32s(len(runs.is_open))  # plus one; 0 for a node that does not believe
    worlds: i64 = 0
    cells: i64 = 0
    edges: i64 = 0
    with cython.nogil:
        world_starts[0] = offsets[0] = 0
        while worlds + 1 < len(world_starts) and cells + edges < size:
            key = draw(runs.key, worlds)
            believers = runs.run_with(targets, 0, 0, False, worlds)
            for at in range(believers):
                cell_of[runs.believers[at]] = at + 1
            for at in range(believers):
                nodes[cells] = runs.believers[at]
                for edge in range(offsets[cells], runs.append_live(nodes[cells], key, targets, edges)):
                    targets[edges] = cell_of[targets[edge]] - 1
                    edges += targets[edges] >= runs.seeds + runs.random_seeds
                cells += 1
                offsets[cells] = edges
            for at in range(believers):
                cell_of[runs.believers[at]] = 0
            worlds += 1
            world_starts[worlds] = cells
    return worlds


class Dominators(Scorer):
    """Its score is minus the total value of the believers in all worlds, and is exact.

    Under a deadline, the `change` of a free node leaves out those whom blocking it would only delay too long.
    A random seed that is blocked is not drawn again, which with one such seed only scales the score.
    """

    def __init__(self, worlds: StoredWorlds, values: ConstI64s, seeds: i64, deadline: i64, blocked: ConstI32s) -> None:
        super().__init__(len(values), blocked)
        self.world_starts = worlds.world_starts
        self.nodes = worlds.nodes
        self.offsets = worlds.offsets
        self.targets = worlds.targets
        self.node_starts = worlds.node_starts
        self.worlds_of_node = worlds.worlds_of_node
        self.values = values
        self.seeds = seeds
        self.deadline = deadline
        self.savings = buffers.int64s(len(values))
        self.believes = buffers.raw(len(self.nodes))
        self.saved = buffers.int64s(len(self.nodes))
        self.place_of = buffers.int32s(len(values))
        self.cell_at = buffers.int32s(len(values) + 1)
        self.dominator = buffers.int32s(len(values) + 1)
        with cython.nogil:
            for world in range(len(self.world_starts) - 1):
                self._add_world(self.world_starts[world], self.world_starts[world + 1])

    def change(self, node: i32) -> i64:
        return self.savings[node] if self.roles[node] == FREE else Scorer.change(self, node)

    def assign(self, node: i32, role: u8) -> None:
        self.roles[node] = role
        self.work += NODE_WORK
        for at in range(self.node_starts[node], self.node_starts[node + 1]):
            world = self.worlds_of_node[at]
            self._drop_world(self.world_starts[world], self.world_starts[world + 1])
            self._add_world(self.world_starts[world], self.world_starts[world + 1])

    def _drop_world(self, start: i64, end: i64) -> None:
        for cell in range(start, end):
            self.savings[self.nodes[cell]] -= self.saved[cell]
            self.score += self.values[self.nodes[cell]] * self.believes[cell]
            self.believes[cell] = False
            self.saved[cell] = 0

    def _add_world(self, start: i64, end: i64) -> None:
        places: i64 = self._search(start)
        while self._lift_dominators(start):
            pass
        for place in range(places - 1, 0, -1):
            cell = start + self.cell_at[place]
            self.saved[cell] += self.values[self.nodes[cell]]
            if self.dominator[place] != _SOURCE:
                self.saved[start + self.cell_at[self.dominator[place]]] += self.saved[cell]
            self.savings[self.nodes[cell]] += self.saved[cell]
            self.score -= self.values[self.nodes[cell]]
            self.place_of[self.cell_at[place]] = 0
            self.believes[cell] = True
        self.work += _CELL_WORK * (end - start + self.offsets[end] - self.offsets[start])

    def _search(self, start: i64) -> i64:
        """Give the believers their places, with their parents as a first guess at dominators; return the next place."""
        head: i64 = 1
        tail: i64 = 1
        current: i64 = 0
        for cell in range(self.seeds):
            if self.roles[self.nodes[start + cell]] != BLOCKED:
                self.cell_at[tail] = cell
                self.place_of[cell] = tail
                self.dominator[tail] = _SOURCE
                tail += 1
        while head < tail and current < self.deadline:
            current += 1
            for place in range(head, tail):
                head += 1
                speaker = start + self.cell_at[place]
                for edge in range(self.offsets[speaker], self.offsets[speaker + 1]):
                    cell = self.targets[edge]
                    if self.place_of[cell] == 0 and self.roles[self.nodes[start + cell]] != BLOCKED:
                        self.place_of[cell] = tail
                        self.cell_at[tail] = cell
                        self.dominator[tail] = place
                        tail += 1
        self.speakers = head
        return tail

    def _lift_dominators(self, start: i64) -> cython.bint:
        """Lift each guess to an ancestor of every source of the node's edges, and return whether any moved.

        This is the iterative method of Cooper, Harvey and Kennedy, "A simple, fast dominance algorithm", 2001.
        """
        moved: cython.bint = False
        for place in range(1, self.speakers):
            cell = start + self.cell_at[place]
            for edge in range(self.offsets[cell], self.offsets[cell + 1]):
                target = self.place_of[self.targets[edge]]
                ancestor = place
                while target and self.dominator[target] != ancestor and self.dominator[target] != _SOURCE:
                    if ancestor > self.dominator[target]:
                        ancestor = self.dominator[ancestor]
                    else:
                        self.dominator[target] = self.dominator[self.dominator[target]]
                        moved = True
        return moved
