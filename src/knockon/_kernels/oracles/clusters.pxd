cimport cython

from knockon._kernels._c cimport ConstDoubles, ConstI32s, ConstI64s, Doubles, I32s, I64s, i32, i64
from knockon._kernels.oracles.scorer cimport Scorer


@cython.final
cdef class Clusters(Scorer):
    cdef ConstI64s offsets
    cdef ConstI32s linked
    cdef ConstDoubles masses
    cdef ConstDoubles values
    cdef i64 cases
    cdef double total
    cdef Doubles savings  # for each node, over all worlds
    cdef bint has_savings
    # For each cell. A leader stands for its cluster, as in union-find.
    cdef I32s leaders
    cdef Doubles cluster_masses
    cdef Doubles cluster_values
    cdef I64s seen_in  # the number of the last look that counted it
    cdef i64 looks
    # For the cluster that is being searched, by place.
    cdef I32s place_of
    cdef I32s node_at
    cdef I32s parents
    cdef I32s highest  # the first place that a link from here or below leads to
    cdef I64s next_links
    cdef Doubles masses_below  # itself included
    cdef Doubles values_below
    cdef Doubles masses_cut  # of itself and of the parts that would fall off with it
    cdef Doubles values_cut

    cdef inline i32 _leader(self, i32 cell) except -1 nogil
    cdef double _harm(self, i32 node) except -1 nogil
    cdef int _put_back(self, i32 node) except -1 nogil
    cdef inline int _join(self, i32 one, i32 other) except -1 nogil
    cdef int _find_clusters(self) except -1 nogil
    cdef inline i64 _search(self, i64 base, i32 root) except -1 nogil
    cdef inline int _discover(self, i64 base, i32 node, i32 place, i32 parent) except -1 nogil
    cdef inline int _settle(self, i64 base, i64 size) except -1 nogil
