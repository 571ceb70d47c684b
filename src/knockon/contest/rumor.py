"""Rumor: the minute at which each person believes, given that half of their acquaintances must first."""

import os

from knockon._kernels import acquaintances, buffers, cascade
from knockon._wording import counted
from knockon.contest.numbers import Numbers, formatted
from knockon.errors import InputError


class Rumor:
    """A validated input. People are zero-based, and person p knows targets[offsets[p]:offsets[p + 1]]."""

    def __init__(self, numbers: Numbers) -> None:
        self.people = people = numbers.one(0, "the number of people", 1)
        if people >= len(numbers):
            raise numbers.cut_short(
                f"line {numbers.line(0)} announces {counted(people, 'person', 'people')}, "
                f"but only {counted(len(numbers) - 1, 'number')} came after it"
            )
        self.offsets = buffers.int64s(people + 1)
        self._needed = buffers.int32s(people)
        scratch = buffers.int32s(people)
        key = int.from_bytes(os.urandom(8))
        lists, used, mutual = acquaintances.split_lists(numbers.values[1:], self.offsets, self._needed, scratch, key)
        if lists < people:
            raise self._with_hint(_list_error(numbers, 1 + used, lists + 1, people), numbers, lists, 1 + used)
        self.targets = numbers.values[1 : 1 + self.offsets[people]]
        if not mutual:
            raise self._with_hint(self._one_sided(numbers), numbers, people - 1, used)

        count = numbers.one(1 + used, "the number of spreaders", 0, people)
        listed = numbers.ids(2 + used, count, "spreader", people)
        self._queue = buffers.int32s(people + 1)
        if (repeat := acquaintances.copy_spreaders(listed, scratch, self._queue)) >= 0:
            raise numbers.error(2 + used + repeat, f"spreader {listed[repeat]} is repeated; list each one once")
        self.spreaders = self._queue[:count]
        numbers.expect_end(2 + used + count, "the spreaders")

    def minutes(self) -> memoryview:
        """When each person starts to believe, or -1."""
        missing, minutes = buffers.int32s(self.people), buffers.int32s(self.people)
        missing[:] = self._needed
        no_weights = buffers.int64s(0)
        cascade.spread(self.offsets, self.targets, no_weights, missing, self._queue, len(self.spreaders), minutes)
        return minutes

    def _one_sided(self, numbers: Numbers) -> InputError:
        scratch = (
            buffers.int64s(self.people + 1),
            buffers.int32s(len(self.targets)),
            buffers.int32s(self.people),
        )
        person, edge = acquaintances.find_one_sided(self.offsets, self.targets, *scratch)
        other = self.targets[edge]
        return numbers.error(
            1 + person + edge,
            f"one-sided acquaintance: person {person + 1} lists {other + 1}, but person {other + 1} "
            f"(line {numbers.line(self._list_start(other))}) does not list {person + 1}",
        )

    def _list_start(self, person: int) -> int:
        return 1 + person + self.offsets[person]

    def _with_hint(self, error: InputError, numbers: Numbers, person: int, position: int) -> InputError:
        """Point to a forgotten 0, which shifts every later list and shows as some other fault."""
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
