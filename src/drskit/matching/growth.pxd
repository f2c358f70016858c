cimport cython
from drskit.matching.offers cimport Offers
from drskit.matching.problem cimport Problem
from drskit.matching.side cimport Side
from drskit.matching.workspace cimport Workspace

cdef int VOTE

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Growth:
    cdef Workspace work
    cdef Side gold, system
    cdef Problem problem
    cdef Offers offers
    cdef int size
    cdef int* image
    cdef int* owner
    cdef int* gold_forms
    cdef int* system_forms

    cdef void clear(self) noexcept nogil
    cdef void fix(self, int variable, int partner) noexcept nogil
    cdef void suggest(self, int variable, int partner, long long score) noexcept nogil
    cdef int take(self) noexcept nogil
    cdef int missing_pairs(self, int form, int other) noexcept nogil
    cdef void complete(self) noexcept nogil
    cdef void seed(self, int kind) noexcept nogil
    cdef void spread(self, int variable) noexcept nogil
    cdef void vote_among(self, int gold_count, int system_count) noexcept nogil
    cdef void vote(self, int form, int other, int rivals) noexcept nogil
    cdef long long shared_labels(self, int variable, int partner) noexcept nogil
