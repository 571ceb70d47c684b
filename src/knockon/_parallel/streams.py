"""Random numbers that do not depend on who computes which part: each part has a key of its own."""

import numpy as np

from knockon._support.arguments import whole_number

_FRESH_SEEDS = 10**9  # a fresh seed is shown to the user, who should be able to type it


def random_seed(rng: int | np.random.Generator | None) -> int:
    """Return the seed with which a result can be repeated: `rng` itself, or one drawn from it, or a fresh one."""
    if rng is None or isinstance(rng, np.random.Generator):
        return int(np.random.default_rng(rng).integers(_FRESH_SEEDS))
    return whole_number(rng, "rng", 0)


def random_key(*path: int) -> int:
    """Derive a 64-bit random key for the kernels from some integers, such as a seed and a task's number.

    The same integers always give the same key, and any others give an independent one.
    """
    return int(np.random.SeedSequence([len(path), *path]).generate_state(1, np.uint64)[0])
