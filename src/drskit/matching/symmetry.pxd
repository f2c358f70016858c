cimport cython
from drskit.matching.incumbent cimport Incumbent
from drskit.matching.problem cimport Problem, Side
from drskit.matching.program cimport Program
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
    cdef bint individualise(self, int node, int partner) noexcept nogil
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

cdef int find_isomorphism(Incumbent incumbent) except -1
cdef bint make_discrete(Partition partition, long long until, bint at_random) noexcept nogil

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Orbit:
    cdef Workspace work
    cdef Problem problem
    cdef Side side
    cdef Partition partition
    cdef int node, link_count
    cdef int* part
    cdef int* parent
    cdef int* candidates

    cdef void find(self, int origin, Program program, int* pinned, int pin_count) noexcept nogil
    cdef bint contains(self, int origin) noexcept nogil
    cdef int node_of(self, int origin) noexcept nogil
    cdef void flag_live_edges(self, Program program) noexcept nogil
    cdef void join_images(self) noexcept nogil
