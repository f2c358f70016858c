cimport cython
from drskit.matching.multipliers cimport Multipliers
from drskit.matching.problem cimport Side
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Pricing:
    cdef Workspace work
    cdef Side gold, system
    cdef Multipliers multipliers
    cdef int label_kinds
    cdef long long* pair_cost
    cdef int* link_cost
    cdef int* first
    cdef int* second
    cdef int* share

    cdef void descend(self, bint forward) noexcept nogil
    cdef void tighten_gold_rows(self, int edge, int role, bint alone, bint to_second) noexcept nogil
    cdef void tighten_system_rows(self, int* edges, int count, int role, bint to_second) noexcept nogil
    cdef void spread_slack(self, int variable) noexcept nogil
    cdef long long bound(self, long long gold_prices) noexcept nogil
    cdef long long best_pair(self, int variable) noexcept nogil
