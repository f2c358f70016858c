cimport cython
from drskit.matching.bound cimport Bound
from drskit.matching.formulation cimport Formulation
from drskit.matching.greedy cimport Greedy
from drskit.matching.incumbent cimport Incumbent
from drskit.matching.problem cimport Side
from drskit.matching.program cimport Program
from drskit.matching.relaxation cimport WorkingSet
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Rounding:
    cdef Workspace work
    cdef Side gold
    cdef Formulation formulation
    cdef Greedy greedy
    cdef int* link_start
    cdef int* links

    cdef void round(self, Program program) noexcept nogil
    cdef void advise(self, int origin, int primal) noexcept nogil
    cdef void suggest(self, int origin, long long score) noexcept nogil
    cdef void list_links(self, Program program) noexcept nogil
    cdef void follow_links(self, Program program) noexcept nogil
    cdef void spread(self, Program program, int variable) noexcept nogil
    cdef void vote(self, Program program, int edge) noexcept nogil
    cdef long long open_primal(self, Program program, int link) noexcept nogil

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class NodeSolver:
    cdef Workspace work
    cdef Incumbent incumbent
    cdef Greedy greedy
    cdef Formulation formulation
    cdef Program root
    cdef Bound bound
    cdef WorkingSet working_set
    cdef Rounding rounding
    cdef int* undecided_until

    cdef void begin(self) noexcept nogil
    cdef void tighten_root(self, long long until) noexcept nogil
    cdef int tighten(self, Program program, int upper_bound, int patience, long long until) noexcept nogil
    cdef void relax(self, Program program, long long until) noexcept nogil
    cdef void sweep(self, Program program, int times) noexcept nogil
    cdef int assess(self, Program program, int upper_bound) noexcept nogil
    cdef void round(self, Program program) noexcept nogil
    cdef void dive(self, Program program) noexcept nogil
