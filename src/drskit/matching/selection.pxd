cimport cython
from drskit.matching.problem cimport Problem, Side

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Selection:
    cdef Problem problem
    cdef Side gold, system
    cdef int width, size, capacity
    cdef long long link_count, end_count
    cdef int* start
    cdef int* count
    cdef int* others

    cdef void select_all(self) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef void add(self, int edge, int* others, int count) noexcept nogil
    cdef void tally(self, int edge, int count) noexcept nogil
    cdef void tally_room(self) noexcept nogil
