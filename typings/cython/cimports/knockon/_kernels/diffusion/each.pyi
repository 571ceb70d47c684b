from knockon._kernels.diffusion.each import EachSeed as EachSeed
