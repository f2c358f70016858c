cimport cython

cdef void fill(int* array, int count, int value) noexcept nogil

@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class Workspace:
    cdef void** arrays
    cdef int array_count
    cdef long long steps, limit, next_poll
    cdef unsigned long long random_state
    cdef bint interrupted
    cdef object interruption, on_poll

    cdef void* allocate(self, long long count, size_t width) except NULL
    cdef int* ints(self, long long count) except NULL
    cdef long long* longs(self, long long count) except NULL
    cdef void release(self, int start, int stop) noexcept
    cdef void spend(self, long long steps) noexcept nogil
    cdef bint exhausted(self) noexcept nogil
    cdef int random(self, int stop) noexcept nogil
    cdef void poll_signals(self) noexcept with gil

cdef void make_sets(int* parent, int count) noexcept nogil
cdef int find_root(int* parent, int member) noexcept nogil
cdef void unite(int* parent, int one, int other) noexcept nogil
