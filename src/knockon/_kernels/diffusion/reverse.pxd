cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstU8s, I32s, I64s, U8s, U64s, i32, i64, u64


cdef class ReverseSampler:
    cdef I32s nodes
    cdef U8s lanes
    cdef U64s keys
    cdef I32s sources
    cdef U8s source_lanes
    cdef ConstU8s is_seed
    cdef u64 met_lanes
    cdef i64 detours  # steps that took about as long as to add a member, and added none

    cdef i64 list_sources(self, i64 first, i64 last) except -1 nogil


@cython.final
cdef class SetSampler:
    cdef ReverseSampler model
    cdef u64 key
    cdef i64 deadline
    cdef ConstDoubles running_values
    cdef i64 strata
    cdef ConstU8s is_seed
    cdef ConstU8s is_contender
    cdef U64s lanes_of  # for each node
    cdef I64s places  # for each lane: how many members it keeps, and then where they go
    cdef i64 stored  # of `sizes`
    cdef i64 used  # of `members`
    cdef readonly i64 met
    cdef readonly i64 steps  # all the members that were drawn
    cdef readonly i64 room  # that `members` needs for one batch of sets

    cdef i32 _plant_roots(self, i64 first, i64 lanes) except -1 nogil
    cdef inline i32 _root(self, double place) except -1 nogil
    cdef i64 _grow(self, i64 tail) except -1 nogil
    cdef inline i64 _admit(self, i64 sources, i64 tail) except -1 nogil
    cdef i64 _keep_contenders(self, i64 size, I64s counts) except -1 nogil
    cdef i32 _store(self, i64 lanes, i64 kept, I64s alone, I32s sizes, I32s members) except -1 nogil
