# What the searches' kernels see of closure.py.

cimport cython

from knockon._kernels._c cimport ConstI32s, ConstI64s, I32s, I64s, U8s, i32, i64, u8


@cython.final
cdef class Closure:
    cdef ConstI64s offsets
    cdef ConstI32s targets
    cdef ConstI64s weights
    cdef ConstI64s worth
    cdef I64s missing
    cdef I64s slack
    cdef I64s stamps
    cdef U8s roles
    cdef I32s queue
    cdef u8 chosen_role
    cdef i64 clock
    cdef readonly i64 score
    cdef readonly i64 work

    cdef int choose(self, i32 node) except? -1 nogil
    cdef int release(self, i32 node) except? -1 nogil
    cdef bint would_matter(self, i32 node) except? -1 nogil
    cdef int _assign(self, i32 node, u8 role) except? -1 nogil
    cdef int _flood(self, i64 tail) except? -1 nogil
    cdef int _retract(self, i32 node) except? -1 nogil
