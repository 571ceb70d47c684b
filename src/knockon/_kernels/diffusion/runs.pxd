from knockon._kernels._c cimport ConstI32s, I32s, I64s, U8s, U64s, i32, i64, u64


cdef class Runs:
    cdef I32s believers
    cdef I32s rounds
    cdef U8s is_open
    cdef i64 fixed_seeds
    cdef i64 random_seeds
    cdef i64 seeds
    cdef i32 deadline
    cdef u64 key

    cdef i64 cascade(self, u64 key) except -1 nogil
    cdef i64 spread_round(self, i64 head, i64 tail, u64 key) except -1 nogil
    cdef int reset(self, i64 speakers, i64 size) except -1 nogil
    cdef int add_rounds(self, i64 size, u64 key, I64s round_sums, I64s stop_sums) except -1 nogil
    cdef i64 run_with(self, ConstI32s chosen, i64 start, i64 end, bint blocking, i64 number) except -1 nogil
    cdef inline int add_seed(self, i32 node) except -1 nogil
    cdef u64 open_run(self, ConstI32s chosen, i64 start, i64 end, bint blocking, i64 number) except? 0 nogil
    cdef int close_run(self, ConstI32s chosen, i64 start, i64 end) except -1 nogil
    cdef bint find_span(self, i32 node, i64 since, u64 key, I64s span) except -1 nogil
    cdef inline int _count_nodes(self, i64 size, i64 number, I64s reached, U64s outcomes) except -1 nogil
    cdef i64 period(self, i64 since) except -1 nogil


cdef class LiveEdgeRuns(Runs):
    cdef i64 append_live(self, i32 node, u64 key, I32s out, i64 tail) except -1 nogil
    cdef i64 list_news(self, i32 node, i64 since, u64 key, I32s hearers, I64s dues) except -1 nogil
    cdef i64 list_outside_news(self, u64 key, I32s hearers, I64s dues) except -1 nogil
