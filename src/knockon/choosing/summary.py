"""The summary of a choice: what it reaches, who is worst off, what it costs, and how good it is known to be."""

import math
from dataclasses import replace

import numpy as np

from knockon._data.results import figure
from knockon._data.stated import SURE_DECIMALS, Stated, in_brackets, rounded_alike
from knockon._support.messages import counted, how_to_repeat, option, sentence
from knockon.choosing.record import ChoiceRecord, Fairness
from knockon.choosing.replay import Replay
from knockon.networks.by_group import worst_off_sentence
from knockon.networks.models.base import model_sentence
from knockon.networks.simulation.experiment import SimulationRecord
from knockon.networks.simulation.intervals import Interval
from knockon.networks.worst_off import Shares

_UNEVEN_RATIO = 2  # a group with this many times the share of another makes the fair search worth a try


def choice_sentences(record: ChoiceRecord) -> list[str]:
    """Return the sentences of a choice's summary."""
    plan = record.plan
    value = _value(record, record.replay)
    sentences = [_answer(record)]
    if record.fairness is not None:
        sentences += _fairness(record, record.fairness, value)
    if plan.values.was_given:
        sentences.append(_value_sentence(record, value))
    if plan.costs.was_given:
        sentences.append(f"The choice costs {figure(record.cost)}.")
    if plan.groups.were_given:
        groups = counted(len(plan.groups), "group")
        sentences.append(f"The plan treats {groups} separately, each with only its own edges.")
    sentences += _uninfluenced_seeds(record) if record.before is None else _idle_blockers(record)
    if isinstance(record.replay, SimulationRecord):
        sentences.append(record.replay.runs_sentence if record.before is None else _runs(record.before, record.replay))
    sentences += [_verdict(record), model_sentence(plan.model)]
    if plan.is_random or not record.optimal:
        sentences.append(how_to_repeat(record.rng, record.was_timed))
    return sentences


def remarks_on_groups(record: ChoiceRecord, shares: Shares, column: str | None) -> list[str]:
    """Return what `by_group` adds to the summary: who is worst off and, where it may help, how to be fairer.

    `column` is the name of the groups' column, if they came from one.
    """
    plan = record.plan
    if record.fairness is not None and record.fairness.groups.divides_like(shares.groups):
        return []  # the summary has their worst off already
    remarks = [worst_off_sentence(shares, plan.model, is_blocking=record.before is not None)]
    is_reach_good = record.before is None and not plan.model.is_outbreak
    could_be_fair = plan.budget is not None and record.fairness is None and not plan.groups.were_given
    if is_reach_good and could_be_fair and shares.shares.max() > _UNEVEN_RATIO * shares.shares.min():
        remarks.append(f"To reach the groups more evenly, pass {option('fair', column)}.")
    return remarks


def _answer(record: ChoiceRecord) -> str:
    plan = record.plan
    words = record.replay.in_words() if record.before is None else _fall(record, record.before)
    if record.before is None and len(plan.seeds):
        words = f"with {len(record.nodes):,} added to the {len(plan.seeds):,} given, {words}"
    if missed := record.missed_targets:
        words += ", which misses the target" + (f" in {counted(missed, 'group')}" if plan.groups.were_given else "")
    return sentence(words)


def _fall(record: ChoiceRecord, unblocked: Replay) -> str:
    """Return the clause that gives the reach without and with the blockers."""
    plan, nodes = record.plan, len(record.plan.model.graph)
    before, after = rounded_alike(unblocked.reach, record.replay.reach)
    blockers_take = counted(len(record.nodes), "blocker takes", "blockers take")
    what = "the number infected" if plan.model.is_outbreak else "the reach"
    shares = f"{before.percent_of(nodes)} to {after.percent_of(nodes)}"
    words = f"{blockers_take} {what} from {before} to {after} of {counted(nodes, 'node')} ({shares})"
    if plan.is_random:
        words += " on average"
    if plan.random_seeds:
        words += f", starting from {plan.model.seeds_in_words(plan.random_seeds, are_random=True)}"
    return words


def _runs(before: Replay, after: Replay) -> str:
    """Say how well the mean reaches without and with the blockers are known."""
    runs = counted(min(before.runs, after.runs), "run") + ("" if before.runs == after.runs else " or more")
    return f"The averages are over {runs}{_both_margins(*rounded_alike(before.reach, after.reach))}."


def _both_margins(before: Stated, after: Stated) -> str:
    return in_brackets(before.margin("before"), after.margin("after"))


