cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstI32s, ConstI64s, Doubles, I32s, I64s, U8s, i32, i64
from knockon._kernels.search.priced cimport PricedAnnealer


@cython.final
cdef class PartitionAnnealer(PricedAnnealer):
    cdef ConstI64s offsets
    cdef ConstI32s neighbours
    cdef ConstDoubles masses
    cdef ConstDoubles values
    cdef i64 cases
    cdef double spring
    cdef readonly double record
    cdef U8s best_blockers
    cdef I32s part_of  # for each node; the part may have been merged into another since
    cdef I32s queue
    # For each part.
    cdef i64 parts
    cdef I32s merged_into
    cdef Doubles part_masses
    cdef Doubles part_values
    cdef I64s met_in  # the number of the last look that met it,
    cdef i64 looks
    cdef Doubles met_masses  # and the totals of the neighbours whom that look found in it
    cdef Doubles met_values
    cdef Doubles met_costs

    cdef inline double _price_now(self) noexcept nogil
    cdef inline i32 _part(self, i32 node) except -1 nogil
    cdef inline double _rise(self, i32 part, double mass, double value) except? -1 nogil
    cdef inline int _try_blocking(self, i32 node, double heat) except -1 nogil
    cdef inline int _try_releasing(self, i32 node, double heat) except -1 nogil
    cdef inline i64 _meet_parts(self, i32 node) except -1 nogil
    cdef inline i32 _unused_part(self) except -1 nogil
    cdef int _release(self, i32 node, i32 home, i64 count) except -1 nogil
    cdef int _block(self, i32 node) except -1 nogil
    cdef int _find_clusters(self) except -1 nogil
    cdef inline int _fill(self, i32 root, i32 part) except -1 nogil
