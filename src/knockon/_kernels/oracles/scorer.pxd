from knockon._kernels._c cimport ConstI32s, I64s, U8s, i32, i64, u8
from knockon._kernels.metered cimport Metered


cdef class Scorer(Metered):
    cdef U8s roles
    cdef u8 chosen_role
    cdef readonly i64 score
    cdef ConstI32s groups
    cdef I64s group_scores

    cdef inline int credit(self, i32 node, i64 worth) except -1 nogil
    cdef int assign(self, i32 node, u8 role) except -1 nogil
    cdef bint would_matter(self, i32 node) except -1 nogil
    cdef i64 change(self, i32 node) except? -1 nogil
    cdef int choose(self, i32 node) except -1 nogil
    cdef int release(self, i32 node) except -1 nogil
    cdef int flip(self, i32 node) except -1 nogil
