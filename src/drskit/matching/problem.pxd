cimport cython
from drskit.matching.facts cimport FactSet
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Side:
    cdef int* codes
    cdef int fact_count, variable_count, edge_count, table_mask
    cdef int* fact_kind
    cdef int* fact_edge
    cdef int* kind_start
    cdef int* kind
    cdef int* weight
    cdef int* ends
    cdef int* canonical
    cdef int* table
    cdef int* use_start
    cdef int* use_edge
    cdef int* use_role

    cdef void index(self, int kind_count) noexcept nogil
    cdef void gather_edges(self, int kind_count) noexcept nogil
    cdef int add_edge(self, int kind, int first, int second, int third, int weight) noexcept nogil
    cdef int slot(self, int kind, int first, int second, int third) noexcept nogil
    cdef int find(self, int kind, int first, int second, int third) noexcept nogil
    cdef void list_uses(self, int kind_count) noexcept nogil
    cdef int edges_of(self, int kind) noexcept nogil
    cdef int first_link_use(self, int variable, int label_kinds) noexcept nogil
    cdef int arity(self, int edge) noexcept nogil
    cdef bint starts_run(self, int variable, int use) noexcept nogil
    cdef int run_end(self, int variable, int use) noexcept nogil

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Problem:
    cdef Workspace work
    cdef Side gold, system
    cdef int gold_keys, kind_count, label_kinds, trivial_bound, heaviest_link
    cdef long long end_count
    cdef int* gold_key
    cdef int* kind_of_code
    cdef int* first_spare
    cdef int* next_spare

    cdef void prepare(self) noexcept nogil
    cdef void spend(self, long long steps) noexcept nogil
    cdef void number_kinds(self) noexcept nogil
    cdef void measure(self) noexcept nogil
    cdef bint may_be_isomorphic(self) noexcept nogil
    cdef int counterpart(self, int edge, int* image) noexcept nogil
    cdef void pair_facts(self, int* image, int* partners) noexcept nogil
