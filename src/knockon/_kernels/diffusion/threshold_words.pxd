cimport cython

from knockon._kernels._c cimport ConstI64s, I32s, I64s, U8s, U64s, i32, i64, u64
from knockon._kernels.diffusion.edge_words cimport EdgeWords
from knockon._kernels.diffusion.neighbour_counts cimport NeighbourCounts
from knockon._kernels.diffusion.threshold cimport Thresholds


@cython.final
cdef class ThresholdWords(EdgeWords):
    cdef ConstI64s weights
    cdef Thresholds thresholds
    cdef ConstI64s totals
    cdef i64 stride  # between the slices of two nodes
    cdef U64s slices  # from the lowest digit up
    cdef U8s depths  # how many slices a node uses; 0 until it has drawn its needs
    cdef I32s supported  # the nodes that have
    cdef i64 supported_count
    cdef I64s counters  # of one node, by lane
    cdef U8s blocks  # one block of each of those
    cdef NeighbourCounts tellers
    cdef double listening_work  # what a round would take from the hearers' side, as it was last found

    cdef inline int _listen(self) except -1 nogil
    cdef inline u64 _take_counts(self, i32 node, i64 depth) noexcept nogil
    cdef inline u64 _take_digit(self, i64 place, u64 taken, u64 borrow) noexcept nogil
    cdef inline u64 _take_one(self, i32 node, u64 borrow) noexcept nogil
    cdef inline u64 _take(self, i32 node, u64 lanes, u64 amount) noexcept nogil
    cdef int _draw_needs(self, i32 node) except -1 nogil
    cdef inline int _slice_block(self, i32 node, i64 depth) except -1 nogil
