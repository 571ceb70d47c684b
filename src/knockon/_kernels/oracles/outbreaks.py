"""Scoring blockers under a simple contagion. One pass over the sampled runs gives the worth of every change."""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, i32, i64, u8, u64
from cython.cimports.knockon._kernels._random import below, draw
from cython.cimports.knockon._kernels.diffusion.runs import LiveEdgeRuns
from cython.cimports.knockon._kernels.oracles._roles import BLOCKED, FREE
from cython.cimports.knockon._kernels.oracles.outbreak import Outbreak
from cython.cimports.knockon._kernels.oracles.scorer import Scorer

from knockon._kernels import buffers
from knockon._kernels.protocols import OutbreakSample

_LEAST_FOLLOWED = cython.declare(i64, 24)  # speakers, beyond the run's own believers, that a release is followed for
_ESCAPE_SHARE = cython.declare(cython.double, 0.25)  # of the work, for following longer ones to their end
_RUN_WORK = cython.declare(i64, 12)  # to start a run takes as long as this many edges


class Outbreaks(Scorer):
    """Scores blockers by minus the believers' mean value in some numbered runs, times the sample's `scale`.

    It makes runs until their cascades have taken the sample's work. So blockers that contain an outbreak get many runs,
    which show even a rare escape. Nothing is stored of a run, so a change costs all of them.

    To release a blocker may set off a large cascade. Only some of those escapes are followed to their end, and the
    others are taken to be as large, so the `change` of a blocker is an estimate.
    """

    def __init__(
        self,
        runs: LiveEdgeRuns,
        sample: OutbreakSample,
        values: ConstI64s,
        blocked: ConstI32s,
        with_margins: cython.bint,
    ) -> None:
        super().__init__(len(values), blocked)
        self.outbreak = Outbreak(runs, sample.timing, values, self.roles, sample.most_news, sample.try_work)
        self.runs = runs
        self.allowed_work, self.scale, self.stride = sample.work, sample.scale, sample.stride
        self.fewest_runs, self.most_runs = sample.fewest_runs, sample.most_runs
        self.count = 0
        self.margins = buffers.doubles(len(values))
        self.escapes = buffers.int64s(len(values))
        self.has_margins = False
        self.followed_escapes = self.escape_work = 0
        self.escaped_value = 0.0
        with cython.nogil:
            self._make_runs(with_margins)

    def assign(self, node: i32, role: u8) -> None:
        self.roles[node] = role
        self._make_runs(False)

    def change(self, node: i32) -> i64:
        """Return the estimated gain in score from blocking a free node, or from releasing a blocked one."""
        if not self.has_margins:
            self._make_runs(True)
        usual_escape = self.escaped_value / max(self.followed_escapes, 1)
        margin = cython.cast(i64, (self.margins[node] + self.escapes[node] * usual_escape) * self.scale / self.count)
        return margin if self.roles[node] == FREE else -margin

    def _make_runs(self, with_margins: cython.bint) -> None:
        """Make the runs afresh and set the score. With margins, also add up what toggling each node would change."""
        total: i64 = 0
        cascade_work: i64 = 0
        self.count = 0
        self.has_margins = with_margins
        if with_margins:
            self.margins[:] = 0  # type: ignore[call-overload]
            self.escapes[:] = 0  # type: ignore[call-overload]
        while self.count < self.fewest_runs or (self.count < self.most_runs and cascade_work < self.allowed_work):
            self._start_run(self.count)
            total += self.outbreak.spread()
            cascade_work += _RUN_WORK + self.outbreak.work
            if with_margins:
                self.outbreak.add_savings(self.margins)
                for at in range(self.outbreak.hearer_count):
                    if self.roles[self.outbreak.heard[at]] == BLOCKED:
                        self._add_harm(self.outbreak.heard[at])
            self.work += _RUN_WORK + self.outbreak.work
            self.outbreak.work = 0
            self.count += 1
        self.score = -(total // self.count * self.scale + total % self.count * self.scale // self.count)

    def _start_run(self, number: i64) -> None:
        """Seed the known cases, and draw the random ones. One that is blocked is not drawn again.

        The first random case steps through the nodes, so that each has its turn equally often.
        """
        key: u64 = draw(self.runs.key, number)
        nodes: i64 = len(self.roles)
        self.outbreak.begin(key)
        for at in range(self.runs.fixed_seeds):
            self.outbreak.seed(self.runs.believers[at])
        if self.runs.random_seeds:
            self.outbreak.seed((below(self.runs.key, nodes) + number * self.stride) % nodes)
        for at in range(1, self.runs.random_seeds):
            self.outbreak.seed(below(draw(~key, at), nodes))

    def _add_harm(self, blocker: i32) -> None:
        """Add what releasing a blocker would cost in the run at hand."""
        harm: i64 = self.outbreak.released(blocker, _LEAST_FOLLOWED + self.outbreak.places)
        self.margins[blocker] += harm
        self.escapes[blocker] += self.outbreak.is_cut_short
        if self.outbreak.is_cut_short and self.escape_work <= _ESCAPE_SHARE * self.work:
            self.escape_work -= self.outbreak.work
            self.escaped_value += self.outbreak.released(blocker, len(self.roles)) - harm
            self.escape_work += self.outbreak.work
            self.followed_escapes += 1
