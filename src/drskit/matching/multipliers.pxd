cimport cython
from drskit.matching.formulation cimport Formulation
from drskit.matching.problem cimport Problem, Side
from drskit.matching.program cimport Program

cdef int LARGEST_CELL

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Multipliers:
    cdef Problem problem
    cdef Side gold, system
    cdef int half, in_units
    cdef long long cell_count
    cdef unsigned short* cells
    cdef long long* price
    cdef long long* gold_start
    cdef long long* system_start
    cdef int* run_start
    cdef int* run_variable
    cdef int* run_size
    cdef int* run_of

    cdef bint allocate(self) except -1
    cdef void list_runs(self) noexcept nogil
    cdef void lay_out(self) noexcept nogil
    cdef void share_evenly(self) noexcept nogil
    cdef void price_evenly(self, Side side, long long* price) noexcept nogil
    cdef unsigned short* gold_rows(self, int edge, int role) noexcept nogil
    cdef unsigned short* system_rows(self, int edge, int role) noexcept nogil
    cdef int* run_variables(self, int role) noexcept nogil
    cdef int* run_sizes(self, int role) noexcept nogil
    cdef int run_count(self, int role) noexcept nogil
    cdef int* runs_of(self, int role) noexcept nogil
    cdef void link_costs(self, int edge, int* cost) noexcept nogil
    cdef void pair_costs(self, int variable, long long* cost) noexcept nogil
    cdef void load(self, Formulation formulation, Program program) noexcept nogil
    cdef void store(self, Formulation formulation, Program program) noexcept nogil
    cdef void hold_the_rest(self, Formulation formulation, Program program, long long* cost) noexcept nogil
    cdef long long reach(self, long long multiplier) noexcept nogil
    cdef unsigned short* cell(self, Formulation formulation, int row) noexcept nogil
