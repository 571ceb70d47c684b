"""The best, worst and expected rank of each player."""

from collections.abc import Sequence
from typing import cast

import numpy as np
import pyarrow as pa

from knockon._data.accepted import NetworkXGraph, Node, Rows
from knockon._data.arrays import Array
from knockon._data.columns import ColumnName, as_names
from knockon._data.facade import Facade
from knockon._data.filtering import Conditions, conditions_of, filtered
from knockon._data.frame import MatchTable
from knockon._data.labels.labels import Labels
from knockon._data.missing import missing_words
from knockon._data.results import Result
from knockon._data.rows import as_frame
from knockon._support.messages import option, shown
from knockon.errors import InputError
from knockon.rankings.event import Event
from knockon.rankings.events import events_of, round_names
from knockon.rankings.matches import read_matches
from knockon.rankings.outcomes import MatchColumns, Pair
from knockon.rankings.record import NO_PLACE, RankingRecord, rank_events
from knockon.rankings.standing import Standing
from knockon.rankings.summary import sentences
from knockon.rankings.why import explain_player


class Ranking(Facade[RankingRecord], Result):
    """A row for each player of each event, from the top down. Its arrays are aligned with `players`."""

    @property
    def players(self) -> Array:
        """The players' labels. One who is in several events has a row in each."""
        return self._record.players.array

    @property
    def best(self) -> Array:
        """The best rank that a valid ranking gives each player, where 1 is the top."""
        return self._record.best

    @property
    def worst(self) -> Array:
        """The worst rank that a valid ranking gives each player."""
        return self._record.worst

    @property
    def expected(self) -> Array:
        """The mean rank over all valid rankings; NaN where the results are far from a bracket, or hold a cycle."""
        return self._record.expected

    @property
    def places(self) -> Array | None:
        """The official places, if a round column was named; -1 where they cannot be told."""
        return self._record.places

    def why(self, player: Node) -> str:
        """In words, who must stand above and below a player, and a ranking that attains each bound.

        Parameters
        ----------
        player
            One of `players`. Each of their events gets a paragraph.

        Notes
        -----
        It takes time linear in the results, apart from sorting the players.

        Examples
        --------
        >>> print(rank([("Ana", "Bea")]).why("Bea"), end="")
        Bea is certain to rank 2 among the 2 players.
        1 player must rank above Bea:
          Ana beat Bea (row 0)
        Nobody has to rank below Bea.
        One possible ranking with Bea at 2:
          1. Ana, 2. Bea
        """
        return "\n".join(explain_player(event, index) for event, index in self._entries(player))

    def attaining(self, player: Node) -> tuple[list[Node], list[Node]]:
        """Two valid rankings of all players, which give one of them their best and their worst rank.

        Parameters
        ----------
        player
            One of `players`, who is in only one event.

        Returns
        -------
        best, worst
            The players of that event, from the top down.

        Notes
        -----
        It takes time linear in the results, apart from sorting the players.

        Examples
        --------
        >>> rank([("Ana", "Bea"), ("Ana", "Cruz")]).attaining("Bea")
        (['Ana', 'Bea', 'Cruz'], ['Ana', 'Cruz', 'Bea'])
        """
        entries = self._entries(player)
        if len(entries) > 1:
            raise InputError(f"{player!r} is in {len(entries)} events; rank one of them alone")
        event, index = entries[0]
        standing = Standing(event, index)
        best = event.players.take(standing.best_ranking())
        worst = event.players.take(standing.worst_ranking())
        return best.array.tolist(), worst.array.tolist()

    def _sentences(self) -> list[str]:
        return sentences(self._record)

    def _entries(self, player: Node) -> list[tuple[Event, int]]:
        """List each event that the player is in, with their id there. An unknown player is an error."""
        events = self._record.events
        (wanted,) = events[0].matches.players.require([player], "player", "the results")
        return [(event, index) for event in events for index in np.flatnonzero(event.ids == wanted).tolist()]

    def _columns(self) -> dict[str, Labels | Array | pa.Array]:
        record = self._record
        columns = {"player": record.players, "best": record.best, "worst": record.worst, "expected": record.expected}
        if record.places is not None:
            columns["place"] = pa.array(record.places, mask=record.places == NO_PLACE)
        by_event: dict[str, Labels | Array | pa.Array] = {}
        for name, values in record.columns.items():
            heading = name
            if heading in columns:
                heading = "event" if len(record.columns) == 1 else f"event_{name}"
            by_event[heading] = values
        return by_event | columns


