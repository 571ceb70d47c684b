"""Contest inputs as data: their text, and the smaller valid inputs within them. Ids count from 1."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from knockon._data.arrays import Array, group_edges
from knockon._data.forest import rooted
from knockon.contest.numbers import formatted

_LINE_END = -1


def _text(*parts: Array | list[int]) -> bytes:
    """Write the numbers of all parts as text with spaces between, where each _LINE_END becomes a line break."""
    numbers = np.concatenate([np.asarray(part, np.int32).ravel() for part in parts])
    return bytes(formatted(numbers.data, b" ")).replace(b" -1 ", b"\n").replace(b"-1 ", b"\n")


def _lines(rows: Array) -> Array:
    """Append _LINE_END to each row, so that `_text` puts it on a line of its own."""
    return np.column_stack([rows, np.full(len(rows), _LINE_END)])


def _without_runs(count: int) -> Iterator[Array]:
    """Yield masks over `count` items that each drop one stretch: first a half, then a quarter, and at last one item."""
    length = count
    while length:
        length = (length + 1) // 2
        for start in reversed(range(0, count, length)):
            yield np.arange(count) // length != start // length
        if length == 1:
            return


@dataclass(frozen=True)
class RumorInput:
    """An input to rumor: `size` people, the pairs who know each other, and those who believe at the start."""

    size: int
    pairs: Array
    spreaders: Array

    def text(self) -> bytes:
        pairs = np.asarray(self.pairs, np.int32).reshape(-1, 2)
        offsets, lists, _ = group_edges(self.size + 1, (pairs.ravel(), pairs[:, ::-1].ravel()))
        body = np.insert(lists, np.repeat(offsets[2:], 2), np.tile([0, _LINE_END], self.size))
        return _text([self.size, _LINE_END], body, [len(self.spreaders), _LINE_END], self.spreaders, [_LINE_END])

    def smaller(self) -> Iterator["RumorInput"]:
        """Yield valid inputs with some people left out, then some pairs, and then some spreaders."""
        for kept in _without_runs(self.size):
            renamed = np.append(0, np.cumsum(kept) * kept)
            pairs, spreaders = renamed[self.pairs], renamed[self.spreaders]
            if spreaders.any():
                yield RumorInput(int(kept.sum()), pairs[pairs.all(axis=1)], spreaders[spreaders > 0])
        yield from (replace(self, pairs=self.pairs[kept]) for kept in _without_runs(len(self.pairs)))
        yield from (
            replace(self, spreaders=self.spreaders[kept]) for kept in _without_runs(len(self.spreaders)) if kept.any()
        )


@dataclass(frozen=True)
class SlowdownInput:
    """An input to slowdown: the edges of the tree of pastures, and the pasture that each cow walks to."""

    edges: Array
    destinations: Array

    @property
    def size(self) -> int:
        return len(self.destinations)

    def text(self) -> bytes:
        return _text([self.size, _LINE_END], _lines(self.edges), _lines(np.asarray(self.destinations)))

    def smaller(self) -> Iterator["SlowdownInput"]:
        """Yield valid inputs with some pastures and their cows left out.

        Their children join the nearest ancestor left.
        """
        farm = rooted(self.edges.astype(np.int32), np.arange(2, dtype=np.int32), self.size + 1)
        assert farm is not None
        parents = farm.parents
        children = np.where(parents[self.edges[:, 0]] == self.edges[:, 1], *self.edges.T)
        for others in _without_runs(self.size - 1):
            kept = np.append([True, True], others)
            nearest = np.where(kept, np.arange(len(kept)), parents)
            while not kept[nearest].all():
                nearest = nearest[nearest]
            renamed = (np.cumsum(kept) - 1)[nearest]
            kept_edges = self.edges[kept[children]]
            kept_destinations = self.destinations[kept[self.destinations]]
            yield SlowdownInput(renamed[kept_edges], renamed[kept_destinations])


@dataclass(frozen=True)
class KnockoutCase:
    """One tournament: the winner of each bout, round by round, and the players who are asked about."""

    winners: list[int]
    asked: list[int]

    def smaller(self) -> Iterator["KnockoutCase"]:
        """Yield smaller valid cases: each half of the draw, the draw without its first round, and fewer questions."""
        players = len(self.winners) + 1
        half = players // 2
        if players > 2:
            before_final = self.winners[:-1]
            yield self._among(range(1, half + 1), before_final)
            yield self._among(range(half + 1, players + 1), before_final)
            yield self._among(self.winners[:half], self.winners[half:])
        for kept in _without_runs(len(self.asked)):
            if kept.any():
                yield replace(self, asked=np.array(self.asked)[kept].tolist())

    def _among(self, field: Iterable[int], winners: list[int]) -> "KnockoutCase":
        """Make the case of only the players in `field`, renumbered from 1, keeping the winners who are among them."""
        renamed = {player: number for number, player in enumerate(field, 1)}
        asked = [renamed[player] for player in self.asked if player in renamed]
        return KnockoutCase(
            [renamed[winner] for winner in winners if winner in renamed], asked or list(renamed.values())
        )


@dataclass(frozen=True)
class KnockoutInput:
    """An input to knockout: its cases, and how their end is marked ("eof", "zero" or "count")."""

    cases: list[KnockoutCase]
    framing: str = "eof"

    @property
    def size(self) -> int:
        return max((len(case.winners) + 1 for case in self.cases), default=0)

    def text(self) -> bytes:
        lines = [[len(self.cases)]] if self.framing == "count" else []
        for case in self.cases:
            lines += [[len(case.winners).bit_length()], case.winners, [len(case.asked), *case.asked]]
        if self.framing == "zero":
            lines.append([0])
        return _text(*([*line, _LINE_END] for line in lines))

    def smaller(self) -> Iterator["KnockoutInput"]:
        """Yield valid inputs with some cases left out, and then with one case made smaller."""
        for kept in _without_runs(len(self.cases)):
            if kept.any():
                yield replace(self, cases=[case for case, keep in zip(self.cases, kept, strict=True) if keep])
        for at, case in enumerate(self.cases):
            yield from (
                replace(self, cases=[*self.cases[:at], other, *self.cases[at + 1 :]]) for other in case.smaller()
            )


@dataclass(frozen=True)
class OwnInput:
    """A user's file. It is run as it is, and never shrunk."""

    path: Path
    size = 0  # not known

    def text(self) -> bytes:
        return self.path.read_bytes()

    def smaller(self) -> Iterator["OwnInput"]:
        return iter(())


Input = RumorInput | SlowdownInput | KnockoutInput | OwnInput
