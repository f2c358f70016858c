cimport cython
from drskit.matching.problem cimport Problem, Side
from drskit.matching.program cimport Program
from drskit.matching.selection cimport Selection

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Formulation:
    cdef Problem problem
    cdef Side gold, system
    cdef Selection selection
    cdef bint stand_ins
    cdef Program program
    cdef int link_count, pair_count, entry_count
    cdef int* gold_part
    cdef int* system_part
    cdef int* first_link
    cdef int* row_owner
    cdef int* run_size
    cdef int* pair_column
    cdef int* pair_partner
    cdef int* pair_weight
    cdef int* load
    cdef int* label_weight
    cdef int* column
    cdef int* first_sharing
    cdef int* next_sharing

    cdef void build(self) noexcept nogil
    cdef int add_column(self, int gold_part, int system_part, int weight) noexcept nogil
    cdef void close_row(self, int head, int owner, long long multiplier) noexcept nogil
    cdef void add_links(self) noexcept nogil
    cdef void find_runs(self) noexcept nogil
    cdef void add_pairs(self, int variable) noexcept nogil
    cdef void add_link_rows(self, int variable) noexcept nogil
    cdef void add_rows(self, int* edges, int count, int uses, int place) noexcept nogil
    cdef void weigh_labels(self, int variable) noexcept nogil
    cdef void add_system_rows(self) noexcept nogil
    cdef bint is_link(self, int origin) noexcept nogil
    cdef int weight(self, int origin) noexcept nogil
    cdef int arity(self, int origin) noexcept nogil
    cdef int* gold_ends(self, int origin) noexcept nogil
    cdef int* system_ends(self, int origin) noexcept nogil
