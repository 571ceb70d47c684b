cimport cython

from knockon._kernels._c cimport ConstI32s, ConstI64s, Doubles, I32s, i32, i64


@cython.final
cdef class ActivityFilter:
    cdef ConstI32s periods
    cdef i32 last
    cdef ConstI64s offsets
    cdef ConstI32s sources
    cdef ConstI32s holding_out
    cdef Doubles active  # for each adopter, the chance that it spreads in the period `known_until`,
    cdef Doubles stopped  # and that it does not, which is kept apart since it may be tiny
    cdef Doubles failing  # the chance of its share of that period's failures for each follower, if it spreads
    cdef Doubles before  # for each source of one follower, the chance from the causes that are listed before it
    cdef I32s known_until
    cdef I32s waiting  # its neighbours who are still at risk after that period
    cdef I32s adopting  # its followers in the period at hand
    cdef double hazard
    cdef double chance
    cdef double recovery
    cdef double failed  # the chance of the failures so far is scale × exp(-failed)
    cdef double scale

    cdef inline int _begin(self, i64 place) except -1 nogil
    cdef inline i64 _count_adopting(self, i64 start) except -1 nogil
    cdef inline double _adopt(self, i64 place, double outside) except -1 nogil
    cdef inline int _open_period(self, i32 source, i32 period) except -1 nogil
    cdef int _advance(self, i64 source, i32 period) except -1 nogil
    cdef inline int _observe(self, i64 source, double active, double stopped) except -1 nogil
