from knockon._kernels._c cimport ConstI32s, I32s, I64s, U8s, i32, i64, u64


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
    cdef inline i64 _numbered_run(self, i64 number) except -1 nogil


cdef class LiveEdgeRuns(Runs):
    cdef i64 append_live(self, i32 node, u64 key, I32s out, i64 tail) except -1 nogil
    cdef i64 list_news(self, i32 node, i64 since, u64 key, I32s hearers, I64s dues) except -1 nogil
    cdef i64 list_outside_news(self, u64 key, I32s hearers, I64s dues) except -1 nogil
