from knockon._kernels._c cimport I64s, i32, i64, u64
from knockon._kernels.diffusion.calendar cimport Calendar
from knockon._kernels.diffusion.runs cimport LiveEdgeRuns


cdef class EventRuns(LiveEdgeRuns):
    cdef I64s since  # each believer's round, aligned with `believers`
    cdef Calendar agenda  # of the news to come
    cdef i64 horizon
    cdef i64 stride
    cdef i64 last_period

    cdef int begin(self, u64 key) except -1 nogil
    cdef int speak(self, i32 node, i64 since, u64 key) except -1 nogil
    cdef bint convinces(self, i32 node, i64 number, u64 key) except -1 nogil
