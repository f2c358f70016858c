cimport cython
from drskit.matching.formulation cimport Formulation
from drskit.matching.program cimport Program

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Bound:
    cdef Formulation formulation
    cdef long long total
    cdef long long* reduced_cost
    cdef long long* multiplier

    cdef int compute(self, Program program) noexcept nogil
    cdef long long certify(self, Program program) noexcept nogil
    cdef void descend(self, Program program, bint last) noexcept nogil
    cdef long long gap(self, int matched) noexcept nogil
    cdef int fix_by_reduced_cost(self, Program program, int matched) noexcept nogil
