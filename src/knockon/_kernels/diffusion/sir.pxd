cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstI32s, ConstI64s, I32s, I64s, i32, i64, u64
from knockon._kernels.diffusion.events cimport EventRuns
from knockon._kernels.diffusion.reverse cimport ReverseSampler


cdef double exponential(u64 key, u64 counter) noexcept nogil
cdef bint may_succeed(u64 key, u64 counter, double hazard, i64 tries) noexcept nogil
cdef i64 failures(u64 key, u64 counter, double hazard, i64 tries) noexcept nogil
cdef double duration(u64 key, i32 node, double recovery) noexcept nogil


@cython.final
cdef class Course:
    cdef double onset
    cdef double recovery
    cdef bint is_onset_continuous
    cdef bint is_recovery_continuous
    cdef i64 wait
    cdef i64 end
    cdef i64 end_as_seed

    cdef int follow(self, u64 key, i32 node, bint is_seed) except -1 nogil


@cython.final
cdef class SirRuns(EventRuns):
    cdef ConstI64s offsets
    cdef ConstI32s targets
    cdef ConstI64s contact_rounds
    cdef ConstI64s last_rounds
    cdef ConstDoubles hazards
    cdef ConstDoubles peaks
    cdef Course course
    cdef double outside
    cdef bint are_contacts_dense
    cdef I64s leads  # for each node, the rounds from its earliest news up to the horizon; 0 for none
    cdef i64 lead_mask  # all ones while a node speaks, and 0 while all of its news is wanted
    cdef I32s hearers  # the news that was last listed
    cdef I64s dues

    cdef int add_stop(self, i64 since, I64s stop_sums) except -1 nogil
    cdef inline i64 _last_useful_round(self, i32 node) except -2 nogil
    cdef i64 _try_each_edge(self, i32 node, i64 onset, i64 rounds, u64 key, I32s hearers, I64s dues) except -1 nogil
    cdef i64 _try_each_contact(self, i32 node, i64 onset, i64 stop, u64 key, I32s hearers, I64s dues) except -1 nogil
    cdef inline i64 _try_edges(self, i32 node, i64 onset, i64 rounds, u64 key, I32s hearers, I64s dues) except -1 nogil
    cdef inline i64 _try_contacts(self, i32 node, i64 onset, i64 stop, u64 key, I32s hearers, I64s dues) except -1 nogil
    cdef i64 _try_lasting_contacts(self, i32 node, i64 onset, i64 stop, u64 key, I32s hearers, I64s dues) except -1 nogil
    cdef inline int _schedule(self, i64 count) except -1 nogil


@cython.final
cdef class SirReverseSampler(ReverseSampler):
    cdef ConstI64s offsets
    cdef ConstI32s tellers
    cdef ConstDoubles hazards
    cdef ConstDoubles peaks
    cdef double recovery
