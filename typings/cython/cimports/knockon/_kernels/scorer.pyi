from knockon._kernels.scorer import Scorer as Scorer
