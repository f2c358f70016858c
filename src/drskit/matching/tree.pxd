cimport cython
from drskit.matching.archive cimport Archive
from drskit.matching.branching cimport Branching
from drskit.matching.incumbent cimport Incumbent
from drskit.matching.program cimport Program
from drskit.matching.search cimport Search
from drskit.matching.symmetry cimport Orbit
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Tree:
    cdef Workspace work
    cdef Search search
    cdef Incumbent best
    cdef Program root, node, trial
    cdef Archive archive
    cdef Branching branching
    cdef Orbit gold_orbit, system_orbit
    cdef int depth, favoured_count, refused_count
    cdef long long next_dive
    cdef int* decision
    cdef int* path
    cdef int* ceiling
    cdef int* favoured
    cdef int* refused

    cdef void explore(self) noexcept nogil
    cdef void branch_and_bound(self) noexcept nogil
    cdef void dive(self, Program program) noexcept nogil
    cdef int descend(self, int ceiling) noexcept nogil
    cdef bint backtrack(self) noexcept nogil
    cdef int take_second_branch(self, Program source) noexcept nogil
    cdef void refuse(self, int origin) noexcept nogil
    cdef int visit(self, Program source, int ceiling) noexcept nogil
    cdef void apply_decisions(self, Program source) noexcept nogil
    cdef int open_ceiling(self, int current) noexcept nogil
