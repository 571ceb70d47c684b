cimport cython

from knockon._kernels._c cimport I64s, i64


@cython.final
cdef class Agenda:
    cdef I64s dues  # the heap, from place 1
    cdef I64s items
    cdef i64 size
    cdef i64 due
    cdef i64 item

    cdef int add(self, i64 due, i64 item) except -1 nogil
    cdef int take(self) except -1 nogil
