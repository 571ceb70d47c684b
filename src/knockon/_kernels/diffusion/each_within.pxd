cimport cython

from knockon._kernels._c cimport I32s, I64s, U8s, U64s, i64
from knockon._kernels.diffusion.each cimport EachSeed


@cython.final
cdef class EachWithin(EachSeed):
    cdef I64s offsets  # of each node's live edges
    cdef I32s targets
    cdef U64s known
    cdef U64s heard  # as `known`, with what came in the round at hand
    cdef I32s front  # the nodes that learnt something in the last round
    cdef I32s hearers
    cdef U8s is_hearer
    cdef I32s believers  # of any seed in the block
    cdef U8s is_believer
    cdef i64 believer_count
    cdef U64s column  # one word of each believer
    cdef I64s sizes  # of each seed in the block
    cdef i64 block  # whose sizes those are; -1 for none

    cdef inline i64 _seed(self, i64 first) except -1 nogil
    cdef inline int _spread(self, i64 hearers) except -1 nogil
    cdef inline i64 _tell(self, i64 speakers) except -1 nogil
    cdef inline i64 _believe(self, i64 hearers) except -1 nogil
    cdef inline int _count(self) except -1 nogil
