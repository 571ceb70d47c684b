cimport cython

from knockon._kernels._c cimport ConstI32s, ConstI64s, U64s, i32, i64, u64


@cython.final
cdef class NeighbourCounts:
    cdef ConstI64s offsets
    cdef ConstI32s sources
    cdef U64s speaking
    cdef U64s slices

    cdef i64 count(self, i32 node, u64 lanes) except -1 nogil
    cdef inline i64 _add_eights(self, u64 carry, i64 depth) except -1 nogil
