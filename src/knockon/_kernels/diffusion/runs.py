"""The base of every model's kernel: it starts each run and tallies it."""

import cython
from cython.cimports.knockon._kernels._bits import WORD_BITS
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, U8s, U64s, i32, i64, u64
from cython.cimports.knockon._kernels._random import below, draw

from knockon._kernels import buffers
from knockon._kernels.protocols import Setting, Tally

NO_DEADLINE = 2**31 - 1
LANES = WORD_BITS  # runs for which one word has a bit


class Runs:
    """Numbered runs of one model, on one thread. A run's result depends only on the key and on its number.

    A cascade finds the seeds in `believers[:seeds]`, and appends those whom they reach by the `deadline`. `rounds` is
    aligned with `believers`, and both have a spare entry at the end. A node that is not open is a seed or is blocked,
    and must not be appended. A key must settle every node's and edge's luck whoever the seeds are, so that choices can
    be compared on common random numbers.

    A model that goes round by round supplies `spread_round` and `reset`. Any other supplies a whole `cascade`.
    """

    def __init__(self, nodes: int, setting: Setting, deadline: int | None) -> None:
        self.believers = buffers.int32s(nodes + 1)
        self.rounds = buffers.int32s(nodes + 1)
        self.is_open: U8s = bytearray(b"\1") * nodes
        self.deadline = NO_DEADLINE if deadline is None else min(deadline, NO_DEADLINE)
        self.key = setting.key
        self.seeds = 0
        for node in setting.seeds.tolist():
            self.add_seed(node)
        self.fixed_seeds = self.seeds
        for node in setting.blocked.tolist():
            self.is_open[node] = False
        self.random_seeds = setting.random_seeds

    def cascade(self, key: u64) -> i64:
        """Run one cascade with the random numbers of this key, and return how many believe."""
        head: i64 = 0
        tail: i64 = self.seeds
        current: i32 = 0
        while head < tail and current < self.deadline:
            current += 1
            round_end = tail
            tail = self.spread_round(head, round_end, key)
            for at in range(round_end, tail):
                self.rounds[at] = current
            head = round_end
        self.reset(head, tail)
        return tail

    def spread_round(self, head: i64, tail: i64, key: u64) -> i64:
        """Append those whom believers[head:tail] convince, and return the new number of believers."""
        with cython.gil:
            raise NotImplementedError

    def reset(self, speakers: i64, size: i64) -> None:
        """Undo a cascade with `size` believers. Only the first `speakers` of them spread it before the deadline."""
        with cython.gil:
            raise NotImplementedError

    def run(self, first: i64, last: i64, tally: Tally) -> None:
        """Add the runs first..last - 1 to the tally. Each costs what its cascade does."""
        reached: I64s = tally.reached
        round_sums: I64s = tally.round_sums
        sizes: I64s = tally.sizes
        new_sums: I64s = tally.new_sums
        stop_sums: I64s = tally.stop_sums
        curves: I32s = tally.traces.curves
        traced: i64 = tally.traces.runs
        outcomes: U64s = tally.outcomes
        traced_periods: i64 = 0
        no_choice: I32s = buffers.int32s(0)
        with cython.nogil:
            for number in range(first, last):
                size = self.run_with(no_choice, 0, 0, False, number)
                sizes[size] += 1
                self._count_nodes(size, number, reached, outcomes)
                room: i64 = len(curves) if number < traced else 0
                for at in range(size):
                    place: i64 = self.rounds[at] * traced
                    if place < room:
                        curves[place + number] += 1
                        traced_periods = max(traced_periods, self.rounds[at] + 1)
                    else:
                        new_sums[self.rounds[at]] += 1
                self.add_rounds(size, draw(self.key, number), round_sums, stop_sums)
            for period in range(traced_periods):  # so that no believer had to be counted twice
                for number in range(first, min(last, traced)):
                    new_sums[period] += curves[period * traced + number]

    def _count_nodes(self, size: i64, number: i64, reached: I64s, outcomes: U64s) -> None:
        """Count a run's believers in `reached`, and set its bit for each in the `outcomes` if they have room for it."""
        row: i64 = number // WORD_BITS * len(self.is_open)
        bit: u64 = 1
        bit <<= number % WORD_BITS
        is_kept: cython.bint = row < len(outcomes)
        for at in range(size):
            node = self.believers[at]
            reached[node] += 1
            if is_kept:
                outcomes[row + node] |= bit

    def add_rounds(self, size: i64, key: u64, round_sums: I64s, stop_sums: I64s) -> None:
        """Add each believer's round to its sum. A model in which believers stop spreading also counts those stops."""
        for at in range(size):
            round_sums[self.believers[at]] += self.rounds[at]

    def period(self, since: i64) -> i64:
        """Return the period in which a tally counts this round."""
        return since

    def find_span(self, node: i32, since: i64, key: u64, span: I64s) -> cython.bint:
        """Put in `span` the round before a believer's first tries and that of its last. Tell whether it starts."""
        span[0], span[1] = since, since + 1
        return True

    def score(
        self,
        choices: ConstI32s,
        width: i64,
        blocking: cython.bint,
        values: ConstI64s,
        groups: ConstI32s,
        first: i64,
        out: I64s,
        runs: i64,
    ) -> None:
        """Add the value of each believer to out[its group * runs + run], for that many runs from number `first`.

        `groups` is empty if all are in group 0. No believer's group is negative.
        `choices` holds a row of `width` further seeds, or blockers, for each run; or one row for all. A row's nodes
        are distinct and open, and -1 stands for nobody.
        """
        stride: i64 = width if len(choices) > width else 0
        with cython.nogil:
            for run in range(runs):
                for at in range(self.run_with(choices, run * stride, run * stride + width, blocking, first + run)):
                    node = self.believers[at]
                    out[(groups[node] if len(groups) else 0) * runs + run] += values[node]

    def run_with(self, chosen: ConstI32s, start: i64, end: i64, blocking: cython.bint, number: i64) -> i64:
        """One run with chosen[start:end] as further seeds or as blockers. Returns how many `believers` it left."""
        size = self.cascade(self.open_run(chosen, start, end, blocking, number))
        self.close_run(chosen, start, end)
        return size

    def open_run(self, chosen: ConstI32s, start: i64, end: i64, blocking: cython.bint, number: i64) -> u64:
        """Seed or block the chosen nodes, draw the run's random seeds, and return its key.

        A seed is drawn from all nodes, and drawn again if it is not open. So a run starts from the same nodes whoever
        else is blocked, and two sets of blockers are compared on the same outbreaks.
        """
        for at in range(start, end):
            if chosen[at] >= 0 and blocking:
                self.is_open[chosen[at]] = False
            elif chosen[at] >= 0:
                self.add_seed(chosen[at])
        key: u64 = draw(self.key, number)
        all_seeds: i64 = self.seeds + self.random_seeds
        draws: u64 = 0
        while self.seeds < all_seeds:
            node: i32 = below(draw(~key, draws), len(self.is_open))
            draws += 1
            if self.is_open[node]:
                self.add_seed(node)
        return key

    def close_run(self, chosen: ConstI32s, start: i64, end: i64) -> None:
        """Undo `open_run`, so that only the fixed seeds are seeds."""
        while self.seeds > self.fixed_seeds:
            self.seeds -= 1
            self.is_open[self.believers[self.seeds]] = True
        for at in range(start, end):
            if chosen[at] >= 0:
                self.is_open[chosen[at]] = True

    def add_seed(self, node: i32) -> None:
        self.is_open[node] = False
        self.believers[self.seeds] = node
        self.rounds[self.seeds] = 0
        self.seeds += 1


