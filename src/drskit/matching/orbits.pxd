cimport cython
from drskit.matching.partition cimport Partition
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Orbits:
    cdef Workspace work
    cdef Partition partition
    cdef int kind_count, unpinned_cells
    cdef int* parent
    cdef int* candidates

    cdef void unpin(self) noexcept nogil
    cdef void pin(self, int node) noexcept nogil
    cdef void trace(self, int node) noexcept nogil
    cdef bint together(self, int node, int other) noexcept nogil
