from knockon._kernels.closure import Closure as Closure
