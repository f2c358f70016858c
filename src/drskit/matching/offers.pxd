cimport cython
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Offers:
    cdef int variable_count, waiting
    cdef int* count
    cdef int* partner
    cdef long long* score
    cdef long long* best
    cdef int* heap
    cdef int* position

    cdef void clear(self) noexcept nogil
    cdef bint improve(self, int variable, int partner, long long score) noexcept nogil
    cdef void add(self, int variable, int partner, long long score) noexcept nogil
    cdef int take(self, int* owner, int* image) noexcept nogil
    cdef void promote(self, int variable, long long score) noexcept nogil
    cdef void sink(self, int variable) noexcept nogil