class LiveEdgeRuns(Runs):
    """A model in which chance makes some edges live, and the believers are those whom live edges lead to."""

    def append_live(self, node: i32, key: u64, out: I32s, tail: i64) -> i64:
        """Append the targets of a node's live edges to out[:tail], and return the new length.

        `out` has room for all of the node's neighbours, and one more.
        """
        with cython.gil:
            raise NotImplementedError

    def list_news(self, node: i32, since: i64, key: u64, hearers: I32s, dues: I64s) -> i64:
        """List whom a node tells if it believes from the round `since`, and in which round; return their number."""
        count: i64 = self.append_live(node, key, hearers, 0) if since < self.deadline else 0
        for at in range(count):
            dues[at] = since + 1
        return count

    def list_world(self, number: i64, offsets: I64s, targets: I32s) -> None:
        """List the live edges of every open node in this run, as in a CSR."""
        with cython.nogil:
            for node in range(len(self.is_open)):
                offsets[node + 1] = offsets[node]
                if self.is_open[node]:
                    offsets[node + 1] = self.append_live(node, draw(self.key, number), targets, offsets[node])

    def list_outside_news(self, key: u64, hearers: I32s, dues: I64s) -> i64:
        """List who would come to believe without any teller, and in which round; return their number."""
        return 0
