cimport cython
from drskit.matching.formulation cimport Formulation
from drskit.matching.growth cimport Growth
from drskit.matching.program cimport Program
from drskit.matching.side cimport Side
from drskit.matching.workspace cimport Workspace

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Rounding:
    cdef Workspace work
    cdef Side gold
    cdef Formulation formulation
    cdef Growth growth
    cdef int* link_start
    cdef int* links

    cdef void round(self, Program program) noexcept nogil
    cdef void advise(self, int origin, int level) noexcept nogil
    cdef void offer(self, int origin, long long score) noexcept nogil
    cdef void list_links(self, Program program) noexcept nogil
    cdef void follow_links(self, Program program) noexcept nogil
    cdef void spread(self, Program program, int variable) noexcept nogil
    cdef void vote(self, Program program, int form) noexcept nogil
    cdef long long chance(self, Program program, int link) noexcept nogil
