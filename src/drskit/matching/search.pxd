cimport cython
from drskit.matching.bound cimport Bound
from drskit.matching.core cimport Core
from drskit.matching.formulation cimport Formulation
from drskit.matching.growth cimport Growth
from drskit.matching.incumbent cimport Incumbent
from drskit.matching.program cimport Program
from drskit.matching.rounding cimport Rounding
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Search:
    cdef Workspace work
    cdef Incumbent best
    cdef Growth growth
    cdef Formulation formulation
    cdef Program root
    cdef Bound bound
    cdef Core core
    cdef Rounding rounding

    cdef void begin(self) noexcept nogil
    cdef void tighten_root(self, long long until) noexcept nogil
    cdef int tighten(self, Program program, int ceiling, int patience, long long until) noexcept nogil
    cdef void relax(self, Program program, long long until) noexcept nogil
    cdef void sweep(self, Program program, int times) noexcept nogil
    cdef int assess(self, Program program, int ceiling) noexcept nogil
    cdef void round(self, Program program) noexcept nogil
    cdef void dive(self, Program program) noexcept nogil
