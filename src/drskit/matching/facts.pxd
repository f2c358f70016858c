cimport cython

cdef int NO_VARIABLE, A, AA, AAA, AB, AAB, ABA, ABB, ABC, SYMMETRIC_AB, SYMMETRIC_ABC, SHAPES

cdef int hash_of(int kind, int first, int second, int third) noexcept nogil

@cython.final
@cython.auto_pickle(False)
cdef class FactTable:
    cdef dict keys, variables
    cdef int size, capacity
    cdef int* rows
    cdef int* slots

    cdef int add(self, key, first, second=*, third=*) except -1
    cdef int append(self, given) except -1
    cdef int* next_row(self) except NULL
    cdef int slot_of(self, int* row) noexcept
    cdef list tuples(self)
    cdef FactSet finish(self, frozenset symmetric=*)

@cython.final
cdef class FactSet:
    cdef readonly frozenset symmetric
    cdef FactTable table
    cdef dict keys, variables
    cdef object tuples
    cdef int size
    cdef int* codes

    cdef int take(self, FactTable table, frozenset symmetric) except -1
