cimport cython
from drskit.matching.program cimport Program

cdef void flag_in_play(Program program) noexcept nogil

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Core:
    cdef Program part
    cdef int* source_row
    cdef long long* floor

    cdef bint advance(self, Program program) noexcept nogil
    cdef bint copy_choices(self, Program program) noexcept nogil
    cdef void copy_rows(self, Program program) noexcept nogil
    cdef void write_back(self, Program program) noexcept nogil
