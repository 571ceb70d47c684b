cimport cython

from knockon._kernels._c cimport ConstDoubles, I32s, i32, i64, u64
from knockon._kernels.metered cimport Metered


cdef class PricedAnnealer(Metered):
    cdef ConstDoubles costs
    cdef double budget
    cdef public double aim
    cdef readonly double price
    cdef readonly double cost
    cdef u64 key
    cdef u64 draws
    cdef I32s pool
    cdef I32s place_in_pool
    cdef readonly i64 pool_size

    cdef u64 word(self) noexcept nogil
    cdef double tolerance(self, double heat) noexcept nogil
    cdef int steer_price(self, double factor) except -1 nogil
    cdef i32 draw_from_pool(self) except -1 nogil
    cdef int enter_pool(self, i32 node) except -1 nogil
    cdef int leave_pool(self, i32 node) except -1 nogil
