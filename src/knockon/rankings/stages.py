"""How far each player of an event with groups has come, and so in which order the stages stand."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from knockon._data.missing import as_word
from knockon.rankings.rounds import field_of, prize, round_key, without_leg


class Fixture(NamedTuple):
    """A match that is listed, whether or not it was played. `players` leaves out a bye, and a side yet to be known."""

    round: str
    players: tuple[int, ...]
    loser: int | None = None


class Stages(NamedTuple):
    """The players of each stage, from the top down. The first holds those who went on towards the title, if any.

    The knockout `is_open` if it has room for players whom no fixture names yet.
    """

    players: list[set[int]]
    is_open: bool


class UnplacedRoundError(Exception):
    """The round of this name is played for a place, and nothing tells who of those out in the groups stand above it."""


def stages_of(fixtures: Sequence[Fixture], groups: Collection[str]) -> Stages:
    """Order the players of one event by the stage that they reached. No match of the knockout joins two stages."""
    knockout = [fixture for fixture in fixtures if fixture.round not in groups]
    stakes = _stakes(knockout)
    out_in_groups = _by_groups_played([fixture for fixture in fixtures if fixture.round in groups], stakes.keys())
    contenders = {player for player, stake in stakes.items() if not stake}
    is_open = bool(out_in_groups) and _has_room(knockout, contenders)
    if is_open:  # anyone in the last groups may yet go on
        contenders |= out_in_groups.pop(0)
    stages = [contenders]

    for place in sorted(set(stakes.values()) - {0}):
        is_below_a_group = is_open
        while out_in_groups and sum(map(len, stages)) < place - 1:
            stages.append(out_in_groups.pop(0))
            is_below_a_group = True
        if is_below_a_group and sum(map(len, stages)) >= place:
            raise UnplacedRoundError(next(name for name, _, _ in knockout if prize(round_key(name)) == place))
        stages.append({player for player, stake in stakes.items() if stake == place})
    return Stages([*stages, *out_in_groups], is_open)


def _stakes(knockout: Sequence[Fixture]) -> Mapping[int, int]:
    """Find the best place that each player's part of the knockout is played for, or 0 for the title.

    Beaten semi-finalists who play for third place belong to the title's part, as a chain of matches joins them to it.
    """
    prizes = defaultdict(list)
    opponents: dict[int, set[int]] = defaultdict(set)
    for name, players, _ in knockout:
        for player in players:
            prizes[player].append(prize(round_key(name)))
            opponents[player].update(players)
    own_stakes = {player: min(filter(None, places), default=0) for player, places in prizes.items()}

    stakes: dict[int, int] = {}
    for first in sorted(own_stakes, key=own_stakes.__getitem__):
        pending = [first]
        while pending:
            player = pending.pop()
            if player not in stakes:
                stakes[player] = own_stakes[first]
                pending += opponents[player]
    return stakes


def _by_groups_played(in_groups: Sequence[Fixture], went_on: Collection[int]) -> list[set[int]]:
    """Group the players who did not go on to the knockout by how many group stages they played, most first."""
    appearances = Counter((player, as_word(name)) for name, players, _ in in_groups for player in players)
    # A round with one match for each player is only a day of a group.
    groups_played = Counter(player for (player, _), count in appearances.items() if count > 1)
    by_count = defaultdict(set)
    for player, _ in appearances:
        if player not in went_on:
            by_count[max(groups_played[player], 1)].add(player)
    return [by_count[count] for count in sorted(by_count, reverse=True)]


def _has_room(knockout: Sequence[Fixture], contenders: set[int]) -> bool:
    """Tell whether the knockout still has room for players whom no fixture names.

    It has if too few are left to fill its latest round, as when only one of two semi-finals is listed.
    """
    fields = [field_of(round_key(without_leg(fixture.round))) for fixture in knockout]
    latest = min(filter(None, fields), default=0)
    beaten = {fixture.loser for fixture in knockout}
    in_latest = [fixture.players for fixture, field in zip(knockout, fields, strict=True) if field == latest]
    return len((contenders - beaten).union(*in_latest)) < latest
