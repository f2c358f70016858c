cimport cython
from drskit.matching.formulation cimport Formulation
from drskit.matching.program cimport Program

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Branching:
    cdef Formulation formulation
    cdef long long* progress
    cdef long long* trials

    cdef int pick(self, Program program) noexcept nogil
    cdef void learn(self, int origin, long long margin_before, long long margin) noexcept nogil
    cdef long long promise(self, int origin) noexcept nogil
    cdef int variable(self, int origin, int end) noexcept nogil
