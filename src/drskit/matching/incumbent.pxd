cimport cython
from drskit.matching.greedy cimport Greedy
from drskit.matching.problem cimport Problem

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Incumbent:
    cdef Problem problem
    cdef int matched, upper_bound
    cdef bint too_large
    cdef int* image
    cdef int* matched_weight
    cdef int* rival_image
    cdef int* rival_weight
    cdef int* preimage
    cdef int* parent
    cdef int* advantage

    cdef void start(self, int* image) noexcept nogil
    cdef int gap(self) noexcept nogil
    cdef bint proven(self) noexcept nogil
    cdef bint is_final(self) noexcept nogil
    cdef void recombine(self, int* image) noexcept nogil
    cdef int evaluate(self, int* image, int* used, int* matched_weight) noexcept nogil
    cdef void join_dependent(self) noexcept nogil
    cdef int changed_end(self, int edge) noexcept nogil

cdef void search_neighbourhoods(Incumbent incumbent, Greedy greedy, long long until) noexcept nogil
