"""Thresholds along contacts that have times. A neighbour weighs what its contacts so far, as a believer, weigh."""

import cython
from cython.cimports.knockon._kernels._c import ConstI64s, I32s, I64s, i32, i64, u64
from cython.cimports.knockon._kernels.diffusion.events import EventRuns
from cython.cimports.knockon._kernels.diffusion.threshold import Thresholds

from knockon._kernels import buffers
from knockon._kernels.protocols import Contacts, Draws, Periods, Setting


class TimedThresholdRuns(EventRuns):
    """`amounts` is what each contact weighs, or empty for 1. A pair's contacts add up, or else the heaviest counts.

    A contact that lasts counts once, in the first of its rounds in which the teller is a believer. The number in its
    news is the contact.
    """

    def __init__(
        self, contacts: Contacts, amounts: ConstI64s, add_up: bool, draws: Draws, setting: Setting, periods: Periods
    ) -> None:
        nodes = len(draws.scales)
        super().__init__(nodes, len(contacts.neighbours), setting, periods)
        self.offsets = contacts.offsets
        self.targets = contacts.neighbours
        self.contact_rounds = contacts.rounds
        self.last_rounds = contacts.last_rounds if len(contacts.last_rounds) else contacts.rounds
        self.amounts = amounts
        self.add_up = add_up
        self.gains = buffers.int64s(len(amounts))
        self.heaviest = buffers.int64s(nodes)
        self.thresholds = Thresholds(draws)
        self.last_met = buffers.int64s(nodes)
        self.speeches = 0
        self.missing = buffers.int64s(nodes)
        self.supported = buffers.int32s(nodes)
        self.count = 0

    def speak(self, node: i32, since: i64, key: u64) -> None:
        self.speeches += 1
        for contact in range(self.offsets[node], self.offsets[node + 1]):
            if self.last_rounds[contact] > since and self._adds_support(contact):
                due: i64 = max(self.contact_rounds[contact], since + 1)
                if due <= self.horizon and self.is_open[self.targets[contact]]:
                    self.agenda.add(due, contact << 32 | self.targets[contact])

    def list_news(self, node: i32, since: i64, key: u64, hearers: I32s, dues: I64s) -> i64:
        """List the contacts at which a believer adds to a neighbour's support, which need not convince it."""
        count: i64 = 0
        self.speeches += 1
        for contact in range(self.offsets[node], self.offsets[node + 1]):
            if self.last_rounds[contact] > since and self._adds_support(contact):
                hearers[count], dues[count] = self.targets[contact], max(self.contact_rounds[contact], since + 1)
                count += dues[count] <= self.horizon
        return count

    def _adds_support(self, contact: i64) -> cython.bint:
        """Tell whether a contact adds to what the speaker's earlier ones gave, and put how much in `gains`."""
        other = self.targets[contact]
        is_first: cython.bint = self.last_met[other] != self.speeches
        self.last_met[other] = self.speeches
        if not len(self.amounts):
            return is_first
        given: i64 = 0 if is_first or self.add_up else self.heaviest[other]
        self.heaviest[other] = max(given, self.amounts[contact])
        self.gains[contact] = self.amounts[contact] - given
        return self.gains[contact] > 0

    def convinces(self, node: i32, number: i64, key: u64) -> cython.bint:
        if self.missing[node] == 0:
            self.missing[node] = self.thresholds.need(node, key)
            self.supported[self.count] = node
            self.count += 1
        self.missing[node] -= self.gains[number] if len(self.amounts) else 1
        return self.missing[node] <= 0

    def reset(self, speakers: i64, size: i64) -> None:
        for at in range(self.count):
            self.missing[self.supported[at]] = 0
        self.count = 0
