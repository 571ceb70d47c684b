from knockon._kernels.oracles.outbreak import Outbreak as Outbreak
