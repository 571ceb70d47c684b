"""Slowdown: how many earlier cows each cow passes on her way from pasture 1 to her own."""

from knockon._kernels import buffers
from knockon._kernels.trees import forest
from knockon._language import tr
from knockon._support.messages import counted
from knockon.contest.numbers import ContestNumbers, formatted
from knockon.errors import InputError


class Slowdown:
    """A validated input: a tree of pastures, and the pasture that each cow walks to.

    Pastures keep their numbers from 1, so node 0 is a second root that nothing joins.
    """

    def __init__(self, numbers: ContestNumbers) -> None:
        cows = numbers.one(0, tr("the number of pastures"), 1)
        end_count = 2 * (cows - 1)
        destinations_start = 1 + end_count
        input_end = destinations_start + cows
        if len(numbers) < input_end:
            raise _too_short(numbers, cows, input_end - 1)
        ends = numbers.ids(1, end_count, "pasture", cows)
        self.parents = buffers.int32s(cows + 1)
        self._order = buffers.int32s(cows + 2)  # the kernel needs a spare entry
        if not forest.root_edges(ends, _roots(), self.parents, self._order):
            raise _no_tree(numbers, ends, cows)
        self.destinations = numbers.ids(destinations_start, cows, "pasture", cows)
        numbers.expect_end(input_end, tr("the last destination"))

    def passed(self) -> memoryview:
        """Return, for each cow, how many earlier cows stand on her path from pasture 1."""
        starts = buffers.int32s(len(self.parents))
        sizes = buffers.int32s(len(self.parents))
        forest.lay_out(self.parents, self._order, starts, sizes)
        no_weights = buffers.int64s(0)
        passed = buffers.int64s(len(self.destinations))
        forest.count_passed(starts, sizes, self.destinations, no_weights, passed)
        return passed


def _roots() -> memoryview:
    """Return the roots of the forest: the unused node 0, and pasture 1."""
    roots = buffers.int32s(2)
    roots[1] = 1
    return roots


def _too_short(numbers: ContestNumbers, cows: int, needed: int) -> InputError:
    """Make the error for an input with fewer numbers than its count of pastures needs."""
    missing = tr("line {} announces {}, which needs {} and {} ({}), but only {:,} came after it")
    needs = counted(cows - 1, "edge"), counted(cows, "destination"), counted(needed, "number")
    return numbers.cut_short(missing.format(numbers.line(0), counted(cows, "pasture"), *needs, len(numbers) - 1))


def _no_tree(numbers: ContestNumbers, ends: memoryview, cows: int) -> InputError:
    """Make the error for edges that are no tree. It points to the first edge that closes a cycle."""
    # With one edge fewer than pastures, whatever is no tree has a cycle.
    edge = forest.find_closing_edge(ends, buffers.int32s(cows + 1))
    first, second = ends[2 * edge], ends[2 * edge + 1]
    fault = tr("joins a pasture to itself") if first == second else tr("closes a cycle, as earlier edges join its ends")
    return numbers.error(1 + 2 * edge, tr("the edges are not a tree: {} {} {}", first, second, fault))


def answer(numbers: ContestNumbers) -> memoryview:
    return formatted(Slowdown(numbers).passed(), b"\n")
