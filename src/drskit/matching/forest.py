# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Disjoint sets of numbers (union-find), as an array that gives each member its parent."""

import cython


def plant(parent: cython.p_int, count: cython.int) -> cython.void:
    """Makes each member a set of its own."""
    for member in range(count):
        parent[member] = member


def root_of(parent: cython.p_int, member: cython.int) -> cython.int:
    """The lowest member of the same set."""
    while parent[member] != member:
        parent[member] = parent[parent[member]]
        member = parent[member]
    return member


def join(parent: cython.p_int, one: cython.int, other: cython.int) -> cython.void:
    one, other = root_of(parent, one), root_of(parent, other)
    parent[max(one, other)] = min(one, other)
