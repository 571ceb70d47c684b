from knockon._kernels._c cimport ConstI64s, Doubles, I32s, I64s, U64s, i32, i64
from knockon._kernels.diffusion.runs cimport Runs
from knockon._kernels.oracles.scorer cimport Scorer


cdef class MonteCarloScorer(Scorer):
    cdef Runs runs
    cdef i64 count
    cdef ConstI64s values
    cdef I32s chosen
    cdef i64 size  # of `chosen`
    cdef bint blocking
    cdef double run_work
    cdef double believer_work
    cdef readonly Doubles promise
    cdef I64s run_values
    cdef U64s believes_in  # for each node, a bit for each run,
    cdef i64 words  # in this many words

    cdef i64 _saving(self, i32 node) except? -1 nogil
    cdef int _rescore(self) except -1 nogil
    cdef i64 _run(self, i64 size, i64 number) except -1 nogil
    cdef i64 _value(self, i64 believers) except -1 nogil
    cdef i64 _score_of(self, i64 size) except? -1 nogil
