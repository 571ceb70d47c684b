cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstI32s, ConstI64s, I64s, i32, i64, u64
from knockon._kernels.diffusion.agenda cimport Agenda
from knockon._kernels.diffusion.reverse cimport ReverseSampler
from knockon._kernels.diffusion.sir cimport Course


@cython.final
cdef class TimedSirReverseSampler(ReverseSampler):
    cdef ConstI64s offsets
    cdef ConstI32s tellers
    cdef ConstI64s contact_rounds
    cdef ConstI64s last_rounds
    cdef ConstDoubles hazards
    cdef ConstDoubles peaks
    cdef Course course
    cdef double outside
    cdef i64 horizon
    cdef Agenda agenda  # of nodes, due at minus the last round in which their infection would be in time
    cdef I64s searched_from  # for each node, the round from which its infections have been looked for,
    cdef I64s searched_in  # and the number of the set in which that was
    cdef I64s listed_in  # for each node, the number of the last set of which it was a member
    cdef I64s successes  # for each lasting contact, how many have gone on the agenda,
    cdef I64s succeeded_in  # and the number of the set in which that was
    cdef i64 sets
    cdef i64 entries  # that the set at hand has taken from the agenda

    cdef i64 _grow_set(self, i32 root, i64 lane, i64 count) except -1 nogil
    cdef inline i64 _first_success(self) except -1 nogil
    cdef inline bint _is_infected_from_outside(self, i32 node, i64 earliest, i64 latest, u64 key) except -1 nogil
    cdef int _follow_edges(self, i32 node, i64 latest, u64 key) except -1 nogil
    cdef int _follow_contacts(self, i32 node, i64 earliest, i64 latest, u64 key) except -1 nogil
    cdef int _follow_lasting_contacts(self, i32 node, i64 earliest, i64 latest, u64 key) except -1 nogil
    cdef int _add_successes(self, i64 contact, i64 first, i64 last, double hazard, u64 key) except -1 nogil
