cimport cython

from knockon._kernels._c cimport ConstI32s, ConstI64s, I32s, I64s, i64
from knockon._kernels.diffusion.threshold cimport Thresholds
from knockon._kernels.diffusion.events cimport EventRuns


@cython.final
cdef class TimedThresholdRuns(EventRuns):
    cdef ConstI64s offsets
    cdef ConstI32s targets
    cdef ConstI64s contact_rounds
    cdef ConstI64s last_rounds
    cdef ConstI64s amounts
    cdef bint add_up
    cdef I64s gains  # for each contact with an amount, what it adds to its hearer's support
    cdef I64s heaviest  # for each node, the heaviest contact that it has had with the speaker
    cdef Thresholds thresholds
    cdef I64s last_met  # for each node, the number of the last speech that reached it
    cdef i64 speeches
    cdef I64s missing  # 0 for a node that has had no support yet
    cdef I32s supported
    cdef i64 count  # of `supported`

    cdef inline bint _adds_support(self, i64 contact) except -1 nogil
