"""Numbers as a summary states them: exact ones in full, and means with only the digits that they have earned."""

from typing import NamedTuple, Protocol

from knockon._data.results import figure, percent
from knockon._support.messages import counted

SURE_DECIMALS = 10  # beyond these, a mean shows only the noise of floats


class Uncertainty(Protocol):
    """What a summary needs of a confidence interval."""

    @property
    def runs(self) -> int: ...

    @property
    def has_width(self) -> bool: ...

    @property
    def earned_places(self) -> int: ...

    def in_words(self, places: int) -> str: ...


class Stated(NamedTuple):
    """A number for a summary. It is exact, or else it is a mean and gets the digits that its `interval` has earned.

    Beside other means, it has no more than the `most_places` that they have all earned.
    """

    value: float
    interval: Uncertainty | None = None
    most_places: int = SURE_DECIMALS

    def __str__(self) -> str:
        if self.interval is None or not self.interval.has_width:
            return figure(self.value)
        return f"{self.value:,.{self._places_for(self.interval)}f}"

    def _places_for(self, interval: Uncertainty) -> int:
        return min(interval.earned_places, self.most_places) if interval.has_width else interval.earned_places

    @property
    def as_shown(self) -> float:
        return float(str(self).replace(",", ""))

    def percent_of(self, whole: float) -> str:
        """Return the percentage that a reader would work out from the digits, unless those make it all or none."""
        return percent(self.as_shown if 0 < self.as_shown < whole else round(self.value, SURE_DECIMALS), whole)

    def out_of(self, whole: float, noun: str = "") -> str:
        """Return words such as "8 of 9 nodes (88.9%)"."""
        total = counted(int(whole), noun) if noun else figure(whole)
        return f"{self} of {total} ({self.percent_of(whole)})"

    def margin(self, when: str = "") -> str:
        """Return words such as "95% interval 4.1 to 4.6", or "" if there is no interval."""
        if self.interval is None or self.interval.runs == 1:
            return ""
        return f"{self.interval.in_words(self._places_for(self.interval))} {when}".rstrip()


def rounded_alike(*numbers: Stated) -> list[Stated]:
    """Give the means among some numbers the same decimal places, so that they can stand on one line."""
    earned = [one.interval.earned_places for one in numbers if one.interval is not None and one.interval.has_width]
    return [one._replace(most_places=min([one.most_places, *earned])) for one in numbers]


def in_brackets(*margins: str) -> str:
    """Return those of the margins that are not empty, in brackets after a space."""
    return f" ({'; '.join(filter(None, margins))})" if any(margins) else ""
