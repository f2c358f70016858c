# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Moves prices and levels towards the optimum of a program's linear relaxation.

This is the proximal method of multipliers, with one pass of coordinate descent per step. A choice's level is
taken to be its give times its appeal, if that is positive; each row in turn gets the price at which the
levels of its members add up to that of its head; then the pulls follow. Unlike plain coordinate descent it
does not stall short of the optimum, and the levels show where to round and to branch.

Nothing here has to be accurate for a proof to hold: any prices that are not negative give a bound.
"""

import cython
from cython.cimports.drskit.matching.program import CERTAIN, NO_HEAD, UNIT, Program

HIGHEST_PRICE = cython.declare(cython.longlong, 2**40)  # keeps the sums of a bound within 64 bits
MOST_INERTIA = cython.declare(cython.int, 5)
# In sixteenths. Prices converge faster if they overshoot, and cycle unless the pulls lag.
PRICE_STEP = cython.declare(cython.int, 19)
PULL_STEP = cython.declare(cython.int, 13)


def sweep(program: Program) -> cython.void:
    """One step of the method."""
    appeal, pull, give, members = program.appeal, program.pull, program.give, program.members
    row_start, heads, prices = program.row_start, program.head, program.price
    whole = cython.cast(cython.longlong, CERTAIN) * UNIT << program.inertia
    for row in range(program.row_count):
        start, stop, head, price = row_start[row], row_start[row + 1], heads[row], prices[row]
        leader = members[start]
        first = appeal[leader]
        second = -HIGHEST_PRICE
        for entry in range(start + 1, stop):
            value = appeal[members[entry]]
            second = max(second, min(first, value))
            leader = members[entry] if value > first else leader
            first = max(first, value)
        head_give: cython.longlong = 0
        room = whole
        if head != NO_HEAD:
            head_give = give[head]
            room = head_give * appeal[head]
        # The rise that balances the leader alone against the head. In most rows no other member has a level.
        rise = max((give[leader] * first - room) // (give[leader] + head_give), -price)
        if rise < first:
            if rise < second:
                rise = _balance(program, row, rise, room, head_give)
            rise = max(rise * PRICE_STEP >> 4, -price)
        rise = min(rise, HIGHEST_PRICE - price)
        if rise:  # `raise_price`, spelled out for speed
            prices[row] = price + rise
            for entry in range(start, stop):
                appeal[members[entry]] -= rise
            if head != NO_HEAD:
                appeal[head] += rise
    for choice in range(program.size):
        change = (max(appeal[choice], 0) - pull[choice]) * PULL_STEP >> 4
        pull[choice] += change
        appeal[choice] += change
    program.work.spend(program.extent())


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _balance(
    program: Program,
    row: cython.int,
    rise: cython.longlong,
    room: cython.longlong,
    head_give: cython.longlong,
) -> cython.longlong:
    """The rise in price that balances a row, by Newton's method from a rise that is not too high."""
    appeal, give, members = program.appeal, program.give, program.members
    start, stop = program.row_start[row], program.row_start[row + 1]
    while True:
        program.work.steps += 8 + stop - start
        excess, slope = -room, head_give
        lowest = HIGHEST_PRICE
        for entry in range(start, stop):
            value = appeal[members[entry]]
            if value > rise:
                excess += give[members[entry]] * value
                slope += give[members[entry]]
                lowest = min(lowest, value)
        if slope == 0 or excess // slope <= rise:
            return rise
        rise = excess // slope
        if rise < lowest:
            return rise


def adapt_inertia(program: Program) -> cython.void:
    """Keeps prices moving when many equal choices share their levels out thinly.

    Prices move by the inertia times the imbalance of the levels, so it should grow as the typical level,
    which is the sum of their squares over their sum, shrinks.
    """
    total: cython.longlong = 0
    squares: cython.longlong = 0
    for choice in range(program.size):
        if program.pull[choice]:
            level = program.level(choice)
            total += level * CERTAIN
            squares += level * level
    wanted = 0
    while wanted < MOST_INERTIA and total > 3 * squares << wanted:
        wanted += 1
    if wanted == program.inertia:
        return
    growing: cython.bint = wanted > program.inertia
    program.inertia += 1 if growing else -1
    for choice in range(program.size):
        change = program.pull[choice] if growing else -(program.pull[choice] >> 1)
        program.pull[choice] += change
        program.appeal[choice] += change