def rank(
    results: Rows | MatchTable | NetworkXGraph,
    *,
    winner: ColumnName | None = None,
    loser: ColumnName | None = None,
    sides: Pair | None = None,
    scores: ColumnName | Pair | Sequence[Pair] = (),
    round: ColumnName | None = None,
    where: Conditions | None = None,
    by: ColumnName | Sequence[ColumnName] | None = None,
    cycles: str = "error",
    aggregate: bool = False,
    missing: str | Sequence[str] = (),
    group_stage: str | int | Sequence[str | int] = (),
    date_format: str | None = None,
) -> Ranking:
    """The best and worst rank of each player, over all rankings that put every winner above their loser.

    Parameters
    ----------
    results
        (winner, loser) pairs, a pandas, Polars or Arrow table, or what `knockon.read_results` gives. Draws and
        unplayed rows are skipped with a `Notice`.
    winner, loser
        The columns of the winners and the losers, by name or by number from 1. By default, those with usual names.
        Without a column of losers, the two columns that hold the winners between them are the `sides`.
    sides
        The columns of the two who met. Then `scores` says who won, or `winner` names one of the two or is 1 where the
        first won. With both, the named winner settles a tie.
    scores
        The columns of the two sides' scores, or one column with scores like "2-1", "1-1 (4-3)" or "4-6 6-3 6-2". In a
        list of such pairs, each breaks the ties of the one before.
    round
        The column of rounds, which adds the official places.
    where
        For each of some columns, the value or list of values that a row must have. Or a list of conditions such as
        "stage!=group" and "year>=2022". Numbers match by value and words in any case, and None asks for empty cells.
    by
        A column that names events, each of which is ranked apart, or a list of columns that do so together.
    cycles
        With "error", a cycle of wins is refused. With "tie", its members share one range.
    aggregate
        Whether rows with the same two sides in one round are legs, whose scores are added up.
    missing
        Further words for a bye, or for no score.
    group_stage
        A round, or a list of them, whose matches order nobody. Those who went out there share the next place.
        Whoever is listed in a later round went on, even if that match is yet to be played.
    date_format
        How the dates that `where` tests are written, such as "%d/%m/%Y", where they do not show it themselves.

    Returns
    -------
    Ranking
        A row for each player of each event.

    Notes
    -----
    Apart from sorting the players, it takes linear time where the results reduce to a forest. Other results take
    O(players × results / 64) time, in linear memory. Places take O(rounds × results) time.

    Examples
    --------
    >>> ranking = rank([("Ana", "Bea"), ("Ana", "Cruz")])
    >>> ranking.best.tolist(), ranking.worst.tolist(), ranking.expected.tolist()
    ([1, 2, 2], [1, 3, 3], [1.0, 2.5, 2.5])
    >>> games = {"home": ["Ana", "Bea"], "away": ["Bea", "Cruz"], "score": ["0-1", "0-2"]}
    >>> rank(games, sides=("home", "away"), scores="score").players.tolist()
    ['Cruz', 'Bea', 'Ana']
    """
    if cycles not in ("error", "tie"):
        raise InputError(f"{option('cycles')} must be 'error' or 'tie', not {shown(cycles)}")
    columns = MatchColumns(winner, loser, sides, _score_pairs(scores), missing_words(missing), aggregate)
    frame = as_frame(results, "(winner, loser) pairs", are_columns_named=columns.are_named)
    groups: set[str] = set()
    if stages := as_names(group_stage):
        if round is None:
            raise InputError(f"{option('group_stage')} needs {option('round')}, the column that names it")
        groups = set(round_names(filtered(frame, conditions_of({round: stages}, frame.names)), round))
    if date_format is not None and not where:
        raise InputError(f"{option('date_format')} can only go with {option('where')}")
    conditions = conditions_of(where or {}, frame.names, date_format)
    matches = read_matches(filtered(frame, conditions), columns)
    events, parting = events_of(matches, as_names(by), round, groups, aggregate)
    values = [value for condition in conditions if condition.sign == "=" for value in condition.values]
    title = ", ".join(value for value in values if len(value) > 1)  # a flag such as 1 names no event
    return Ranking(rank_events(events, parting, title, has_rounds=round is not None, allows_cycles=cycles == "tie"))


def _score_pairs(scores: ColumnName | Pair | Sequence[Pair]) -> Sequence[Pair]:
    """Turn the keyword `scores`, which is one column, one pair of columns or a list of pairs, into such a list."""
    if isinstance(scores, ColumnName):
        return [[scores]]
    if scores and isinstance(scores[0], ColumnName):
        return [cast(Pair, scores)]
    return cast(Sequence[Pair], scores)
