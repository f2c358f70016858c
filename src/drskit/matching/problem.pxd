cimport cython
from drskit.matching.facts cimport FactSet
from drskit.matching.side cimport Side
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Problem:
    cdef Workspace work
    cdef Side gold, system
    cdef int gold_keys, kind_count, label_kinds, ceiling
    cdef long long link_count, end_count
    cdef int* gold_key
    cdef int* kind_of_code
    cdef int* first_spare
    cdef int* next_spare

    cdef void prepare(self) noexcept nogil
    cdef void spend(self, long long steps) noexcept nogil
    cdef void number_kinds(self) noexcept nogil
    cdef void measure(self) noexcept nogil
    cdef bint may_be_copies(self) noexcept nogil
    cdef int counterpart(self, int form, int* image) noexcept nogil
    cdef void pair_facts(self, int* image, int* partners) noexcept nogil
