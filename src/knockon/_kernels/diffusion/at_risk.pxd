cimport cython

from knockon._kernels._c cimport ConstI32s, ConstI64s, I32s, I64s, i32, i64


@cython.final
cdef class RiskCounter:
    cdef ConstI64s offsets
    cdef ConstI32s targets
    cdef i64 node_count
    cdef I32s spared  # for each node, the periods that were left after it adopted; 0 if it never did
    cdef I32s seen  # for each node, its neighbours who adopted while it was at risk
    cdef I32s place_of  # for each node, one more than its place among the adopters; 0 if it is none

    cdef inline i64 _expose(self, i32 adopter, I64s at_least) except -1 nogil
    cdef inline int _forget(self, ConstI32s nodes, i64 start, i64 end, i64 edges) except -1 nogil
