cimport cython
from drskit.matching.branch_and_bound cimport Tree
from drskit.matching.incumbent cimport Incumbent
from drskit.matching.node_solver cimport NodeSolver
from drskit.matching.program cimport Program
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class TreeSearch:
    cdef Workspace work
    cdef NodeSolver solver
    cdef Incumbent incumbent
    cdef Program root, core
    cdef Tree whole_tree, core_tree
    cdef long long tolerance

    cdef void run(self) noexcept nogil
    cdef void settle_root(self) noexcept nogil
    cdef bint search_core(self, long long steps) noexcept nogil
