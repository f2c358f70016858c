cimport cython
from drskit.matching.partition cimport Partition
from drskit.matching.problem cimport Problem
from drskit.matching.program cimport Program
from drskit.matching.side cimport Side
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Orbit:
    cdef Workspace work
    cdef Problem problem
    cdef Side side
    cdef Partition partition
    cdef int node
    cdef int* part
    cdef int* parent
    cdef int* candidates

    cdef void find(self, int origin, Program program, int* pinned, int pin_count) noexcept nogil
    cdef bint holds(self, int origin) noexcept nogil
    cdef int node_of(self, int origin) noexcept nogil
    cdef void flag_live_forms(self, Program program) noexcept nogil
    cdef void join_images(self) noexcept nogil
