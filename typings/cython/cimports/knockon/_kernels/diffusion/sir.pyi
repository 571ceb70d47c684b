from knockon._kernels.diffusion.sir import duration as duration
from knockon._kernels.diffusion.sir import exponential as exponential
