cimport cython

from knockon._kernels._c cimport ConstI32s, Doubles, I64s, i32, i64
from knockon._kernels.diffusion.runs cimport LiveEdgeRuns
from knockon._kernels.oracles.outbreak cimport Outbreak
from knockon._kernels.oracles.scorer cimport Scorer


@cython.final
cdef class Outbreaks(Scorer):
    cdef Outbreak outbreak
    cdef LiveEdgeRuns runs
    cdef ConstI32s first_cases
    cdef i64 size  # the number of runs
    cdef bint has_margins
    cdef Doubles margins  # for each node, what blocking it saves, or what releasing it costs short of any escape
    cdef I64s escapes  # for each blocker, the runs in which its release was not followed to its end
    cdef i64 followed_escapes
    cdef double escaped_value  # what those added, beyond the point at which the others were left
    cdef i64 escape_work

    cdef int _make_runs(self, bint with_margins) except -1 nogil
    cdef int _add_harm(self, i32 blocker) except -1 nogil
