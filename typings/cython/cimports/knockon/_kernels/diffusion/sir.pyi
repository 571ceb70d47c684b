from knockon._kernels.diffusion.sir import Course as Course
from knockon._kernels.diffusion.sir import SirRuns as SirRuns
from knockon._kernels.diffusion.sir import exponential as exponential
from knockon._kernels.diffusion.sir import failures as failures
