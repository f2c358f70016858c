cimport cython
from drskit.matching.workspace cimport Workspace

cdef int UNIT, ONE, NO_HEAD

cdef long long in_units(int weight) noexcept nogil

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Program:
    cdef Workspace work
    cdef int largest_step_size
    cdef int size, row_count, fixed_count, log_proximal_weight, cache_misses
    cdef int column_capacity, row_capacity, entry_capacity
    cdef long long constant
    cdef int* origin
    cdef int* weight
    cdef int* step_size
    cdef long long* centre
    cdef long long* shifted_cost
    cdef int* row_start
    cdef int* head
    cdef int* members
    cdef long long* multiplier
    cdef int* fixed
    cdef int* keep
    cdef int* number

    cdef void clear(self) noexcept nogil
    cdef long long steps_per_pass(self) noexcept nogil
    cdef void count_cache_misses(self) noexcept nogil
    cdef int primal(self, int column) noexcept nogil
    cdef void set_step_sizes(self) noexcept nogil
    cdef void raise_multiplier(self, int row, long long increase) noexcept nogil
    cdef void compute_shifted_costs(self) noexcept nogil
    cdef void restrict(self, Program source) noexcept nogil
    cdef void drop_orphans(self) noexcept nogil
    cdef void drop_useless(self) noexcept nogil
    cdef void flag_contested(self) noexcept nogil
    cdef void copy_columns(self, Program source) noexcept nogil
    cdef void copy_rows(self, Program source) noexcept nogil

cdef Program room_for(Program program)
