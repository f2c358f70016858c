cimport cython
from drskit.matching.formulation cimport Formulation
from drskit.matching.problem cimport Problem, Side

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
    cdef long long* gold_rows
    cdef long long* system_rows
    cdef int* run_start
    cdef int* run_variable
    cdef int* run_size
    cdef int* run_of

    cdef bint fit(self) noexcept nogil
    cdef int allocate(self) except -1
    cdef void list_runs(self) noexcept nogil
    cdef void lay_out(self) noexcept nogil
    cdef void share_evenly(self) noexcept nogil
    cdef void price_evenly(self, Side side, long long* price) noexcept nogil
    cdef int run_count(self, int role) noexcept nogil
    cdef int* runs_of(self, int role) noexcept nogil
    cdef void link_costs(self, int edge, int* cost) noexcept nogil
    cdef void pair_costs(self, int variable, long long* cost) noexcept nogil
    cdef void load(self, Formulation formulation) noexcept nogil
    cdef void store(self, Formulation formulation, int reach) noexcept nogil
    cdef void hold_the_rest(self, Formulation formulation, int reach, long long* cost) noexcept nogil
    cdef unsigned short* cell(self, Formulation formulation, int row) noexcept nogil
