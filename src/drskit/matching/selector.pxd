cimport cython
from drskit.matching.formulation cimport Formulation
from drskit.matching.multipliers cimport Multipliers
from drskit.matching.pricing cimport Pricing
from drskit.matching.problem cimport Side
from drskit.matching.program cimport Program
from drskit.matching.selection cimport Selection
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Support:
    cdef Side gold
    cdef int part_count
    cdef int* start
    cdef int* system_part
    cdef long long* primal
    cdef long long* scratch

    cdef void save(self, Formulation formulation, Program program) noexcept nogil
    cdef void restore(self, Formulation formulation, Program program) noexcept nogil
    cdef int part(self, Formulation formulation, int column) noexcept nogil

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Selector:
    cdef Workspace work
    cdef Side gold, system
    cdef Multipliers multipliers
    cdef Pricing pricing
    cdef Support support
    cdef int offset
    cdef int* candidates
    cdef int* merit

    cdef long long select(self, Selection selection, long long tolerance) noexcept nogil
    cdef int list_candidates(self, int edge, long long least) noexcept nogil
    cdef int thin_out(self, int edge, int count, int width, int tolerance) noexcept nogil
    cdef int keep_best(self, int count, int width) noexcept nogil
