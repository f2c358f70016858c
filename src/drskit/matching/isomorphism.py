# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Finds a renaming that turns one side into the other, in nearly linear time.

Where colour refinement leaves several variables in a cell, one from each side is set apart, and the
refinement goes on. A pair that survives it is never taken back, so the renaming of a few highly regular
structures is missed.
"""

import cython
from cython.cimports.drskit.matching.incumbent import Incumbent
from cython.cimports.drskit.matching.partition import Partition


def look_for_copy(best: Incumbent) -> cython.int:
    """Shows the incumbent the renaming of gold into the system, if one is found."""
    problem, work = best.problem, best.problem.work
    partition = Partition(problem.gold, problem.system, work)
    image = work.ints(partition.variables)
    with cython.nogil:
        if partition.begin(problem.kind_count) and pair_off(partition, work.limit // 2, False):
            for at in range(partition.variables):
                image[partition.order[at]] = partition.order[partition.nodes + at] - partition.nodes
            best.absorb(image)
    return 0


def pair_off(partition: Partition, until: cython.longlong, at_random: cython.bint) -> cython.bint:
    """Splits cells until each holds one node of each side, or fails. After step `until` it fails sooner."""
    for at in range(partition.variables):
        while partition.cell_size(partition.order[at]) > 1:
            if not _set_apart(partition, partition.cell[partition.order[at]], until, at_random):
                return False
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _set_apart(
    partition: Partition, cell: cython.int, until: cython.longlong, at_random: cython.bint
) -> cython.bint:
    """Pairs a left variable of the cell with the first right variable that fits it."""
    size = partition.stop[cell] - partition.start[cell]
    variable = partition.order[partition.stop[cell] - 1]
    partners = partition.order + partition.nodes + partition.start[cell]
    if partition.try_pair(variable, partners[partition.work.random(size) if at_random else size - 1]):
        return True
    # Only very regular structures get here, such as rings of different lengths.
    for index in range(size):
        partition.candidates[index] = partners[index]
    partition.work.spend(size)
    for index in range(size):
        if partition.work.steps > until or partition.work.interrupted:
            break
        if partition.try_pair(variable, partition.candidates[index]):
            return True
    return False
