from knockon._kernels.sampling import Backwards as Backwards
