# What a cluster adds to the mean reach.

from libc.math cimport pow
from libc.stdint cimport int64_t


# A cluster is reached if a first case lands in it. Each of that many `cases` does so with the chance of its `mass`.
cdef inline double exposure(double mass, double value, int64_t cases) noexcept nogil:
    if mass >= 1:
        return value
    return value * (mass if cases == 1 else 1 - pow(1 - mass, cases))
