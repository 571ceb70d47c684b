cimport cython

from knockon._kernels._c cimport ConstI64s, ConstU8s, Doubles, I32s, I64s, i32, i64, u64
from knockon._kernels.diffusion.agenda cimport Agenda
from knockon._kernels.diffusion.runs cimport LiveEdgeRuns
from knockon._kernels.metered cimport Metered


@cython.final
cdef class Outbreak(Metered):
    cdef LiveEdgeRuns runs
    cdef ConstI64s values
    cdef ConstU8s roles
    cdef bint time_matters
    cdef bint has_contacts
    cdef i64 last_round
    cdef i64 speaker_work
    cdef u64 key
    cdef Agenda agenda
    cdef I32s listed_hearers  # what the model has just listed
    cdef I64s listed_dues
    # For each piece of news.
    cdef i64 news
    cdef I32s tellers  # a place
    cdef I32s hearers  # a node
    cdef I64s dues
    cdef I64s earlier_news  # the hearer's piece before it, plus 1
    # For each node.
    cdef I64s last_news  # plus 1
    cdef I64s since  # the round of its first news
    cdef I64s trial_since  # the same, while another choice of blockers is tried
    cdef I32s first_teller
    cdef I32s place_of  # 0 if it does not believe
    cdef I32s heard  # the nodes that had any news,
    cdef i64 hearer_count  # and their number
    # For each place.
    cdef i64 places
    cdef I32s node_at
    cdef I64s first_told  # where its own news begins
    cdef I32s above  # its first teller, which is then lifted to its dominator where time does not matter
    cdef I32s first_child
    cdef I32s next_sibling
    cdef Doubles worth_below
    cdef I32s changed  # the places or nodes that a trial has touched
    cdef bint is_cut_short

    cdef int begin(self, u64 key) except -1 nogil
    cdef int seed(self, i32 node) except -1 nogil
    cdef i64 spread(self) except -1 nogil
    cdef int add_savings(self, Doubles savings) except -1 nogil
    cdef i64 released(self, i32 blocker, i64 most_speakers) except -1 nogil
    cdef inline i64 _list_news(self, i32 node, i64 since) except -1 nogil
    cdef inline int _tell(self, i32 teller, i32 node, i64 due) except -1 nogil
    cdef bint _lift_dominators(self) except -1 nogil
    cdef i64 _still_reached(self, i32 blocked) except -1 nogil
    cdef inline i64 _unsettle_below(self, i32 top) except -1 nogil
    cdef inline int _hear_others(self, i32 node) except -1 nogil
    cdef inline int _tell_again(self, i32 place, i64 since, i32 blocked_node) except -1 nogil
