cimport cython
from drskit.matching.program cimport Program

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Archive:
    cdef unsigned char* store
    cdef long long capacity, cursor
    cdef long long* start
    cdef bint saving

    cdef void save(self, Program program, int depth) noexcept nogil
    cdef bint restore(self, Program program, int depth) noexcept nogil
    cdef void transfer(self, Program program) noexcept nogil
    cdef void move(self, void* array, long long length) noexcept nogil
