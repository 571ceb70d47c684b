# Hashing and random numbers, with the functions that shape their distributions.

from libc.math cimport exp, expm1, log, log1p
from libc.stdint cimport int64_t, uint64_t


# The SplitMix64 finaliser: a bijection in which every input bit affects every output bit.
cdef inline uint64_t mix(uint64_t word) noexcept nogil:
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


# Random numbers are a function of a key and a counter, so no result depends on who computes which part.
cdef inline uint64_t draw(uint64_t key, uint64_t counter) noexcept nogil:
    return mix(key + counter * 0x9E3779B97F4A7C15ULL)


# In [0, 1).
cdef inline double uniform(uint64_t word) noexcept nogil:
    return <int64_t>(word >> 11) * (1.0 / 9007199254740992.0)


# In 0..bound - 1.
cdef inline int64_t below(uint64_t word, int64_t bound) noexcept nogil:
    return <int64_t>(uniform(word) * bound)
