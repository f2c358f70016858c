cimport cython
from drskit.matching.incumbent cimport Incumbent
from drskit.matching.problem cimport Problem
from drskit.matching.side cimport Side
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Partition:
    cdef Workspace work
    cdef Problem problem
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
    cdef int* partners
    cdef int* image

    cdef void search(self, Incumbent best) noexcept nogil
    cdef bint pair_off(self, int cell) noexcept nogil
    cdef bint try_pair(self, int variable, int partner) noexcept nogil
    cdef bint begin(self) noexcept nogil
    cdef bint refine(self) noexcept nogil
    cdef void touch_neighbours(self, Side side, int offset, int cell, int place) noexcept nogil
    cdef void touch(self, int node, int hits) noexcept nogil
    cdef bint split_by_hits(self) noexcept nogil
    cdef void mark(self, int node) noexcept nogil
    cdef bint split_marked(self, int cell) noexcept nogil
    cdef int add_cell(self, int start, int stop) noexcept nogil
    cdef void assign(self, int cell, int start, int stop) noexcept nogil
    cdef void schedule(self, int cell) noexcept nogil
