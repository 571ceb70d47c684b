cimport cython

from knockon._kernels._c cimport ConstI32s, ConstI64s, I32s, I64s, i32, i64, u64
from knockon._kernels.diffusion.calendar cimport Calendar
from knockon._kernels.diffusion.events cimport EventRuns
from knockon._kernels.diffusion.runs cimport LiveEdgeRuns, Runs


@cython.final
cdef class History:
    cdef Runs runs
    cdef LiveEdgeRuns live_runs  # these three are `runs` again, or None if it is of another kind
    cdef EventRuns event_runs
    cdef I64s span  # of one believer, as `find_span` gives it
    cdef ConstI64s offsets
    cdef ConstI32s targets
    cdef ConstI64s weights
    cdef ConstI32s no_choice
    cdef I32s hearers  # the news that was last listed
    cdef I64s dues
    cdef Calendar changes  # in the number of spreaders; it also sorts believers by round
    cdef bint has_change  # whether the one that was taken last is still to be counted
    cdef I64s row_of  # for each believer, one more than its row of events; 0 for other nodes
    cdef I64s tellers  # for each believer, how many pieces of news came in its round
    cdef u64 key  # of the run that was last replayed

    cdef int _claim_hearers(self, i32 teller, i64 since, I64s rounds, I32s sources) except -1 nogil
    cdef i64 _list_news(self, i32 teller, i64 since) except -1 nogil
    cdef i64 _replay(self, i64 number) except -1 nogil
    cdef inline i64 _round(self, i64 at) except -1 nogil
    cdef int _list_changes(self, i64 size) except -1 nogil
    cdef i64 _take_changes(self, i64 last_round) except? -1 nogil
