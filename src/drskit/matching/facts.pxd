cimport cython

cdef int NO_VARIABLE, A, AA, AAA, AB, AAB, ABA, ABB, ABC, SYMMETRIC_AB, SYMMETRIC_ABC, SHAPES

@cython.final
cdef class FactSet:
    cdef readonly object facts
    cdef readonly frozenset symmetric
    cdef dict keys, variables
    cdef int size
    cdef int* codes
