# What the models' kernels see of runs.py.

from knockon._kernels._c cimport ConstI32s, I32s, U8s, i64, u64


cdef class Runs:
    cdef I32s believers
    cdef I32s rounds
    cdef U8s is_open
    cdef ConstI32s eligible
    cdef i64 fixed_seeds
    cdef i64 seeds
    cdef u64 key

    cdef i64 cascade(self, u64 key) except? -1 nogil
    cdef int _draw_seeds(self, u64 key) except? -1 nogil
