cimport cython

from knockon._kernels._c cimport Doubles, I64s, i32, i64
from knockon._kernels.diffusion.runs cimport LiveEdgeRuns
from knockon._kernels.oracles.outbreak cimport Outbreak
from knockon._kernels.oracles.scorer cimport Scorer


@cython.final
cdef class Outbreaks(Scorer):
    cdef Outbreak outbreak
    cdef LiveEdgeRuns runs
    cdef i64 allowed_work
    cdef i64 fewest_runs
    cdef i64 most_runs
    cdef i64 scale
    cdef i64 stride
    cdef readonly i64 count  # of the runs that were last made
    cdef bint has_margins
    cdef Doubles margins  # for each node, what blocking it saves, or what releasing it costs short of any escape
    cdef I64s escapes  # for each blocker, the runs in which its release was not followed to its end
    cdef i64 followed_escapes
    cdef double escaped_value  # what those added, beyond the point at which the others were left
    cdef i64 escape_work

    cdef int _make_runs(self, bint with_margins) except -1 nogil
    cdef int _start_run(self, i64 number) except -1 nogil
    cdef int _add_harm(self, i32 blocker) except -1 nogil
