cimport cython
from drskit.matching.program cimport Program

cdef void sweep(Program program) noexcept nogil
cdef void adapt_proximal_weight(Program program) noexcept nogil

cdef void flag_working_set(Program program) noexcept nogil

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class WorkingSet:
    cdef Program subprogram
    cdef int* source_row
    cdef long long* floor

    cdef bint advance(self, Program program) noexcept nogil
    cdef bint copy_columns(self, Program program) noexcept nogil
    cdef void copy_rows(self, Program program) noexcept nogil
    cdef void write_back(self, Program program) noexcept nogil
