"""Seeds for random thresholds, by reverse sampling (Borgs, Brautbar, Chayes and Lucier, 2014).

A random node's chain of speakers holds exactly the seeds that would reach it. So the seeds that meet the most chains
reach the most on average, and taking them greedily comes within 1 - 1/e of the best on the sample.
"""

import math
from functools import partial

import numpy as np

from knockon._data.arrays import Ids, edge_sources, group_edges
from knockon._data.facade import record_of
from knockon._kernels import listening
from knockon.networks.models import Speakers
from knockon.networks.network import Network
from knockon.networks.running import in_threads, random_key
from knockon.networks.search.effort import Effort

MAX_MEMBERS = 100_000_000  # of all chains together, which bounds memory
_BLOCK = 1 << 14
_EPSILON = 0.07


def most_influential(network: Network, budget: int, effort: Effort) -> Ids:
    """Draw chains until the seeds meet as many as IMM's bound asks for (Tang, Shi and Xiao, 2015), or time is up."""
    nodes, speakers, key = len(network), Speakers.of(record_of(network).graph), random_key(effort.rng, 0)
    choices = math.lgamma(nodes + 1) - math.lgamma(budget + 1) - math.lgamma(nodes - budget + 1)
    certainty, greedy_share = math.log(4 * nodes), 1 - 1 / math.e
    bound = greedy_share * math.sqrt(certainty) + math.sqrt(greedy_share * (choices + certainty))
    wanted = math.inf if effort.seconds else effort.scale * 2 * (bound / _EPSILON) ** 2

    def draw(block: int) -> tuple[Ids, Ids]:
        lengths, members = np.zeros(_BLOCK, np.int32), np.empty(nodes + 64 * _BLOCK, np.int32)
        seen, drawn = np.zeros(nodes, np.int64), 0
        parts: list[Ids] = []
        while drawn < _BLOCK and len(parts) < 16 and not (effort.stop[0] and block):
            lists = speakers.starts, speakers.sources, speakers.sums
            count = listening.sample_chains(*lists, key, block * _BLOCK + drawn, lengths[drawn:], members, seen)
            parts.append(members[: lengths[drawn : drawn + count].sum()].copy())
            drawn += count
        return lengths[:drawn], np.concatenate([members[:0], *parts])

    blocks: list[tuple[Ids, Ids]] = []
    count, met = 1, 0
    while count > len(blocks):
        tasks, left = [partial(draw, block) for block in range(len(blocks), count)], effort.left
        done = 1 - left if effort.seconds else met / wanted
        blocks += in_threads(tasks, effort.jobs, effort.stop, partial(effort.report, done))
        lengths, members = (np.concatenate(part) for part in zip(*blocks, strict=True))
        seeds, met = _greedy(nodes, budget, lengths, members)
        if met < wanted and not effort.stop[0] and (not effort.seconds or effort.left > 2 * (left - effort.left)):
            growth = min(2 if effort.seconds else 64, 1.1 * wanted / max(met, 1), MAX_MEMBERS / len(members))
            count = count if growth < 1.05 else max(count + 1, int(count * growth))
    return seeds


def _greedy(nodes: int, budget: int, lengths: Ids, members: Ids) -> tuple[Ids, int]:
    """Take the node on the most chains not yet met, again and again. Returns the seeds and the chains met."""
    offsets = np.append(0, np.cumsum(lengths, dtype=np.int64))
    starts, chains, _ = group_edges(nodes, (members, edge_sources(offsets)))
    gains, covered, seeds = np.diff(starts), np.zeros(len(lengths), np.int32), np.empty(budget, np.int32)
    for at in range(budget):
        seeds[at] = seed = gains.argmax()
        listening.cover_chains(chains[starts[seed] : starts[seed + 1]], offsets, members, covered, gains)
        gains[seed] = -1
    return seeds, int(covered.sum())
