from drskit.matching.incumbent cimport Incumbent
from drskit.matching.partition cimport Partition

cdef int look_for_copy(Incumbent best) except -1
cdef bint pair_off(Partition partition, long long until, bint at_random) noexcept nogil
