"""Titles for a reader who did not run the command. The summary has the intervals, the bounds and the rng."""

from knockon._data.arrays import Ids
from knockon._data.results import figure
from knockon._data.stated import Stated, rounded_alike
from knockon._language import tr
from knockon._support.messages import counted
from knockon.choosing.record import ChoiceRecord
from knockon.choosing.replay import Replay
from knockon.networks.graph import Graph
from knockon.networks.groups import Groups
from knockon.networks.models.threshold import CascadeRecord
from knockon.networks.worst_off import GROUP_PLACES
from knockon.plots.style import Title, label


def of_reach(replay: Replay) -> Title:
    """Make the title that says how many nodes a cascade reaches, or many cascades on average."""
    if isinstance(replay, CascadeRecord):
        return Title(replay.in_words(), replay.model.title)
    one, many, run = ("seed reaches", "seeds reach", "A cascade reaches")
    if replay.model.is_outbreak:
        one, many, run = ("first case leads to", "first cases lead to", "An outbreak infects")
    who = counted(len(replay.seeds), one, many) if len(replay.seeds) else run
    heading = f"{who} {replay.reach} of {counted(len(replay.chances), 'node')} on average"
    return Title(heading, replay.model.title).noting(f"mean of {counted(replay.runs, 'run')}")


def of_choice(choice: ChoiceRecord) -> Title:
    """Make the title that says what chosen seeds or blockers achieve, with notes on their cost and value."""
    title = of_reach(choice.replay)
    if choice.before is not None:
        who = counted(len(choice.nodes), "blocker takes", "blockers take")
        before, after = rounded_alike(choice.before.reach, choice.replay.reach)
        nodes = counted(len(choice.replay.chances), "node")
        title = Title(f"{who} the reach from {before} to {after} of {nodes}", title.note)
    if choice.plan.random_seeds:
        title = title.noting(f"from {counted(choice.plan.random_seeds, 'random seed')}")
    if choice.plan.values.was_given:
        title = title.noting(f"a value of {figure(choice.value_in(choice.replay))}")
    if choice.plan.costs.was_given:
        title = title.noting(f"at a cost of {figure(choice.cost)}")
    return title.noting("no choice does better") if choice.optimal else title


def round_in_words(graph: Graph, number: int) -> str:
    """Name a round, with its time if it has one."""
    return tr("Round {:,}", number) + (graph.time_in_words(number) if number else "")


def of_round(graph: Graph, number: int, believers: int) -> str:
    """Say how many believe after a round of one cascade."""
    return tr("{}: {:,} of {:,} believe", round_in_words(graph, number), believers, len(graph))


def reach_in(replay: Replay, members: Ids) -> Stated:
    """Return how many of these nodes believe, or how many do on average, with the digits that the summary gives."""
    return Stated(replay.chances[members].sum().item(), replay.reach.interval, GROUP_PLACES)


def of_group(replay: Replay, groups: Groups, number: int) -> str:
    """Name a group and its reach, as in "Class 8A: 1 of 24"."""
    members = groups.members[number]
    return f"{label(groups.title(number))}: {reach_in(replay, members)} of {len(members):,}"
