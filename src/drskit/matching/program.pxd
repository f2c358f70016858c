cimport cython
from drskit.matching.workspace cimport Workspace

cdef int UNIT, CERTAIN, NO_HEAD

cdef long long profit_of(int weight) noexcept nogil

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Program:
    cdef Workspace work
    cdef int size, row_count, settled_count, inertia, jumps
    cdef int choice_capacity, row_capacity, entry_capacity
    cdef long long constant
    cdef int* origin
    cdef int* weight
    cdef int* give
    cdef long long* pull
    cdef long long* appeal
    cdef int* row_start
    cdef int* head
    cdef int* members
    cdef long long* price
    cdef int* settled
    cdef int* keep
    cdef int* number

    cdef long long extent(self) noexcept nogil
    cdef void count_jumps(self) noexcept nogil
    cdef int level(self, int choice) noexcept nogil
    cdef void weigh(self) noexcept nogil
    cdef void raise_price(self, int row, long long rise) noexcept nogil
    cdef void apply_prices(self) noexcept nogil
    cdef void restrict(self, Program source) noexcept nogil
    cdef void drop_orphans(self) noexcept nogil
    cdef void drop_useless(self) noexcept nogil
    cdef void find_tied(self) noexcept nogil
    cdef void copy_choices(self, Program source) noexcept nogil
    cdef void copy_rows(self, Program source) noexcept nogil
