cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstI32s, ConstI64s, I64s, U64s, i32, i64, u64
from knockon._kernels.diffusion.words cimport Words


cdef class EdgeWords(Words):
    cdef ConstI64s offsets
    cdef ConstI32s targets
    cdef I64s tried  # edges that wait to be settled
    cdef U64s tried_lanes

    cdef int settle(self, i64 count) except -1 nogil
    cdef bint tells(self, i32 teller, i64 edge, i64 since, i64 due, i64 lane) except -1 nogil
    cdef bint find_span(self, i32 node, i64 since, i64 lane, I64s span) except -1 nogil
    cdef int convince_tried(self, i64 count) except -1 nogil
    cdef inline int convince_some(self, i64 first, u64 winners, U64s lanes) except -1 nogil
    cdef inline i64 _gather(self, i64 first, i64 end, u64 lanes, i64 count) except -1 nogil


@cython.final
cdef class CoinWords(EdgeWords):
    cdef ConstDoubles chances
    cdef i64 edge_mask  # turns an edge into its place among the chances
    cdef U64s live_lanes  # of each try, as far as one pass has found them

    cdef inline i64 _toss_block(self, i64 first, i64 end, i64 place, i64 doubts) except -1 nogil
