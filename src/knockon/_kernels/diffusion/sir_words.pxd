cimport cython

from knockon._kernels._c cimport I32s, U8s, U64s, i32, i64, u64
from knockon._kernels.diffusion.edge_words cimport EdgeWords
from knockon._kernels.diffusion.neighbour_counts cimport NeighbourCounts


@cython.final
cdef class SirWords(EdgeWords):
    cdef i64 horizon
    cdef NeighbourCounts tellers
    cdef U64s coins  # the digits of each coin's chance
    cdef U64s waiting  # for each node, the lanes in which it is infected but does not spread yet
    cdef U64s spreading
    cdef U64s unprompted  # and those in which nobody infected it
    cdef I32s cases  # the nodes that may yet start or stop spreading in some lane
    cdef i64 case_count
    cdef I32s exposed  # the nodes that may yet be infected in some lane
    cdef U8s is_exposed
    cdef i64 exposed_count
    cdef i64 exposed_work  # of a round at all of them
    cdef U8s is_near  # marks those who are tried in the round at hand
    cdef i64 exposers  # how many of the touched nodes have had their neighbours listed
    cdef I32s onsets  # by lane and node, the round before its first tries; empty unless details are kept
    cdef I32s stops  # and that of its last

    cdef inline int _admit_front(self) except -1 nogil
    cdef inline int _list_case(self, i32 node) except -1 nogil
    cdef inline int _expose(self) except -1 nogil
    cdef inline int _list_exposed(self, i32 node) except -1 nogil
    cdef inline i64 _work_for(self, i32 node) except -1 nogil
    cdef inline bint _are_cases_few(self) except -1 nogil
    cdef inline bint _infect_near(self, u64 key) except -1 nogil
    cdef inline bint _infect_exposed(self, u64 key) except -1 nogil
    cdef inline bint _try(self, i32 node, u64 key) except -1 nogil
    cdef inline int _toss_tries(self, i32 node, u64 open_lanes, i64 depth, u64 key) except -1 nogil
    cdef inline bint _follow_courses(self, u64 key) except -1 nogil
    cdef inline int _count_stops(self, i64 stops) except -1 nogil
    cdef inline int _note(self, I32s rounds, i32 node, u64 lanes, i32 now) except -1 nogil
