cimport cython
from drskit.matching.facts cimport FactSet
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Side:
    cdef int* codes
    cdef int fact_count, variable_count, form_count, table_mask
    cdef int* fact_kind
    cdef int* fact_form
    cdef int* kind_start
    cdef int* kind
    cdef int* weight
    cdef int* ends
    cdef int* unturned
    cdef int* table
    cdef int* use_start
    cdef int* use_form
    cdef int* use_role

    cdef void index(self, int kind_count) noexcept nogil
    cdef void gather_forms(self, int kind_count) noexcept nogil
    cdef int add_form(self, int kind, int first, int second, int third, int weight) noexcept nogil
    cdef int slot(self, int kind, int first, int second, int third) noexcept nogil
    cdef int find(self, int kind, int first, int second, int third) noexcept nogil
    cdef void list_uses(self, int kind_count) noexcept nogil
    cdef int arity(self, int form) noexcept nogil
    cdef int run_end(self, int variable, int use) noexcept nogil
