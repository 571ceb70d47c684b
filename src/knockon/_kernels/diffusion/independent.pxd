cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstI32s, ConstI64s, ConstU8s, I32s, I64s, i32, i64, u64
from knockon._kernels.diffusion.reverse cimport ReverseSampler
from knockon._kernels.diffusion.runs cimport LiveEdgeRuns


@cython.final
cdef class LiveEdgeSampler:
    cdef ConstI64s offsets
    cdef ConstI32s targets
    cdef ConstDoubles coins
    cdef ConstU8s meshes
    cdef ConstDoubles running_hazards
    cdef ConstU8s is_skipped
    cdef i64 edge_mask  # turns an edge into its place among the chances and meshes
    cdef i64 sieved  # what is added to an edge that passed the sieve
    cdef I64s gathered  # edges that wait for their coins

    cdef inline i32 prefetch_list(self, i32 node) except -1 nogil
    cdef inline i64 append_live(self, i32 node, u64 key, I32s out, i64 tail) except -1 nogil
    cdef inline i64 gather(self, i32 node, u64 key, i64 count) except -1 nogil
    cdef inline i64 toss(self, i64 count, u64 key, I32s out, i64 tail) except -1 nogil
    cdef inline i64 _toss_evenly(self, i64 count, u64 key, I32s out, i64 tail) except -1 nogil
    cdef i64 _sieve_through(self, i64 first, i64 end, u64 key, i64 count) except -1 nogil
    cdef inline u64 _sieve(self, i64 first, i64 size, u64 key) noexcept nogil
    cdef i64 _skip_evenly(self, i64 edge, i64 end, u64 key, i64 count) except -1 nogil
    cdef i64 _skip_through(self, i64 edge, i64 end, u64 key, i64 count) except -1 nogil


@cython.final
cdef class IndependentRuns(LiveEdgeRuns):
    cdef LiveEdgeSampler sampler
    cdef I32s heard  # the targets of one round's live edges, with repeats

    cdef i64 _tell(self, i64 head, i64 tail, u64 key) except -1 nogil


@cython.final
cdef class IndependentReverseSampler(ReverseSampler):
    cdef LiveEdgeSampler sampler
