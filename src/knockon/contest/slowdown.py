"""Slowdown: how many earlier cows each cow passes on her way from pasture 1 to her own."""

from knockon._kernels import buffers, forest
from knockon._wording import counted
from knockon.contest.numbers import Numbers, formatted
from knockon.errors import InputError


class Slowdown:
    """A validated input. Pastures keep their numbers; node 0 is a second root that nothing joins."""

    def __init__(self, numbers: Numbers) -> None:
        cows = numbers.one(0, "the number of pastures", 1)
        if len(numbers) < 3 * cows - 1:
            raise numbers.cut_short(
                f"line {numbers.line(0)} announces {counted(cows, 'pasture')}, which needs "
                f"{counted(cows - 1, 'edge')} and {counted(cows, 'destination')} "
                f"({counted(3 * cows - 2, 'number')}), but only {len(numbers) - 1:,} came after it"
            )
        ends = numbers.ids(1, 2 * cows - 2, "pasture", cows)
        self.parents, self._order = buffers.int32s(cows + 1), buffers.int32s(cows + 2)
        roots = buffers.int32s(2)
        roots[1] = 1
        if not forest.root_edges(ends, roots, buffers.uint64s(cows + 1), self.parents, self._order):
            raise _no_tree(numbers, ends, cows)
        self.destinations = numbers.ids(2 * cows - 1, cows, "pasture", cows)
        numbers.expect_end(3 * cows - 1, "the last destination")

    def passed(self) -> memoryview:
        """The number of cows that each one passes."""
        nodes = len(self.parents)
        starts, sizes = buffers.int32s(nodes), buffers.int32s(nodes)
        forest.lay_out(self.parents, self._order, starts, sizes)
        passed, no_weights = buffers.int64s(len(self.destinations)), buffers.int64s(0)
        forest.count_passed(starts, sizes, self.destinations, no_weights, buffers.int64s(nodes + 1), passed)
        return passed


def _no_tree(numbers: Numbers, ends: memoryview, cows: int) -> InputError:
    # With one edge fewer than pastures, whatever is no tree has a cycle.
    edge = forest.find_closing_edge(ends, buffers.int32s(cows + 1))
    first, second = ends[2 * edge], ends[2 * edge + 1]
    fault = "joins a pasture to itself" if first == second else "closes a cycle, as earlier edges join its ends"
    return numbers.error(1 + 2 * edge, f"the edges are not a tree: {first} {second} {fault}")


def answer(numbers: Numbers) -> memoryview:
    return formatted(Slowdown(numbers).passed(), b"\n")
