"""Whether adoptions follow the network more closely than the same times would, dealt out among the same adopters.

Anagnostopoulos, Kumar and Mahdian, "Influence and correlation in social networks", KDD 2008. How closely they follow it
is measured by the maximised likelihood. The first adopters keep their time, since the model takes them as given.
"""

import math
from collections.abc import Callable

from knockon._parallel.numbered import in_order
from knockon._parallel.streams import random_key
from knockon.networks.graph import Graph
from knockon.networks.observed.cascades import Cascades
from knockon.networks.observed.likelihood import WithoutRecovery
from knockon.networks.observed.maximising import margin, maximum
from knockon.networks.observed.risk import RiskTable, RiskTabulator, edges_from_adopters

_ENOUGH_AS_CLOSE = 20  # shuffles, which give the p-value to about a fifth (Besag and Clifford, 1991)
_FEWEST_UNBEATEN = 199  # shuffles; were the p-value above 5%, all would fall short less than once in 20,000 times
_CHEAP_EDGES = 200_000  # where a shuffle takes no more, a smaller p-value is worth all the shuffles that were asked for
_TIE = 10  # margins of the search for a maximum


def shuffle_test(graph: Graph, cascades: Cascades, table: RiskTable, shuffles: int, rng: int, jobs: int) -> float:
    """Return the p-value: about the share of shuffles in which the times follow the network as closely as they did.

    It stops before that many `shuffles` once the verdict is settled. Without shuffles, the result is NaN.
    """
    if not shuffles:
        return math.nan
    observed, key = WithoutRecovery(table), random_key(rng)
    best = maximum(observed, observed.guess)
    as_high = best.value - _TIE * margin(observed, best)
    edges = edges_from_adopters(graph, cascades)
    enough_unbeaten = max(_FEWEST_UNBEATEN, shuffles * _CHEAP_EDGES // edges)

    def shuffler() -> Callable[[int], bool]:
        tabulator = RiskTabulator(graph)

        def is_as_close(number: int) -> bool:
            shuffled = WithoutRecovery(tabulator.table(cascades.shuffled(random_key(key, number))))
            return maximum(shuffled, shuffled.guess).value >= as_high

        return is_as_close

    as_close = made = 0
    for made, is_as_close in enumerate(in_order(shuffler, shuffles, jobs, edges, "Shuffling"), 1):
        as_close += is_as_close
        if as_close == _ENOUGH_AS_CLOSE:
            return as_close / made
        if made >= enough_unbeaten and not as_close:
            break
    return (1 + as_close) / (1 + made)
