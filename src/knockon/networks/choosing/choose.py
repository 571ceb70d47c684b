"""`choose_seeds` and `choose_blockers`: from their keywords to a Problem, and from its Solution to a result."""

from dataclasses import replace

import numpy as np

from knockon._arguments import option, whole_number
from knockon._data.accepted import Nodes, Rng
from knockon._data.labels import Labels
from knockon._notices import notify
from knockon._parallel.streams import random_seed
from knockon._parallel.threads import thread_count
from knockon._wording import counted, listed
from knockon.errors import InputError
from knockon.networks.arguments import RuleValue, as_rule, seed_ids
from knockon.networks.choosing.effort import searching
from knockon.networks.choosing.problem import Goal, Problem, Solution
from knockon.networks.choosing.results import Blockers, ChoiceRecord, SeedSet
from knockon.networks.choosing.schedule import solve
from knockon.networks.experiment import Experiment
from knockon.networks.models.linear import LinearModel
from knockon.networks.models.threshold import CascadeRecord, ThresholdModel
from knockon.networks.network import NetworkLike, labelled_graph

_REPLAYS = 1000


def choose_seeds(
    network: NetworkLike,
    budget: int | None = None,
    *,
    threshold: RuleValue | None = None,
    count: RuleValue | None = None,
    more_than: bool = False,
    random_thresholds: bool = False,
    seconds: float | None = None,
    effort: float = 1,
    rng: Rng | None = None,
    jobs: int | None = None,
) -> SeedSet:
    """Find a small set of seeds that reaches everyone or, with a budget, that many seeds that reach most.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes.
    budget
        How many seeds to choose.
    threshold, count, more_than
        The rule, as in `spread`.
    random_thresholds
        With a budget, whether to maximise the mean reach of `simulate`, in place of that under a fixed rule.
    seconds
        How long to search, in place of a fixed effort. The result then depends on the machine's speed.
    effort
        A multiple of the default amount of work.
    rng
        A number that repeats the result of a fixed effort, on any number of threads, or a NumPy generator.
    jobs
        The most threads to use; by default, one for each core.

    Notes
    -----
    The problem is NP-hard, so the answer is the best that was found unless `optimal` is true. The default effort is
    that of 50,000 passes over the network, and at most about a billion edges, which takes seconds. Memory is linear
    in the nodes and edges. Ctrl-C ends the search and returns the best so far.

    Examples
    --------
    >>> choose_seeds([("hub", "a"), ("hub", "b"), ("hub", "c")]).seeds.tolist()
    ['hub']
    """
    labelled = labelled_graph(network)
    graph, labels = labelled.graph, labelled.labels
    rng = random_seed(rng)
    jobs = thread_count(jobs)
    goal = Goal.FEWEST_SEEDS if budget is None else Goal.WIDEST_REACH
    size = 0 if budget is None else _capped(budget, len(graph), "node")
    everyone = np.arange(len(graph), dtype=np.int32)

    if random_thresholds:
        if budget is None or threshold is not None or count is not None or more_than:
            raise InputError(f"{option('random_thresholds', True)} needs a {option('budget')}, and takes no fixed rule")
        linear = LinearModel(graph)
        solution = _search(Problem(linear, goal, everyone, size), effort, seconds, rng, jobs)
        runs = Experiment.of(linear, rng, solution.nodes).run(_REPLAYS, jobs)
        return SeedSet(ChoiceRecord(goal, solution, runs, labels, rng))

    model = ThresholdModel(graph, as_rule(labels, threshold, count, more_than).needed(graph))
    solution = _search(Problem(model, goal, everyone, size), effort, seconds, rng, jobs)
    replay = model.spread(solution.nodes)
    _check_replay(replay, len(graph) if budget is None else solution.value)
    return SeedSet(ChoiceRecord(goal, solution, replay, labels, rng))


def choose_blockers(
    network: NetworkLike,
    seeds: Nodes,
    budget: int,
    *,
    threshold: RuleValue | None = None,
    count: RuleValue | None = None,
    more_than: bool = False,
    seconds: float | None = None,
    effort: float = 1,
    rng: Rng | None = None,
    jobs: int | None = None,
) -> Blockers:
    """Find the nodes whose refusal to believe leaves the fewest believers.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes.
    seeds
        Those who believe in round 0. They cannot be blocked.
    budget
        How many blockers to choose.
    threshold, count, more_than
        The rule, as in `spread`.
    seconds, effort, rng, jobs
        As in `choose_seeds`.

    Notes
    -----
    The problem is NP-hard, and the search costs what that of `choose_seeds` does.

    Examples
    --------
    >>> choose_blockers([("a", "b"), ("b", "c")], ["a"], budget=1).blockers.tolist()
    ['b']
    """
    labelled = labelled_graph(network)
    graph, labels = labelled.graph, labelled.labels
    rng = random_seed(rng)
    seeded = seed_ids(labels, seeds)
    model = ThresholdModel(graph, as_rule(labels, threshold, count, more_than).needed(graph))
    size = _capped(budget, len(graph) - len(seeded), "non-seed")
    before = model.spread(seeded)

    # Only a node that would believe is worth blocking. What is left of the budget goes to the others.
    believers = np.flatnonzero(before.rounds > 0).astype(np.int32)
    problem = Problem(model, Goal.LOWEST_REACH, believers, min(size, len(believers)), seeded)
    solution = _search(problem, effort, seconds, rng, thread_count(jobs))
    others = problem.by_falling_degree(np.flatnonzero(before.rounds < 0).astype(np.int32))
    solution = replace(solution, nodes=np.append(solution.nodes, others)[:size])

    after = model.spread(seeded, solution.nodes)
    _check_replay(after, solution.value)
    _report_idle_blockers(after, labels)
    return Blockers(ChoiceRecord(problem.goal, solution, after, labels, rng), before.reached)


def _capped(budget: int, available: int, noun: str) -> int:
    size = whole_number(budget, "budget", 0)
    if size > available:
        notify(f"the budget is {size:,}, but there is no more than {counted(available, noun)} to choose")
    return min(size, available)


def _search(problem: Problem, multiple: float, seconds: float | None, rng: int, jobs: int) -> Solution:
    title = "Choosing blockers" if problem.goal is Goal.LOWEST_REACH else "Choosing seeds"
    with searching(title, problem.graph, multiple, seconds, rng, jobs) as effort:
        solution = solve(problem, effort)
    if effort.stop.is_set():
        notify("the search was interrupted; this is the best that it had found")
    return solution


def _check_replay(replay: CascadeRecord, claimed_reach: float) -> None:
    """The replay shares no code with the searches, so it catches a fault in any of them."""
    if replay.reached != claimed_reach:
        raise RuntimeError("the chosen nodes failed their replay, which is a fault in knockon")


def _report_idle_blockers(cascade: CascadeRecord, labels: Labels) -> None:
    blockers = np.sort(cascade.blocked)
    idle = blockers[cascade.support()[blockers] < cascade.model.needed.least[blockers]]
    if len(idle):
        names = listed(labels.take(idle).array.tolist())
        notify(f"the reach is the same without {counted(len(idle), 'blocker')} who would not believe anyway: {names}")
