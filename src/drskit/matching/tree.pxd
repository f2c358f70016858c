cimport cython
from drskit.matching.incumbent cimport Incumbent
from drskit.matching.program cimport Program
from drskit.matching.search cimport Search
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Tree:
    cdef Workspace work
    cdef Search search
    cdef Incumbent best
    cdef Program root, node, trial
    cdef int depth
    cdef long long next_dive
    cdef int* decision
    cdef int* path
    cdef int* ceiling

    cdef void explore(self) noexcept nogil
    cdef void branch_and_bound(self) noexcept nogil
    cdef void dive(self, Program program) noexcept nogil
    cdef int pick(self) noexcept nogil
    cdef bint backtrack(self) noexcept nogil
    cdef void apply_decisions(self, Program source) noexcept nogil
    cdef int open_ceiling(self, int current) noexcept nogil
