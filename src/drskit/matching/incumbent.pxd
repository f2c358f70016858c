cimport cython
from drskit.matching.problem cimport Problem

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Incumbent:
    cdef Problem problem
    cdef int matched, upper_bound
    cdef int* image
    cdef int* earned
    cdef int* rival_image
    cdef int* rival_earned
    cdef int* owner
    cdef int* parent
    cdef int* advantage

    cdef void start(self, int* image) noexcept nogil
    cdef bint proven(self) noexcept nogil
    cdef bint final(self) noexcept nogil
    cdef void absorb(self, int* image) noexcept nogil
    cdef int evaluate(self, int* image, int* used, int* earned) noexcept nogil
    cdef void join_dependent(self) noexcept nogil
    cdef int changed_end(self, int form) noexcept nogil
