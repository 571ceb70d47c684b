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
            *_side(event, "above", standing.results_above),
            *_side(event, "below", standing.results_below),
            *_cycle(event, standing),
            *_rankings(event, standing),
        ]
    )


def _opening(event: Event, standing: Standing) -> str:
    within = "" if event.name is None else f"In {event.name}, "
    bounds = f"as high as {standing.best:,} or as low as {standing.worst:,}"
    return f"{within}{event.players[standing.player]} can rank {bounds}, of {len(event.players):,}."


def _stages(event: Event, player: int) -> Iterator[str]:
    """Yield a line on how many players the group stages put above and below this one, if there were any."""
    if event.exits.any():
        earlier = (event.exits > event.exits[player]).sum()
        yield f"The groups put {event.ahead[player]:,} above and {earlier:,} below. Among the others:"


def _side(event: Event, side: str, rows: Array) -> Iterator[str]:
    """Yield the lines that say how many players must stand "above" or "below", and cite the results in `rows`."""
    if len(rows):
        yield f"{counted(len(rows), 'player')} must stand {side}:"
        yield from _cited(event, rows)
    else:
        yield f"Nobody must stand {side}."


def _cycle(event: Event, standing: Standing) -> Iterator[str]:
    """Yield the lines about the cycle of wins that the player is in, if any."""
    if len(standing.tied):
        tied = joined(event.players.take(standing.tied).array.tolist())
        yield f"Wins run in a cycle with {tied}, so among them any order counts:"
        yield from _cited(event, standing.results_among)


def _rankings(event: Event, standing: Standing) -> Iterator[str]:
    """Yield the lines that show a valid ranking for the player's best rank, and one for their worst."""
    if len(event.players) > _LONGEST_RANKING:
        yield "Full rankings are too long to show; in Python, `attaining` gives them."
        return
    name = event.players[standing.player]
    # These are one entry if the rank is certain.
    rankings = {standing.best: standing.best_ranking(), standing.worst: standing.worst_ranking()}
    for bound, order in rankings.items():
        yield f"A valid ranking with {name} at {bound:,}:"
        yield from wrapped([f"{rank}. {event.players[other]}" for rank, other in enumerate(order, 1)])


def _cited(event: Event, rows: Array) -> Iterator[str]:
    """Yield a line for each of these results, up to a limit, and then a count of the rest."""
    for row in rows[:_MOST_RESULTS]:
        yield f"  {event.result(row)}"
    if len(rows) > _MOST_RESULTS:
        yield f"  and {len(rows) - _MOST_RESULTS:,} more"
