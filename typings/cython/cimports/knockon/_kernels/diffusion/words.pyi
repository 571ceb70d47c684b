from knockon._kernels.diffusion.words import Words as Words
from knockon._kernels.diffusion.words import count_lanes as count_lanes

def convince(words: Words, node: int, lanes: int, /) -> int: ...
