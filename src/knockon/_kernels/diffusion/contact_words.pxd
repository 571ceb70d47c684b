cimport cython

from knockon._kernels._c cimport ConstI32s, ConstI64s, I64s, U64s, i32, i64, u64
from knockon._kernels.diffusion.sir cimport SirRuns
from knockon._kernels.diffusion.words cimport Words


@cython.final
cdef class ContactWords(Words):
    cdef SirRuns sir
    cdef ConstI32s contacts
    cdef ConstI32s sources
    cdef ConstI32s targets
    cdef ConstI64s rounds
    cdef U64s infected  # for each node, the lanes in which it was infected and has not been seen to stop
    cdef I64s onsets  # for each node and lane, the round after which it makes tries,
    cdef I64s stops  # and the last in which it does
    cdef i64 last_stop  # of anyone in any lane
    cdef i64 place  # of the next contact in the sweep

    cdef inline int _follow_courses(self, i32 node, u64 lanes) except -1 nogil
    cdef bint _try(self, i64 place, u64 lanes) except -1 nogil
