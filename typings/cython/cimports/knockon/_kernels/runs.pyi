from knockon._kernels.runs import LiveEdgeRuns as LiveEdgeRuns
from knockon._kernels.runs import Runs as Runs
