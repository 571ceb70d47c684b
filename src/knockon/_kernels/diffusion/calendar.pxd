cimport cython

from knockon._kernels._c cimport I64s, i64, u64
from knockon._kernels.diffusion.agenda cimport Agenda


@cython.final
cdef class Calendar:
    cdef Agenda later
    cdef I64s items  # of the entries in the lists, from 1
    cdef I64s earlier_entries  # for each entry, the one before it in its list; 0 for none
    cdef I64s last_entries  # for each round modulo 64, the last entry of its list
    cdef u64 busy_days  # bit d says whether the round `due` + d has any
    cdef i64 entries
    cdef i64 due
    cdef i64 item

    cdef int add(self, i64 due, i64 item) except -1 nogil
    cdef bint take(self) except -1 nogil
    cdef inline int _go_to(self, i64 due) except -1 nogil
