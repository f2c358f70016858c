from drskit.matching.growth cimport Growth
from drskit.matching.incumbent cimport Incumbent

cdef void regrow(Incumbent best, Growth growth, long long until) noexcept nogil
