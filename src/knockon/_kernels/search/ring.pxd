cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstI32s, ConstI64s, I64s, U8s, i32, i64
from knockon._kernels.search.priced cimport PricedAnnealer


@cython.final
cdef class RingAnnealer(PricedAnnealer):
    cdef ConstI64s offsets
    cdef ConstI32s targets
    cdef ConstI64s weights
    cdef ConstDoubles values
    cdef double first_price
    cdef U8s is_inside
    cdef I64s missing  # the support that each node lacks from the region
    cdef readonly double value  # of the region, without the seeds
    cdef readonly double record
    cdef U8s best_ring
    cdef bint is_record_unmarked

    cdef inline double _rise(self, i32 node) except? -1 nogil
    cdef int _flip(self, i32 node) except -1 nogil
    cdef int _lend_support(self, i32 node, i64 sign) except -1 nogil
    cdef inline int _note_record(self) except -1 nogil
    cdef int _mark_record(self) except -1 nogil
