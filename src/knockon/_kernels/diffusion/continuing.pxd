cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstI32s, ConstI64s, I32s, i64
from knockon._kernels.diffusion.runs cimport Runs


@cython.final
cdef class Continuer:
    cdef Runs runs
    cdef ConstI64s starts
    cdef ConstI32s nodes
    cdef ConstI32s periods
    cdef ConstI32s known_until
    cdef ConstDoubles activity
    cdef I32s spreaders  # aligned with `nodes`, with -1 for one who has stopped

    cdef i64 _run(self, i64 cascade, i64 number) except -1 nogil
