from knockon._kernels.runs import Runs as Runs
