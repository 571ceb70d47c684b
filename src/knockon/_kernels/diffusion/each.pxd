cimport cython

from knockon._kernels._c cimport ConstI32s, ConstI64s, I32s, I64s, i32, i64, u64
from knockon._kernels.diffusion.independent cimport LiveEdgeSampler
from knockon._kernels.diffusion.runs cimport Runs
from knockon._kernels.diffusion.words cimport Words


cdef class EachSeed:
    cdef Runs runs
    cdef ConstI32s seeds
    cdef i64 number  # of the run that `run` started last

    cdef i64 reach(self, i64 at) except -1 nogil


@cython.final
cdef class EachByWords(EachSeed):
    cdef Words words
    cdef i64 first_in_word  # the first of the seeds whose sizes the words hold; -1 for none


cdef class Worlds(EachSeed):
    cdef ConstI64s values
    cdef I64s offsets  # of each node's live edges
    cdef I32s targets
    cdef I64s last_edges  # for each component, the last edge that leaves it, plus 1; 0 for none
    cdef I64s earlier_edges  # for each such edge, the one before it, in the same form
    cdef readonly I32s components
    cdef I32s member_counts  # for each component, the seeds that `list_sets` has paired with it
    cdef readonly I64s weights
    cdef readonly I64s hub_weights
    cdef I32s found
    cdef I64s found_in  # for each component, the last search that found it
    cdef i64 searches

    cdef int weigh(self) except -1 nogil
    cdef inline int _link_components(self) except -1 nogil
    cdef inline int _choose_hub(self) except -1 nogil
    cdef inline i64 _search(self, i32 root) except -1 nogil


@cython.final
cdef class UndirectedWorlds(Worlds):
    cdef LiveEdgeSampler sampler
    cdef ConstI32s ends  # of each edge, by its number
    cdef ConstI32s others
    cdef u64 digits  # of the chance of every edge, if they are tossed by words; or else 0

    cdef inline i64 _toss_by_words(self, u64 key) except -1 nogil
