cdef void plant(int* parent, int count) noexcept nogil
cdef int root_of(int* parent, int member) noexcept nogil
cdef void join(int* parent, int one, int other) noexcept nogil
