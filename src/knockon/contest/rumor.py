"""Rumor: the minute at which each person believes, given that half of their acquaintances must first."""

import os

from knockon._kernels import acquaintances, buffers, cascade
from knockon._wording import counted
from knockon.contest.numbers import Numbers, formatted
from knockon.errors import InputError


class Rumor:
    """A validated input. People are zero-based, and person p knows targets[offsets[p]:offsets[p + 1]]."""

    def __init__(self, numbers: Numbers) -> None:
        self.people = numbers.one(0, "the number of people", 1)
        if self.people >= len(numbers):
            raise numbers.cut_short(
                f"line {numbers.line(0)} announces {counted(self.people, 'person', 'people')}, "
                f"but only {counted(len(numbers) - 1, 'number')} came after it"
            )
        self.offsets = buffers.int64s(self.people + 1)
        self._needed = buffers.int32s(self.people)
        scratch = buffers.int32s(self.people)
        lists_end = self._read_lists(numbers, scratch)
        self.spreaders = self._read_spreaders(numbers, lists_end, scratch)

    def _read_lists(self, numbers: Numbers, scratch: memoryview) -> int:
        """Fill the offsets and targets, and return the position after the last list."""
        key = int.from_bytes(os.urandom(8))
        lists, used, mutual = acquaintances.split_lists(numbers.values[1:], self.offsets, self._needed, scratch, key)
        end = 1 + used
        if lists < self.people:
            raise self._with_hint(_list_error(numbers, end, lists + 1, self.people), numbers, lists, end)
        self.targets = numbers.values[1 : 1 + self.offsets[self.people]]
        if not mutual:
            raise self._with_hint(self._one_sided(numbers), numbers, self.people - 1, end - 1)
        return end

    def _read_spreaders(self, numbers: Numbers, position: int, scratch: memoryview) -> memoryview:
        count = numbers.one(position, "the number of spreaders", 0, self.people)
        first = position + 1
        listed = numbers.ids(first, count, "spreader", self.people)
        spreaders = buffers.int32s(count)
        repeat = acquaintances.copy_spreaders(listed, scratch, spreaders)
        if repeat >= 0:
            raise numbers.error(first + repeat, f"spreader {listed[repeat]} is repeated; list each one once")
        numbers.expect_end(first + count, "the spreaders")
        return spreaders

    def minutes(self) -> memoryview:
        """When each person starts to believe, or -1."""
        missing = buffers.int32s(self.people)
        missing[:] = self._needed
        minutes = buffers.int32s(self.people)
        queue = buffers.int32s(self.people + 1)
        queue[: len(self.spreaders)] = self.spreaders
        no_weights = buffers.int64s(0)
        cascade.spread(self.offsets, self.targets, no_weights, missing, queue, len(self.spreaders), minutes)
        return minutes

    def _one_sided(self, numbers: Numbers) -> InputError:
        person, edge = acquaintances.find_one_sided(self.offsets, self.targets)
        other = self.targets[edge]
        return numbers.error(
            1 + person + edge,
            f"one-sided acquaintance: person {person + 1} lists {other + 1}, but person {other + 1} "
            f"(line {numbers.line(self._list_start(other))}) does not list {person + 1}",
        )

    def _list_start(self, person: int) -> int:
        return 1 + person + self.offsets[person]

    def _with_hint(self, error: InputError, numbers: Numbers, person: int, position: int) -> InputError:
        """Point to a forgotten 0, which shifts every later list and shows as some other fault.

        The fault was found at `position`, in the list of `person`. Where each list has a line of its own, the first
        list that starts below its line follows the one that ran on.
        """
        from bisect import bisect_left

        first = numbers.line(1)

        def has_drifted(index: int) -> bool:
            start = self._list_start(index) if index <= person else position
            return numbers.line(start) > first + min(index, person)

        after = bisect_left(range(person + 2), True, key=has_drifted)
        if after <= person + 1:
            start = self._list_start(after - 1)
            last = self._list_start(after) - 1 if after <= person else position
            if numbers.line(start) < numbers.line(last):
                error.cause += f" (line {numbers.line(start)} does not end with 0, so its list runs on)"
        return error


def _list_error(numbers: Numbers, position: int, person: int, people: int) -> InputError:
    if position == len(numbers):
        return numbers.cut_short(f"the list of person {person} (of {people}) has no closing 0")
    other = numbers.values[position]
    if not 1 <= other <= people:
        return numbers.out_of_range(position, "acquaintance", people)
    if other == person:
        return numbers.error(position, f"self acquaintance: person {person} lists themself")
    return numbers.error(position, f"repeated acquaintance: person {person} lists {other} twice")


def answer(numbers: Numbers) -> memoryview:
    out = formatted(Rumor(numbers).minutes(), b" ")
    out[-1] = ord("\n")
    return out
