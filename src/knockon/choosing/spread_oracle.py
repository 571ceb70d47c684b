"""What a search needs of a model: a kernel that scores a choice, and keeps the score as the choice changes."""

import math
from abc import ABC, abstractmethod
from fractions import Fraction

from knockon._data.arrays import Ids
from knockon._kernels.oracles.scorer import Scorer
from knockon.choosing.effort import Effort


class SpreadOracle(ABC):
    """An oracle gives the value of a choice and the gain of a change. It knows nothing of costs or objectives.

    A score times `per_score` is the reach, either exactly or on average over a sample of runs. Blockers have negative
    scores, so that a higher score is always better.
    """

    per_score = Fraction(1)
    is_submodular = False  # whether no node's gain ever rises as others are chosen
    has_ready_gains = False  # whether one pass over the sample gives every node's gain, while a change costs as much

    @abstractmethod
    def scorer(self, chosen: Ids) -> Scorer:
        """Return a new kernel, for one thread, in which these nodes are chosen."""

    def promising_first(self, nodes: Ids, scorer: Scorer) -> Ids:
        """Return the nodes in the order in which to weigh them. By default that is as they come, by falling degree."""
        return nodes

    def reach(self, score: int) -> float:
        """Convert a scorer's score to a reach, which is an int if it is whole."""
        reach = abs(score) * self.per_score
        return reach.numerator if reach.denominator == 1 else float(reach)

    def reach_of(self, chosen: Ids) -> float:
        return self.reach(self.scorer(chosen).score)

    def charged_reach_of(self, chosen: Ids, effort: Effort) -> float:
        """Return the reach of a choice, and charge the work of finding it to an effort."""
        scorer = self.scorer(chosen)
        effort.spend(scorer.take_work())
        return self.reach(scorer.score)

    def score_for(self, reach: float) -> int:
        """Return the least score of seeds that have this reach."""
        score = math.ceil(Fraction(reach) / self.per_score)
        return score - 1 if score and self.reach(score - 1) >= reach else score  # the reach may have been rounded up
