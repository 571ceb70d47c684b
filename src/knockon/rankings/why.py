"""Why a player's bounds are what they are, in words."""

from collections.abc import Iterator

from knockon._data.arrays import Array
from knockon._support.messages import counted, joined, page, wrapped
from knockon.rankings.event import Event
from knockon.rankings.standing import Standing

_MOST_RESULTS = 130  # enough to cite every match of a draw of 128
_LONGEST_RANKING = 1024


def explain_player(event: Event, player: int) -> str:
    """Explain a player's best and worst rank in words, citing the results and a ranking that attains each."""
    standing = Standing(event, player)
    return page(
        [
            _opening(event, standing),
            *_stages(event, player),
            *_side(event, player, "above", standing.results_above),
            *_side(event, player, "below", standing.results_below),
            *_cycle(event, standing),
            *_rankings(event, standing),
        ]
    )


def _opening(event: Event, standing: Standing) -> str:
    within = "" if event.name is None else f"In the event {event.name!r}, "
    bounds = f"can rank as high as {standing.best:,} or as low as {standing.worst:,}"
    if standing.best == standing.worst:
        bounds = f"is certain to rank {standing.best:,}"
    return f"{within}{event.players[standing.player]} {bounds} among the {counted(len(event.players), 'player')}."


def _stages(event: Event, player: int) -> Iterator[str]:
    """Yield a line on how many players the group stages put above and below this one, if there were any."""
    if event.exits.any():
        above = counted(int(event.ahead[player]), "player")
        below = (event.exits > event.exits[player]).sum()
        yield f"The group stage puts {above} above {event.players[player]}, and {below:,} below."


def _side(event: Event, player: int, side: str, rows: Array) -> Iterator[str]:
    """Yield the lines that say how many players must stand "above" or "below", and cite the results in `rows`."""
    name, has_groups = event.players[player], event.exits.any()
    if len(rows):
        players = counted(len(rows), "other player" if has_groups else "player")
        yield f"{players} must rank {side} {name}:"
        yield from _cited(event, rows)
    else:
        yield f"{'Nobody else' if has_groups else 'Nobody'} has to rank {side} {name}."


def _cycle(event: Event, standing: Standing) -> Iterator[str]:
    """Yield the lines about the cycle of wins that the player is in, if any."""
    if len(standing.tied):
        members = [event.players[standing.player], *event.players.take(standing.tied).array.tolist()]
        yield f"{joined(members)} are in a cycle of wins, so they may rank in any order:"
        yield from _cited(event, standing.results_among)


def _rankings(event: Event, standing: Standing) -> Iterator[str]:
    """Yield the lines that show a valid ranking for the player's best rank, and one for their worst."""
    if len(event.players) > _LONGEST_RANKING:
        yield "There are too many players to show a whole ranking. In Python, `attaining` gives one."
        return
    name = event.players[standing.player]
    # These are one entry if the rank is certain.
    rankings = {standing.best: standing.best_ranking(), standing.worst: standing.worst_ranking()}
    for bound, order in rankings.items():
        yield f"One possible ranking with {name} at {bound:,}:"
        yield from wrapped([f"{rank}. {event.players[other]}" for rank, other in enumerate(order, 1)])


def _cited(event: Event, rows: Array) -> Iterator[str]:
    """Yield a line for each of these results, up to a limit, and then a count of the rest."""
    for row in rows[:_MOST_RESULTS]:
        yield f"  {event.result(row)}"
    if len(rows) > _MOST_RESULTS:
        yield f"  and {len(rows) - _MOST_RESULTS:,} more"
