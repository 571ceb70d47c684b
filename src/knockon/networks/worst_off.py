"""The sentence that names the worst-off group."""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Array
from knockon._data.stated import Stated, Uncertainty
from knockon._support.messages import counted, joined, sentence
from knockon.networks.groups import Groups

GROUP_PLACES = 2  # a finer part of a person tells a reader nothing
_MOST_NAMED = 3  # groups that tie; more are counted
_SAME_SHARE = 1e-9  # shares that differ by less than this part of themselves differ only by the error of floats


@dataclass(frozen=True)
class Shares:
    """How much is `reached` of each group's total. A group whose total is 0 has no share.

    Under a random model, the interval of the `overall` reach sets the digits, and each group's reach may have `ends`.
    """

    groups: Groups
    reached: Array
    totals: Array
    overall: Uncertainty | None = None
    ends: tuple[Array, Array] | None = None
    most_places: int = GROUP_PLACES

    @property
    def shares(self) -> Array:
        shares: Array = self.reached / np.where(self.totals > 0, self.totals, np.nan)
        return shares

    def worst_off(self, is_reach_harm: bool = False, verdict: str = "worst off", fate: str = "") -> str:
        """Name the groups with the smallest share or, if reach is harm, with the largest.

        `verdict` says what they are, and `fate` follows their share, as in "20 of 24 (83.3%) infected".
        """
        shares = self.shares
        worst = np.nanmax(shares) if is_reach_harm else np.nanmin(shares)
        tied = np.flatnonzero(np.isclose(shares, worst, rtol=_SAME_SHARE, atol=0)).tolist()
        compared, first = int((self.totals > 0).sum()), tied[0]
        after = fate + ("" if self.overall is None else " on average")
        reach, total = self._reach(first), self.totals[first].item()
        if compared == 1:
            return sentence(f"{self.groups.title(first)} is the only group: {reach.out_of(total)}{after}")
        if len(tied) == compared:
            return sentence(f"the {compared:,} groups fare alike, each with {reach.percent_of(total)}{after}")
        if len(tied) == 1:
            words = f"{self.groups.title(first)} is {verdict}: {reach.out_of(total)}"
        elif len(tied) <= _MOST_NAMED:
            counts = [self._with_count(at) for at in tied]
            words = f"{joined(counts)} are {verdict}, each with {reach.percent_of(total)}"
        else:
            example = f"such as {self.groups.title(first)}: {reach.out_of(total)}"
            words = f"{len(tied):,} of {compared:,} groups are equally {verdict}, {example}"
        return sentence(words + after + self._too_close(tied))

    def _reach(self, group: int) -> Stated:
        return Stated(self.reached[group].item(), self.overall, self.most_places)

    def _with_count(self, group: int) -> str:
        return f"{self.groups.title(group)} ({self._reach(group)} of {Stated(self.totals[group].item())})"

    def _too_close(self, tied: list[int]) -> str:
        """Tell of the other groups whose intervals overlap that of the worst off, or return "" if there are none."""
        if self.ends is None:
            return ""
        lows, highs = (end / self.totals for end in self.ends)
        overlaps = (lows <= highs[tied[0]]) & (highs >= lows[tied[0]])
        others = int(np.delete(overlaps, tied).sum())
        return f", though {counted(others, 'other group is', 'other groups are')} too close to call" if others else ""
