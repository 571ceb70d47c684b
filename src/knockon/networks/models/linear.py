"""The linear threshold model: each run draws every node's threshold uniformly from 0 to 1.

Kempe, Kleinberg and Tardos, "Maximizing the spread of influence through a social network", KDD 2003.
"""

from dataclasses import dataclass

from knockon._kernels.linear import LinearRuns, LinearSampler
from knockon.networks.graph import Graph
from knockon.networks.models.protocol import Setting


@dataclass(frozen=True)
class LinearModel:
    graph: Graph

    def runner(self, setting: Setting) -> LinearRuns:
        return LinearRuns(self.graph.outgoing, self.graph.incoming, setting)

    def sampler(self, key: int) -> LinearSampler:
        return LinearSampler(self.graph.incoming, key)
