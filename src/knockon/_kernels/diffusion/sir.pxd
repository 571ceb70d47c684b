cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstI32s, ConstI64s, I32s, I64s, i32, i64, u64
from knockon._kernels.diffusion.events cimport EventRuns
from knockon._kernels.diffusion.reverse cimport ReverseSampler


cdef double exponential(u64 key, u64 counter) noexcept nogil
cdef double duration(u64 key, i32 node, double recovery) noexcept nogil


@cython.final
cdef class SirRuns(EventRuns):
    cdef ConstI64s offsets
    cdef ConstI32s targets
    cdef ConstI64s contact_rounds
    cdef ConstDoubles hazards
    cdef ConstDoubles peaks
    cdef double recovery
    cdef double outside
    cdef I64s earliest  # for each node, the first round for which it has news; 0 for none
    cdef I32s hearers  # the news that was last listed
    cdef I64s dues

    cdef inline i64 _try_edges(self, i32 node, i64 since, u64 key, I32s hearers, I64s dues) except -1 nogil
    cdef inline i64 _try_contacts(self, i32 node, i64 since, u64 key, I32s hearers, I64s dues) except -1 nogil
    cdef inline int _schedule(self, i64 count) except -1 nogil


@cython.final
cdef class SirReverseSampler(ReverseSampler):
    cdef ConstI64s offsets
    cdef ConstI32s tellers
    cdef ConstDoubles hazards
    cdef ConstDoubles peaks
    cdef double recovery
