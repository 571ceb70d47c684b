cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstI32s, ConstI64s, I64s, i32, i64, u64
from knockon._kernels.diffusion.agenda cimport Agenda
from knockon._kernels.diffusion.reverse cimport ReverseSampler


@cython.final
cdef class TimedSirReverseSampler(ReverseSampler):
    cdef ConstI64s offsets
    cdef ConstI32s tellers
    cdef ConstI64s contact_rounds
    cdef ConstDoubles hazards
    cdef ConstDoubles peaks
    cdef double recovery
    cdef double outside
    cdef i64 horizon
    cdef Agenda agenda  # of nodes, due at minus the last round in which their infection would be in time
    cdef I64s searched_from  # for each node, the round from which its infections have been looked for,
    cdef I64s searched_in  # and the number of the set in which that was
    cdef i64 sets

    cdef i64 _grow_set(self, i32 root, i64 lane, i64 count) except -1 nogil
    cdef inline i64 _earliest(self, i32 node, i64 latest, u64 key) except -1 nogil
    cdef inline bint _is_infected_from_outside(self, i32 node, i64 earliest, i64 latest, u64 key) except -1 nogil
    cdef int _follow_edges(self, i32 node, i64 latest, u64 key) except -1 nogil
    cdef int _follow_contacts(self, i32 node, i64 earliest, i64 latest, u64 key) except -1 nogil
