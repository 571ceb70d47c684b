cimport cython

from knockon._kernels._c cimport I32s, i32, i64
from knockon._kernels.diffusion.edge_words cimport EdgeWords
from knockon._kernels.diffusion.runs cimport LiveEdgeRuns


@cython.final
cdef class LaneRuns(LiveEdgeRuns):
    cdef EdgeWords words
    cdef I32s rounds_by_lane
    cdef i64 word  # that was run last
    cdef i64 lane

    cdef inline i32 _round_of(self, i32 node) except -1 nogil
    cdef inline int _run_word(self, i64 word) except -1 nogil
