"""Thresholds along contacts that have times. A neighbour counts from its first contact while it believes."""

import cython
from cython.cimports.knockon._kernels._c import ConstI64s, i32, i64, u64
from cython.cimports.knockon._kernels.diffusion.events import EventRuns
from cython.cimports.knockon._kernels.diffusion.threshold import Thresholds

from knockon._kernels import buffers
from knockon._kernels.protocols import Contacts, Draws, Periods, Setting


class TimedThresholdRuns(EventRuns):
    """`amounts` is what each contact's edge gives, or empty for 1. The number in its news is the contact."""

    def __init__(
        self, contacts: Contacts, amounts: ConstI64s, draws: Draws, setting: Setting, periods: Periods
    ) -> None:
        nodes = len(draws.scales)
        super().__init__(nodes, len(contacts.neighbours), setting, periods)
        self.offsets = contacts.offsets
        self.targets = contacts.neighbours
        self.contact_rounds = contacts.rounds
        self.amounts = amounts
        self.thresholds = Thresholds(draws)
        self.last_met = buffers.int64s(nodes)
        self.speeches = 0
        self.missing = buffers.int64s(nodes)
        self.supported = buffers.int32s(nodes)
        self.count = 0

    def speak(self, node: i32, since: i64, key: u64) -> None:
        self.speeches += 1
        for contact in range(self.offsets[node], self.offsets[node + 1]):
            other = self.targets[contact]
            if since < self.contact_rounds[contact] <= self.horizon and self.last_met[other] != self.speeches:
                self.last_met[other] = self.speeches
                if self.is_open[other]:
                    self.agenda.add(self.contact_rounds[contact], contact << 32 | other)

    def convinces(self, node: i32, number: i64, key: u64) -> cython.bint:
        if self.missing[node] == 0:
            self.missing[node] = self.thresholds.need(node, key)
            self.supported[self.count] = node
            self.count += 1
        self.missing[node] -= self.amounts[number] if len(self.amounts) else 1
        return self.missing[node] <= 0

    def reset(self, speakers: i64, size: i64) -> None:
        for at in range(self.count):
            self.missing[self.supported[at]] = 0
        self.count = 0
