from knockon._kernels._c cimport ConstI32s, I32s, I64s, U64s, i32, i64, u64
from knockon._kernels.diffusion.runs cimport Runs


cdef int add_to_lanes(I64s out, i64 row, u64 lanes, i64 value) except -1 nogil
cdef int count_lanes(U64s words, i64 length, I64s counts, i64 start) except -1 nogil


cdef class Words:
    cdef Runs runs
    cdef U64s closed  # for each node, the lanes in which it believes or is blocked
    cdef U64s heard  # and those in which it was convinced in the round at hand
    cdef I32s hearers  # the nodes for which there are some
    cdef i64 hearer_count
    cdef I32s front
    cdef U64s front_lanes
    cdef i64 front_count
    cdef I32s touched  # the nodes that were closed in some lane since the last start
    cdef i64 touched_count
    cdef i64 round  # of the front
    cdef u64 lanes  # those that are in use
    cdef u64 key  # for the random numbers of the whole word
    cdef U64s keys  # of each lane's run
    cdef bint is_one_run  # whether all the lanes have the same key
    cdef I64s counts
    cdef I64s sizes
    cdef I32s no_choice
    cdef I64s stop_sums  # of the tally at hand, or empty
    cdef readonly bint is_sweeping  # whether its work hardly depends on how many lanes are in use
    cdef double most_work  # at which a pilot is given up
    cdef readonly double work  # the edges that words have passed
    cdef readonly double lane_work  # those that the same runs would have passed one by one

    cdef int spread(self) except -1 nogil
    cdef int forget(self) except -1 nogil
    cdef i64 begin(self, i64 first, i64 last, ConstI32s choices, i64 start, i64 stride, i64 width, bint blocking) except -1 nogil
    cdef int begin_each(self, ConstI32s seeds, i64 start, i64 end, i64 number) except -1 nogil
    cdef int advance(self) except -1 nogil
    cdef int count_front(self) except -1 nogil
    cdef inline int _open_lane(self, i64 lane, i64 number, ConstI32s chosen, i64 start, i64 end, bint blocking) except -1 nogil
    cdef inline int _turn(self) except -1 nogil
    cdef inline int _touch(self, i32 node) except -1 nogil
    cdef inline int _clear(self) except -1 nogil


# Let a node believe from the round at hand, in those of the lanes in which it is open. It stands here to be inlined.
cdef inline int convince(Words words, i32 node, u64 lanes) except -1 nogil:
    lanes &= ~words.closed[node]
    # Whether a node is new is unpredictable, so it is always written and kept only if it is.
    words.hearers[words.hearer_count] = node
    words.hearer_count += (lanes != 0) & (words.heard[node] == 0)
    words.heard[node] |= lanes
    words.closed[node] |= lanes
    return 0
