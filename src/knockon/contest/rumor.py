"""Rumor: the minute at which each person believes, given that half of their acquaintances must first."""

import os

from knockon._kernels import buffers
from knockon._kernels.contest import acquaintances
from knockon._kernels.diffusion import cascade
from knockon._language import tr
from knockon._parallel.aside import Aside
from knockon._support.messages import counted
from knockon.contest.numbers import ContestNumbers, formatted
from knockon.errors import InputError

_MANY_NUMBERS = 1 << 16  # checking fewer takes less time than starting a thread


class AcquaintanceLists:
    """Each person's acquaintances. The list of p, with its closing 0, is numbers.values[offsets[p]:offsets[p + 1]].

    People count from 1. Each has a whole list of ids that are in range; the other rules are left to `check`.
    """

    def __init__(self, numbers: ContestNumbers) -> None:
        self._numbers = numbers
        self.people = numbers.one(0, tr("the number of people"), 1)
        if self.people >= len(numbers):
            announced = counted(self.people, "person", "people")
            found = counted(len(numbers) - 1, "number")
            missing = tr("line {} announces {}, but only {} came after it", numbers.line(0), announced, found)
            raise numbers.cut_short(missing)
        self.offsets = buffers.int64s(self.people + 2)
        whole_lists, self.end = acquaintances.find_lists(numbers.values, self.offsets)
        if whole_lists < self.people:
            self.check()  # raises at the first fault, which may come before the one that ended the lists

    def check(self) -> None:
        """Refuse anyone who lists themself, someone twice, or someone who does not list them back."""
        key = int.from_bytes(os.urandom(8))
        good_lists, position, mutual = acquaintances.check_lists(self._numbers.values[: self.end], self.people, key)
        if good_lists < self.people:
            person = good_lists + 1
            raise self._with_hint(self._bad_entry(person, position), person, position)
        if not mutual:
            raise self._with_hint(self._one_sided(), self.people, self.end - 1)

    def minutes(self, spreaders: memoryview) -> memoryview:
        """Return the minute at which each person starts to believe, or -1 for never.

        The 0 that closes each list acts as an edge to node 0, which never believes.
        """
        nodes = self.people + 1
        missing = buffers.int32s(nodes)
        acquaintances.count_needed(self.offsets, missing)
        minutes = buffers.int32s(nodes)
        queue = buffers.int32s(nodes + 1)
        queue[: len(spreaders)] = spreaders
        no_weights = buffers.int64s(0)
        cascade.spread(self.offsets, self._numbers.values, no_weights, missing, queue, len(spreaders), minutes)
        return minutes[1:]

    def _bad_entry(self, person: int, position: int) -> InputError:
        """Make the error for the faulty number at `position`, in the list of `person`."""
        numbers = self._numbers
        if position == len(numbers):
            return numbers.cut_short(tr("the list of person {} (of {}) has no closing 0", person, self.people))
        other = numbers.values[position]
        if not 1 <= other <= self.people:
            return numbers.out_of_range(position, tr("acquaintance"), self.people)
        if other == person:
            return numbers.error(position, tr("self acquaintance: person {} lists themself", person))
        return numbers.error(position, tr("repeated acquaintance: person {} lists {} twice", person, other))

    def _one_sided(self) -> InputError:
        """Make the error for the first person who lists someone who does not list them back."""
        numbers = self._numbers
        person, position = acquaintances.find_one_sided(self.offsets, numbers.values)
        other = numbers.values[position]
        cause = tr("one-sided acquaintance: person {0} lists {1}, but person {1} (line {2}) does not list {0}")
        return numbers.error(position, cause.format(person, other, numbers.line(self.offsets[other])))

    def _with_hint(self, error: InputError, person: int, position: int) -> InputError:
        """Add a hint to the error if a list seems to lack its closing 0, which shifts all later lists.

        The fault was found at `position`, in the list of `person`. Where each list has a line of its own, the first
        list that starts below its line follows the one that ran on.
        """
        from bisect import bisect_left

        line = self._numbers.line

        def has_drifted(lister: int) -> bool:
            """Tell whether the list after that of `lister`, or the fault within it, is on too late a line."""
            if lister == person:
                return line(position) > line(1) + person - 1
            return line(self.offsets[lister + 1]) > line(1) + lister

        culprit = bisect_left(range(person + 1), True, lo=1, key=has_drifted)
        if culprit <= person:
            start = self.offsets[culprit]
            last = position if culprit == person else self.offsets[culprit + 1] - 1
            if line(start) < line(last):
                error.cause += tr(" (line {} does not end with 0, so its list runs on)", line(start))
        return error


def read_rumor(numbers: ContestNumbers) -> tuple[AcquaintanceLists, memoryview]:
    """Read a rumor input and check every rule. Return who knows whom, and the people who believe at the start."""
    lists = AcquaintanceLists(numbers)
    lists.check()
    return lists, _read_spreaders(numbers, lists)


def _read_spreaders(numbers: ContestNumbers, lists: AcquaintanceLists) -> memoryview:
    """Read and check the people who believe at the start, who follow the lists and end the input."""
    count = numbers.one(lists.end, tr("the number of spreaders"), 0, lists.people)
    first = lists.end + 1
    spreaders = numbers.ids(first, count, "spreader", lists.people)
    repeat = acquaintances.first_repeat(spreaders, lists.people)
    if repeat >= 0:
        raise numbers.error(first + repeat, tr("spreader {} is repeated; list each one once", spreaders[repeat]))
    numbers.expect_end(first + count, tr("the spreaders"))
    return spreaders


def answer(numbers: ContestNumbers) -> memoryview:
    """Solve a rumor input, and return its output: the minute at which each person believes, on one line."""
    lists = AcquaintanceLists(numbers)
    # The cascade is safe on lists that break a rule, so the two can run at once.
    with Aside(lists.check, is_long=len(numbers) >= _MANY_NUMBERS):
        minutes = lists.minutes(_read_spreaders(numbers, lists))
        out = formatted(minutes, b" ")
    out[-1] = ord("\n")
    return out
