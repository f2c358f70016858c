cimport cython
from drskit.matching.program cimport Program

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Bound:
    cdef long long total
    cdef long long* profit
    cdef long long* price

    cdef int compute(self, Program program) noexcept nogil
    cdef void polish(self, Program program, bint last) noexcept nogil
    cdef long long margin(self, int matched) noexcept nogil
    cdef int flag_promising(self, Program program, int matched) noexcept nogil
