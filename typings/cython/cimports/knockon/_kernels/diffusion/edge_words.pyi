from knockon._kernels.diffusion.edge_words import EdgeWords as EdgeWords
