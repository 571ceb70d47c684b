"""Checking the keywords about seeds and blocked nodes, and turning them into node ids."""

import math
from fractions import Fraction

import numpy as np

from knockon._data.accepted import Nodes
from knockon._data.arrays import Array, Ids
from knockon._data.columns import to_list
from knockon._data.decimals import exact
from knockon._data.labels.labels import Labels
from knockon._data.labels.scores import given_nodes, picked_nodes
from knockon._support.arguments import whole_number
from knockon._support.messages import counted, option
from knockon.errors import InputError, notify
from knockon.networks.labelled import LabelledGraph
from knockon.networks.node_columns import ByNode, node_column

_FEWEST_PLACES = 3  # fewer scores run 1, 2 and so on by chance


def given_seeds(network: LabelledGraph, seeds: Nodes | None, seeds_column: ByNode | None) -> Nodes:
    """Return the seeds that are listed, or else the nodes with a yes in `seeds_column`. Only one may be given."""
    if seeds is not None and seeds_column is None:
        return seeds
    if seeds is not None or seeds_column is None:
        raise InputError(f"give either {option('seeds')} or {option('seeds_column')}")
    is_seed = node_column(network, seeds_column, "seeds_column").flags()
    if not is_seed.any():
        raise InputError(f"{option('seeds_column')} marks nobody; mark the seeds with 1 or yes")
    return network.labels.array[is_seed]


def check_one_start(seeds: Nodes | None, random_seeds: object, is_needed: bool) -> None:
    """Refuse `seeds` together with `random_seeds`, and refuse the lack of both if one `is_needed`."""
    given = (seeds is not None) + (random_seeds is not None)
    if given > 1 or (is_needed and not given):
        raise InputError(f"give either {option('seeds')} or {option('random_seeds')}")


def seed_ids(labels: Labels, seeds: Nodes | None, keyword: str = "seeds") -> Ids:
    return _distinct_ids(labels, seeds, keyword, "seed")


def seed_and_blocked_ids(labels: Labels, seeds: Nodes | None, blocked: Nodes | None) -> tuple[Ids, Ids]:
    """Return the sorted ids of the seeds and of the blocked nodes. No node may be both."""
    seeded = seed_ids(labels, seeds)
    barred = _distinct_ids(labels, blocked, "blocked", "blocked node")
    both = np.intersect1d(seeded, barred, assume_unique=True) if len(barred) else barred
    if len(both):
        raise InputError(f"{labels[both[0]]!r} is both a seed and blocked; it can be only one")
    return seeded, barred


def ids_in_order(labels: Labels, seeds: Nodes) -> Ids:
    """Return the seeds' ids in the order given, without repeats. Seeds that come with scores go highest first."""
    given = given_nodes(labels, seeds, "seeds")
    ids = labels.require(given.labels, "seed", "the network")
    if given.scores is not None:
        ids = ids[_highest_first(to_list(given.scores))]
    _, first_places = np.unique(ids, return_index=True)
    return ids[np.sort(first_places)]


def _highest_first(scores: list[float | None]) -> Array:
    """Order the rows by their scores. Ties keep their order, a missing score comes last, and a False is left out."""
    numbers = np.array(scores, float)
    if len(numbers) >= _FEWEST_PLACES and numbers.min() in (0, 1) and (np.diff(np.sort(numbers)) == 1).all():
        cause = f"the numbers in {option('seeds')} could be places, with the lowest first, or scores"
        raise InputError(f"{cause}; pass a list of the nodes, best first")
    order = np.argsort(-numbers, kind="stable")
    return np.array([row for row in order if scores[row] is not False], np.int64)


def _distinct_ids(labels: Labels, nodes: Nodes | None, keyword: str, noun: str) -> Ids:
    """Return the sorted ids of these nodes, each once, with a notice if some were repeated."""
    picked = picked_nodes(labels, () if nodes is None else nodes, keyword)
    listed = np.sort(labels.require(picked, noun, "the network"))
    ids: Ids = listed[np.diff(listed, prepend=-1) != 0]
    if len(ids) < len(listed):
        notify(f"merged {counted(len(listed) - len(ids), f'repeated {noun}')}")
    return ids


def random_seed_count(given: object, nodes: int, blocked: int) -> int:
    """Work out how many seeds to draw, from a number or from a share of the nodes such as "10%" or 0.1."""
    amount = exact(given)
    is_percentage = str(given).strip().endswith("%")
    if amount is None or not (is_percentage or 0 < amount < 1):
        count = int(amount) if amount is not None and amount.denominator == 1 else given
        return whole_number(count, "random_seeds", 0, nodes - blocked)
    count = math.floor(amount * nodes + Fraction(1, 2))
    share = f"{option('random_seeds', given)} of {counted(nodes, 'node')}"
    if count < 1:
        raise InputError(f"{share} rounds to nobody; give a larger share, or a number of seeds")
    if count > nodes - blocked:
        raise InputError(f"{share} is {count:,}, but only {nodes - blocked:,} can be seeds")
    return count
