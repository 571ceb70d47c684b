from knockon._kernels.search.priced import PricedAnnealer as PricedAnnealer
