from drskit.matching.program cimport Program

cdef void sweep(Program program) noexcept nogil
cdef void adapt_inertia(Program program) noexcept nogil
