cimport cython
from drskit.matching.formulation cimport Formulation
from drskit.matching.incumbent cimport Incumbent
from drskit.matching.node_solver cimport NodeSolver
from drskit.matching.program cimport Program
from drskit.matching.symmetry cimport Orbit
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Pseudocosts:
    cdef Formulation formulation
    cdef long long* progress
    cdef long long* trials

    cdef int pick(self, Program program, int* undecided_until) noexcept nogil
    cdef void learn(self, int origin, long long gap_before, long long gap) noexcept nogil
    cdef long long pseudocost(self, int origin) noexcept nogil
    cdef int variable(self, int origin, int end) noexcept nogil

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class WarmStarts:
    cdef Program node
    cdef unsigned char* store
    cdef long long capacity, cursor
    cdef long long* start
    cdef bint saving

    cdef void save(self, int depth) noexcept nogil
    cdef bint restore(self, int depth) noexcept nogil
    cdef void transfer(self) noexcept nogil
    cdef void move(self, void* array, long long length) noexcept nogil

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Tree:
    cdef Workspace work
    cdef NodeSolver solver
    cdef Incumbent incumbent
    cdef Program top, node, dive_program
    cdef WarmStarts warm_starts
    cdef Pseudocosts pseudocosts
    cdef Orbit gold_orbit, system_orbit
    cdef int depth, one_count, zero_count, node_bound
    cdef long long next_dive
    cdef int* decision
    cdef int* path
    cdef int* upper_bound
    cdef int* ones
    cdef int* zeros

    cdef void begin(self) noexcept nogil
    cdef bint advance(self, long long until) noexcept nogil
    cdef void dive(self, Program program) noexcept nogil
    cdef int branch_up(self, int upper_bound) noexcept nogil
    cdef bint backtrack(self) noexcept nogil
    cdef int branch_down(self, Program source) noexcept nogil
    cdef void fix_at_zero(self, int origin) noexcept nogil
    cdef int visit(self, Program source, int upper_bound) noexcept nogil
    cdef void apply_decisions(self, Program source) noexcept nogil
    cdef int global_bound(self) noexcept nogil
