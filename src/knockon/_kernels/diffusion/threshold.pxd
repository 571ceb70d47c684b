cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstI32s, ConstI64s, I64s, U64s, i32, i64, u64
from knockon._kernels.diffusion.runs cimport Runs


@cython.final
cdef class Thresholds:
    cdef ConstDoubles quantiles
    cdef ConstDoubles scales
    cdef ConstI64s fixed
    cdef double tie_factor

    cdef i64 need(self, i64 node, u64 key) except -1 nogil
    cdef int fill_by_key(self, i64 node, U64s keys, i64 first, i64 end, I64s out) except -1 nogil
    cdef inline double _amount(self, i64 node, u64 key) noexcept nogil
    cdef inline i64 _whole(self, double amount) noexcept nogil


@cython.final
cdef class ThresholdRuns(Runs):
    cdef ConstI64s offsets
    cdef ConstI32s targets
    cdef ConstI64s weights
    cdef Thresholds thresholds
    cdef I64s missing  # 0 for a node that has not drawn yet, and never again after that

    cdef inline i64 _lend_support(self, i32 node, u64 key, i64 tail) except -1 nogil
