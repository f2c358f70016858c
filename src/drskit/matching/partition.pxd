cimport cython
from drskit.matching.side cimport Side
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Partition:
    cdef Workspace work
    cdef Side left, right
    cdef int variables, nodes, cell_count, pending_count, touched_count
    cdef int* order
    cdef int* position
    cdef int* cell
    cdef int* hits
    cdef int* touched
    cdef int* start
    cdef int* stop
    cdef int* marked
    cdef int* pending
    cdef int* is_pending
    cdef int* candidates
    cdef int* present

    cdef bint begin(self, int kind_count) noexcept nogil
    cdef int cell_size(self, int node) noexcept nogil
    cdef bint try_pair(self, int node, int partner) noexcept nogil
    cdef void undo(self, int cell_count) noexcept nogil
    cdef bint refine(self) noexcept nogil
    cdef void touch_neighbours(self, Side side, int offset, int cell, int place) noexcept nogil
    cdef void touch(self, int node, int hits) noexcept nogil
    cdef bint split_by_hits(self) noexcept nogil
    cdef void mark(self, int node) noexcept nogil
    cdef bint split_marked(self, int cell) noexcept nogil
    cdef int add_cell(self, int start, int stop) noexcept nogil
    cdef void assign(self, int cell, int start, int stop) noexcept nogil
    cdef void schedule(self, int cell) noexcept nogil
