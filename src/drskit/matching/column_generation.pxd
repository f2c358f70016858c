cimport cython
from drskit.matching.formulation cimport Formulation
from drskit.matching.incumbent cimport Incumbent
from drskit.matching.multipliers cimport Multipliers
from drskit.matching.node_solver cimport NodeSolver
from drskit.matching.pricing cimport Pricing
from drskit.matching.selection cimport Selection
from drskit.matching.selector cimport Selector, Support
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class ColumnGeneration:
    cdef Workspace work
    cdef Incumbent incumbent
    cdef Multipliers multipliers
    cdef Pricing pricing
    cdef Selection selection
    cdef Formulation formulation
    cdef NodeSolver solver
    cdef Support support
    cdef Selector selector
    cdef long long bound, pace
    cdef int rounds, next_dive

    cdef void begin(self) noexcept nogil
    cdef void advance(self, long long until) noexcept nogil
    cdef void run_round(self) noexcept nogil
    cdef bint is_thin(self) noexcept nogil
    cdef void solve_selection(self) noexcept nogil
    cdef void dive(self) noexcept nogil
    cdef void price(self) noexcept nogil
    cdef long long gap(self) noexcept nogil
    cdef void write(self, Formulation formulation) noexcept nogil
