"""One run of a simple contagion, with all its news, from which the worth of every blocker can be read.

News is a successful try: a teller, a hearer and the round in which it is due. Believers have places from 1, in the
order in which they came to believe, and place 0 stands for the source of the seeds' and of outside news.

Where time does not matter, blocking a node saves just those whom it dominates: every chain of news to them passes
through it (Xie, Zhang, Wang, Lin and Zhang, "Minimizing the influence of misinformation via vertex blocking", ICDE
2023). Where it matters, blocking may also save those whose other news would come too late, so their part of the run is
worked out again.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI64s, ConstU8s, Doubles, i32, i64, u64
from cython.cimports.knockon._kernels.diffusion.agenda import Agenda
from cython.cimports.knockon._kernels.diffusion.runs import LiveEdgeRuns
from cython.cimports.knockon._kernels.metered import Metered
from cython.cimports.knockon._kernels.oracles._roles import BLOCKED

from knockon._kernels import buffers
from knockon._kernels.protocols import Timing

_SOURCE = cython.declare(i32, 0)
_NEVER = cython.declare(i64, 1 << 62)
_SPEAKER_WORK = cython.declare(
    i64, 8
)  # to list a node's news takes as long as this many edges, beside the model's part,
_NEWS_WORK = cython.declare(i64, 3)  # and to handle one piece of news as long as this many


class Outbreak(Metered):
    """One run at a time, with a record of who told whom. Nodes whose role is BLOCKED hear news, but never believe.

    No run may have more than `most_news` successful tries.
    """

    def __init__(
        self, runs: LiveEdgeRuns, timing: Timing, values: ConstI64s, roles: ConstU8s, most_news: int, try_work: int
    ) -> None:
        """Allocate room for the largest run. `try_work` is the model's own work for each believer."""
        nodes: i64 = len(values)
        room = most_news + 2 * len(values) + 2
        super().__init__()
        self.runs = runs
        self.values = values
        self.roles = roles
        self.time_matters = timing.time_matters
        self.has_contacts = timing.has_contacts
        self.last_round = timing.last_round
        self.speaker_work = _SPEAKER_WORK + try_work
        self.agenda = Agenda(room)
        self.listed_hearers, self.listed_dues = buffers.int32s(room), buffers.int64s(room)
        self.tellers, self.hearers, self.dues = buffers.int32s(room), buffers.int32s(room), buffers.int64s(room)
        self.earlier_news, self.last_news = buffers.int64s(room), buffers.int64s(nodes)
        self.heard = buffers.int32s(nodes)
        self.since, self.trial_since = buffers.int64s(nodes), buffers.int64s(nodes)
        self.place_of, self.node_at = buffers.int32s(nodes), buffers.int32s(nodes + 2)
        self.first_told, self.first_teller = buffers.int64s(nodes + 2), buffers.int32s(nodes)
        self.above, self.worth_below = buffers.int32s(nodes + 2), buffers.doubles(nodes + 2)
        self.first_child, self.next_sibling = buffers.int32s(nodes + 2), buffers.int32s(nodes + 2)
        self.changed = buffers.int32s(nodes)
        for node in range(nodes):
            self.since[node] = self.trial_since[node] = _NEVER
        self.news = self.hearer_count = self.places = 0
        self.key = 0

    def begin(self, key: u64) -> None:
        """Forget the last run, and hear the outside news of the run with this key."""
        for at in range(self.hearer_count):
            self.since[self.heard[at]] = self.trial_since[self.heard[at]] = _NEVER
            self.last_news[self.heard[at]] = self.place_of[self.heard[at]] = 0
        self.key = key
        self.news = self.hearer_count = 0
        self.places = 1
        for at in range(self.runs.list_outside_news(key, self.listed_hearers, self.listed_dues)):
            self._tell(_SOURCE, self.listed_hearers[at], self.listed_dues[at])

    def seed(self, node: i32) -> None:
        self._tell(_SOURCE, node, 0)

    def spread(self) -> i64:
        """Finish the run, and return the believers' total value."""
        value: i64 = 0
        next_heard: i64 = 0
        while self.agenda.size or (not self.time_matters and next_heard < self.hearer_count):
            if self.time_matters:
                self.agenda.take()
                node: i32 = self.agenda.item
            else:
                node = self.heard[next_heard]
                next_heard += 1
            if self.place_of[node] or self.roles[node] == BLOCKED:
                continue
            place: i32 = self.places
            self.places += 1
            self.place_of[node], self.node_at[place] = place, node
            self.above[place], self.first_told[place] = self.first_teller[node], self.news
            value += self.values[node]
            for at in range(self._list_news(node, self.since[node])):
                self._tell(place, self.listed_hearers[at], self.listed_dues[at])
        self.first_told[self.places] = self.news
        return value

    def _list_news(self, node: i32, since: i64) -> i64:
        """List whom a node that believes from round `since` tells, and when, in the `listed_` arrays.

        Returns how many.
        """
        count: i64 = self.runs.list_news(node, since, self.key, self.listed_hearers, self.listed_dues)
        self.work += self.speaker_work + _NEWS_WORK * count
        return count

    def _tell(self, teller: i32, node: i32, due: i64) -> None:
        """Record a piece of news. Where time does not matter, all news counts as due at once."""
        due *= self.time_matters
        self.tellers[self.news], self.hearers[self.news], self.dues[self.news] = teller, node, due
        self.earlier_news[self.news] = self.last_news[node]
        self.news += 1
        self.last_news[node] = self.news
        if self.since[node] == _NEVER:
            self.heard[self.hearer_count] = node
            self.hearer_count += 1
        if due < self.since[node]:
            self.since[node] = self.trial_since[node] = due
            self.first_teller[node] = teller
            if self.time_matters:
                self.agenda.add(due, node)

    def add_savings(self, savings: Doubles) -> None:
        """Add to each believer's entry the value that blocking it would have saved in this run."""
        if not self.time_matters:
            while self._lift_dominators():
                pass
        for place in range(self.places):
            self.worth_below[place] = self.first_child[place] = 0
        for place in range(self.places - 1, 0, -1):
            node, parent = self.node_at[place], self.above[place]
            self.worth_below[place] += self.values[node]
            self.worth_below[parent] += self.worth_below[place]
            self.next_sibling[place], self.first_child[parent] = self.first_child[parent], place
            savings[node] += self.worth_below[place]
            if self.time_matters and self.first_child[place]:
                savings[node] -= self._still_reached(place)

    def _lift_dominators(self) -> cython.bint:
        """Lift each believer's entry in `above` to an ancestor of all its tellers, and return whether any moved.

        This is the iterative method of Cooper, Harvey and Kennedy, "A simple, fast dominance algorithm", 2001.
        """
        moved: cython.bint = False
        self.work += 2 * self.news
        for news in range(self.news):
            hearer, ancestor = self.place_of[self.hearers[news]], self.tellers[news]
            while hearer and self.above[hearer] != ancestor and self.above[hearer] != _SOURCE:
                if ancestor > self.above[hearer]:
                    ancestor = self.above[ancestor]
                else:
                    self.above[hearer] = self.above[self.above[hearer]]
                    moved = True
        return moved

    def _still_reached(self, blocked: i32) -> i64:
        """Return the value of those below a place in the tree of first tellers who would believe in time without it."""
        count: i64 = self._unsettle_below(blocked)
        value: i64 = 0
        for at in range(1, count):
            self._hear_others(self.node_at[self.changed[at]])
        while self.agenda.size:
            self.agenda.take()
            node: i32 = self.agenda.item
            if self.agenda.due == self.trial_since[node]:
                value += self.values[node]
                self._tell_again(self.place_of[node], self.agenda.due, self.node_at[blocked])
        for at in range(count):
            self.trial_since[self.node_at[self.changed[at]]] = self.since[self.node_at[self.changed[at]]]
        return value

    def _unsettle_below(self, top: i32) -> i64:
        """List a place and all below it in `changed`, make them doubt, and return their number."""
        count: i64 = 1
        at: i64 = 0
        self.changed[0] = top
        while at < count:
            self.trial_since[self.node_at[self.changed[at]]] = _NEVER
            child = self.first_child[self.changed[at]]
            while child:
                self.changed[count] = child
                count += 1
                child = self.next_sibling[child]
            at += 1
        self.work += _NEWS_WORK * count
        return count

    def _hear_others(self, node: i32) -> None:
        """Put an unsettled node on the agenda, if it had news from a teller that still believes as early as it did."""
        due: i64 = _NEVER
        news: i64 = self.last_news[node]
        while news:
            teller = self.tellers[news - 1]
            if teller == _SOURCE or self.trial_since[self.node_at[teller]] == self.since[self.node_at[teller]]:
                due = min(due, self.dues[news - 1])
            news = self.earlier_news[news - 1]
            self.work += 1
        if due < _NEVER:
            self.trial_since[node] = due
            self.agenda.add(due, node)

    def _tell_again(self, place: i32, since: i64, blocked_node: i32) -> None:
        """Pass on the news of a believer that now believes only from a later round. A contact cannot be put off."""
        delay: i64 = 0 if self.has_contacts else since - self.since[self.node_at[place]]
        self.work += _SPEAKER_WORK + self.first_told[place + 1] - self.first_told[place]
        for news in range(self.first_told[place], self.first_told[place + 1]):
            node, due = self.hearers[news], self.dues[news] + delay
            if since < due <= self.last_round and due < self.trial_since[node] and node != blocked_node:
                self.trial_since[node] = due
                self.agenda.add(due, node)

    def released(self, blocker: i32, most_speakers: i64) -> i64:
        """Return the value that would believe too if a blocker that had news were released.

        The count stops once that many nodes have spoken. `is_cut_short` then says so.
        """
        value: i64 = self.values[blocker]
        count: i64 = 0
        self.agenda.add(self.since[blocker], blocker)
        while self.agenda.size and most_speakers:
            self.agenda.take()
            speaker: i32 = self.agenda.item
            if self.agenda.due != self.trial_since[speaker]:
                continue
            most_speakers -= 1
            for at in range(self._list_news(speaker, self.agenda.due)):
                node, due = self.listed_hearers[at], self.listed_dues[at] * self.time_matters
                if due < self.trial_since[node] and self.roles[node] != BLOCKED:
                    if self.trial_since[node] == self.since[node]:
                        value += self.values[node] * (self.since[node] == _NEVER)
                        self.changed[count] = node
                        count += 1
                    self.trial_since[node] = due
                    self.agenda.add(due, node)
        self.is_cut_short = self.agenda.size > 0
        self.agenda.size = 0
        for at in range(count):
            self.trial_since[self.changed[at]] = self.since[self.changed[at]]
        return value
