# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Improves a mapping without a program, which a large problem has late or never."""

import cython
from cython.cimports.drskit.matching.growth import Growth
from cython.cimports.drskit.matching.incumbent import Incumbent

PATIENCE = cython.declare(cython.int, 40)  # attempts in a row without a gain
MOST_UNDONE = cython.declare(cython.int, 80)  # percent of the faultless pairs


def regrow(best: Incumbent, growth: Growth, until: cython.longlong) -> cython.void:
    """Undoes some pairs, grows the mapping back and keeps the regions that gain, up to step `until`."""
    idle = 0
    while idle < PATIENCE and growth.work.steps < until and not best.final():
        before = best.matched
        growth.clear()
        undone = growth.work.random(MOST_UNDONE)
        for variable in range(growth.gold.variable_count):
            partner = best.image[variable]
            if partner >= 0 and growth.work.random(100) >= undone + _percent_missed(best, growth, variable):
                growth.fix(variable, partner)
        growth.complete()
        best.absorb(growth.image)
        idle = 0 if best.matched > before else idle + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _percent_missed(best: Incumbent, growth: Growth, variable: cython.int) -> cython.int:
    start, stop = growth.gold.use_start[variable], growth.gold.use_start[variable + 1]
    missed: cython.longlong = 0
    for use in range(start, stop):
        if not best.earned[growth.gold.use_form[use]]:
            missed += 1
    return 100 * missed // (stop - start)
