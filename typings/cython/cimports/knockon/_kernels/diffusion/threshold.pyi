from knockon._kernels.diffusion.threshold import ThresholdRuns as ThresholdRuns
from knockon._kernels.diffusion.threshold import Thresholds as Thresholds