def _value(record: ChoiceRecord, replay: Replay) -> Stated:
    """Return the value that a replay reaches, which without values is its reach."""
    values = record.plan.values
    if not values.was_given:
        return replay.reach
    if not isinstance(replay, SimulationRecord):
        return Stated(record.value_in(replay))
    as_one_group = np.zeros(len(values.whole), np.int32)
    _, low, high = replay.group_means(as_one_group, 1, values.whole, is_hurried=record.was_timed)
    interval = Interval(values.as_typed(low.item()), values.as_typed(high.item()), replay.runs)
    return Stated(record.value_in(replay), interval)


def _value_sentence(record: ChoiceRecord, value: Stated) -> str:
    values = record.plan.values
    total = values.as_typed(int(values.whole.sum()))
    on_average = " on average" if record.plan.is_random else ""
    if record.before is None:
        return f"The value reached is {value.out_of(total)}{on_average}{in_brackets(value.margin())}."
    before, value = rounded_alike(_value(record, record.before), value)
    fall = f"from {before} to {value} of {figure(total)}"
    return f"The value reached goes {fall}{on_average}{_both_margins(before, value)}."


def _fairness(record: ChoiceRecord, fairness: Fairness, value: Stated) -> list[str]:
    """Name the group with the smallest share, and say how much reach was given up for the sake of fairness."""
    groups, values = fairness.groups, record.plan.values
    reached, totals = (np.array(groups.totals(values.whole * part)) for part in (record.replay.chances, 1))
    shares = Shares(groups, values.all_as_typed(reached), values.all_as_typed(totals), value.interval)
    if values.was_given:  # which may be on any scale
        shares = replace(shares, most_places=SURE_DECIMALS)
    verdict = "reached least" if record.plan.model.is_outbreak else "worst off"
    worst_off = shares.worst_off(verdict=verdict, fate=" in value" if values.was_given else "")

    widest = Stated(record.value_in(fairness.widest), value.interval)
    if widest.as_shown <= value.as_shown:
        return [worst_off, "Fairness costs nothing here: no choice was found that reaches more."]
    loss = Stated(widest.as_shown - value.as_shown, value.interval)
    most = f"a value of {widest}" if values.was_given else str(widest)
    return [worst_off, f"A choice that ignores fairness reaches {most}, which is {loss} more."]


def _uninfluenced_seeds(record: ChoiceRecord) -> list[str]:
    """Tell of the seeds that nobody has influence on, where they had to be chosen so that everyone believes."""
    model = record.plan.model
    graph = model.graph
    count = int((graph.in_degrees[record.nodes] == 0).sum())
    if not count or not graph.directed or record.replay.reached < len(graph):
        return []
    was, them = ("was", "it") if count == 1 else ("were", "them")
    cause = f"nobody influences {them}, as when a respondent names nobody"
    return [f"{model.seeds_in_words(count)} {was} needed only because {cause}."]


def _idle_blockers(record: ChoiceRecord) -> list[str]:
    """Tell of the blockers that only fill the budget, since nobody who could pass it to them is ever reached."""
    plan = record.plan
    if plan.random_seeds or not plan.model.needs_seeds:
        return []  # a blocker could then be a first case
    outgoing = plan.model.graph.outgoing
    exposed = outgoing.neighbours[(record.replay.chances > 0).repeat(outgoing.lengths)]
    needed = int(np.isin(record.nodes, exposed).sum())
    if needed == len(record.nodes):
        return []
    never = "in no run did the spread come" if plan.is_random else "the spread never comes"
    if not needed:
        return [f"No blocker is needed: {never} near one."]
    enough, idle = counted(needed, "blocker is", "blockers are"), len(record.nodes) - needed
    return [f"{enough} enough: {never} near the other {idle:,}."]


def _verdict(record: ChoiceRecord) -> str:
    """Say how good the choice is known to be: proved best, certified within a ratio, or only the best found."""
    has_costs = record.plan.costs.was_given
    best = record.objective.superlative(has_costs)
    if record.optimal:
        return f"This choice is proved the {best} possible."
    found = f"This choice is the {best} found"
    if (ratio := record.certified_ratio) is not None:
        return f"{found}, and almost surely gets at least {math.floor(100 * ratio)}% of the best possible reach."
    if record.has_bound:
        return f"{found}, and {record.objective.bound_in_words(record.bound, has_costs)}."
    return f"{found}; a better one may exist."
