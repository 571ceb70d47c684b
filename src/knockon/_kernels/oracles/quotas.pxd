cimport cython

from knockon._kernels._c cimport ConstI64s, i64
from knockon._kernels.oracles.scorer cimport Scorer


@cython.final
cdef class Quotas(Scorer):
    cdef Scorer reach
    cdef ConstI64s quotas
    cdef i64 reward
    cdef i64 penalty

    cdef int _rescore(self) except -1 nogil
