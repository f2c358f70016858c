cimport cython
from drskit.matching.problem cimport Problem, Side
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class PairQueue:
    cdef int variable_count, waiting
    cdef int* count
    cdef int* partner
    cdef long long* score
    cdef long long* priority
    cdef int* heap
    cdef int* position

    cdef void clear(self) noexcept nogil
    cdef bint improve(self, int variable, int partner, long long score) noexcept nogil
    cdef void add(self, int variable, int partner, long long score) noexcept nogil
    cdef int take(self, int* preimage, int* image) noexcept nogil
    cdef void sift_up(self, int variable, long long score) noexcept nogil
    cdef void sift_down(self, int variable) noexcept nogil

cdef int VOTE

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Greedy:
    cdef Workspace work
    cdef Side gold, system
    cdef Problem problem
    cdef PairQueue queue
    cdef int size
    cdef int* image
    cdef int* preimage
    cdef int* gold_edges
    cdef int* system_edges

    cdef void clear(self) noexcept nogil
    cdef void fix(self, int variable, int partner) noexcept nogil
    cdef void suggest(self, int variable, int partner, long long score) noexcept nogil
    cdef int take(self) noexcept nogil
    cdef int missing_pairs(self, int edge, int other) noexcept nogil
    cdef void complete(self) noexcept nogil
    cdef void seed(self, int kind) noexcept nogil
    cdef void spread(self, int variable) noexcept nogil
    cdef void vote_among(self, int gold_count, int system_count) noexcept nogil
    cdef void vote(self, int edge, int other, int rivals) noexcept nogil
    cdef long long shared_labels(self, int variable, int partner) noexcept nogil
