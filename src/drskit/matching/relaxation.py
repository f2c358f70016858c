# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Solves the linear relaxation of a program approximately, by a proximal point method.

Each step maximises the objective minus a quadratic penalty on the distance from the *proximal centre*. For
given Lagrange multipliers, the primal values that do so are

    x[j] = max(0, centre[j] + reduced_cost[j]) * step_size[j] / proximal_weight

where the centre is kept in the scale of costs. The sum of the two is the *shifted cost*.

A *sweep* is one pass of coordinate descent on the dual of that problem, as in Hildreth's method: each row in
turn gets the multiplier at which it holds with equality, or 0 if it is slack. Then the centre moves towards
x. Coordinate descent on the dual of the linear program itself can stall short of the optimum; the penalty
prevents that, and gives primal values to round and to branch on.

Nothing here has to be accurate for a proof to hold: `bound` is valid for any multipliers.
"""

import cython
from cython.cimports.drskit.matching.program import NO_HEAD, ONE, UNIT, Program

LARGEST_MULTIPLIER = cython.declare(cython.longlong, 2**40)  # keeps the sums of a bound within 64 bits
MOST_LOG_PROXIMAL_WEIGHT = cython.declare(cython.int, 5)
# In sixteenths. Multipliers converge faster if they overshoot, and cycle unless the centres lag.
OVER_RELAXATION = cython.declare(cython.int, 19)
CENTRE_DAMPING = cython.declare(cython.int, 13)
SHARE_BITS = cython.declare(cython.int, 14)  # after the binary point, in `_balance`

SMALLEST_PROGRAM = cython.declare(cython.int, 1000)  # in columns; below it a working set does not pay
MOST_SWEEPS = cython.declare(cython.int, 20)  # of a working set, before the other columns are priced
EFFORT = cython.declare(cython.int, 3)  # the most for one working set, in sweeps of the whole program


def sweep(program: Program) -> cython.void:
    """Updates the multiplier of each row in turn, and then the proximal centre."""
    shifted_cost, centre, step_size = program.shifted_cost, program.centre, program.step_size
    row_start, members = program.row_start, program.members
    heads, multipliers = program.head, program.multiplier
    unit_right_side = cython.cast(cython.longlong, ONE) * UNIT << program.log_proximal_weight
    for row in range(program.row_count):
        start, stop, head, multiplier = row_start[row], row_start[row + 1], heads[row], multipliers[row]
        if stop - start == 1 and head != NO_HEAD:
            multipliers[row] = multiplier + _balance(
                shifted_cost, step_size, members[start], head, multiplier
            )
            continue
        # Find the two highest shifted costs. The member with the highest is the leader.
        leader = members[start]
        first = shifted_cost[leader]
        second = -LARGEST_MULTIPLIER
        for entry in range(start + 1, stop):
            value = shifted_cost[members[entry]]
            second = max(second, min(first, value))
            leader = members[entry] if value > first else leader
            first = max(first, value)
        head_step_size: cython.longlong = 0
        right_side = unit_right_side
        if head != NO_HEAD:
            head_step_size = step_size[head]
            right_side = head_step_size * shifted_cost[head]
        # The increase that makes the row tight with its leader alone. In most rows the other members are 0.
        violation = step_size[leader] * first - right_side
        increase = max(violation // (step_size[leader] + head_step_size), -multiplier)
        if increase < first:
            if increase < second:
                increase = _solve_row(program, row, increase, right_side, head_step_size)
            increase = max(increase * OVER_RELAXATION >> 4, -multiplier)
        increase = min(increase, LARGEST_MULTIPLIER - multiplier)
        if increase:  # `raise_multiplier`, spelled out for speed
            multipliers[row] = multiplier + increase
            for entry in range(start, stop):
                shifted_cost[members[entry]] -= increase
            if head != NO_HEAD:
                shifted_cost[head] += increase
    for column in range(program.size):
        change = (max(shifted_cost[column], 0) - centre[column]) * CENTRE_DAMPING >> 4
        centre[column] += change
        shifted_cost[column] += change
    program.work.spend(program.steps_per_pass())


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _balance(
    shifted_cost: cython.p_longlong,
    step_size: cython.p_int,
    member: cython.int,
    head: cython.int,
    multiplier: cython.longlong,
) -> cython.longlong:
    """Moves cost from a row's only member to its head, and returns how much. Most rows are of this kind.

    The row is tight when the head has its share of both costs, which goes by the member's step size. The next
    row often waits for the head's new cost, so the slow division takes only step sizes, and can run ahead.
    """
    share: cython.longlong = (step_size[member] << SHARE_BITS) // (step_size[member] + step_size[head])
    increase = share * (shifted_cost[member] + shifted_cost[head]) >> SHARE_BITS
    increase -= shifted_cost[head]
    increase = increase * OVER_RELAXATION >> 4 if increase < shifted_cost[member] else increase
    increase = min(max(increase, -multiplier), LARGEST_MULTIPLIER - multiplier)
    shifted_cost[member] -= increase
    shifted_cost[head] += increase
    return increase


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _solve_row(
    program: Program,
    row: cython.int,
    increase: cython.longlong,
    right_side: cython.longlong,
    head_step_size: cython.longlong,
) -> cython.longlong:
    """The increase of its multiplier that makes a row tight, by Newton's method from one not too high."""
    shifted_cost, step_size, members = program.shifted_cost, program.step_size, program.members
    start, stop = program.row_start[row], program.row_start[row + 1]
    while True:
        program.work.steps += 8 + stop - start
        excess, slope = -right_side, head_step_size
        lowest = LARGEST_MULTIPLIER
        for entry in range(start, stop):
            value = shifted_cost[members[entry]]
            if value > increase:
                excess += step_size[members[entry]] * value
                slope += step_size[members[entry]]
                lowest = min(lowest, value)
        if slope == 0 or excess // slope <= increase:
            return increase
        increase = excess // slope
        if increase < lowest:
            return increase


def adapt_proximal_weight(program: Program) -> cython.void:
    """Doubles or halves the proximal weight, to keep multipliers moving when the primal values are small.

    A multiplier moves by the proximal weight times the violation of its row. So the weight should grow as the
    typical primal value, which is the sum of their squares over their sum, shrinks.
    """
    total: cython.longlong = 0
    squares: cython.longlong = 0
    for column in range(program.size):
        if program.centre[column]:
            primal = program.primal(column)
            total += primal * ONE
            squares += primal * primal
    wanted = 0
    while wanted < MOST_LOG_PROXIMAL_WEIGHT and total > 3 * squares << wanted:
        wanted += 1
    if wanted == program.log_proximal_weight:
        return
    growing: cython.bint = wanted > program.log_proximal_weight
    program.log_proximal_weight += 1 if growing else -1
    for column in range(program.size):
        change = program.centre[column] if growing else -(program.centre[column] >> 1)
        program.centre[column] += change
        program.shifted_cost[column] += change


def flag_working_set(program: Program) -> cython.void:
    """Sets `keep` for the columns whose primal value is positive, or nearly so."""
    threshold = -UNIT // 10
    for column in range(program.size):
        program.keep[column] = program.shifted_cost[column] > threshold
    program.drop_orphans()


class WorkingSet:
    """Sweeps only the columns of a large program that matter at present, as in sifting.

    After a few sweeps, all but a few percent of the columns have so low a reduced cost that they affect no
    multiplier. Sweeps of the whole program in between price them again, and bring back those that improve.
    """

    def __init__(self, program: Program) -> None:
        columns, rows = _largest_working_set(program.column_capacity), program.row_capacity
        self.subprogram = Program(columns, rows, program.entry_capacity, program.work)
        self.source_row = program.work.ints(rows)
        self.floor = program.work.longs(rows)  # the least that each multiplier may fall to

    def advance(self, program: Program) -> cython.bint:
        """Does the work of many sweeps at the cost of a few, or returns False."""
        if program.size < SMALLEST_PROGRAM:
            return False
        flag_working_set(program)
        program.work.spend(program.steps_per_pass())
        if not self.copy_columns(program):
            return False
        self.copy_rows(program)
        affordable = EFFORT * program.steps_per_pass() // (self.subprogram.steps_per_pass() + 1)
        for _ in range(min(MOST_SWEEPS, affordable)):
            sweep(self.subprogram)
            if program.work.interrupted:
                return True
        self.write_back(program)
        return True

    def copy_columns(self, program: Program) -> cython.bint:
        """Copies the flagged columns with their shifted costs. Returns False if they are too many."""
        size, most = 0, _largest_working_set(program.size)
        for column in range(program.size):
            if program.keep[column]:
                if size == most:
                    return False
                program.number[column] = size
                self.subprogram.origin[size] = column
                self.subprogram.step_size[size] = program.step_size[column]
                self.subprogram.centre[size] = program.centre[column]
                self.subprogram.shifted_cost[size] = program.shifted_cost[column]
                size += 1
        self.subprogram.size, self.subprogram.log_proximal_weight = size, program.log_proximal_weight
        return True

    def copy_rows(self, program: Program) -> cython.void:
        """Copies the rows that have a member in the working set."""
        row_count = filled = 0
        least_distance = UNIT // 10
        for row in range(program.row_count):
            head, multiplier = program.head[row], program.multiplier[row]
            if head != NO_HEAD and not program.keep[head]:
                continue
            # How far the multiplier can fall before a member outside the working set becomes positive.
            distance = multiplier
            for entry in range(program.row_start[row], program.row_start[row + 1]):
                column = program.members[entry]
                if program.keep[column]:
                    self.subprogram.members[filled] = program.number[column]
                    filled += 1
                else:
                    distance = min(distance, -program.shifted_cost[column])
            if filled > self.subprogram.row_start[row_count]:
                self.source_row[row_count] = row
                self.subprogram.head[row_count] = NO_HEAD if head == NO_HEAD else program.number[head]
                # A multiplier that fell much further than that would only bounce back.
                self.subprogram.multiplier[row_count] = min(multiplier, 2 * max(distance, least_distance))
                self.floor[row_count] = multiplier - self.subprogram.multiplier[row_count]
                row_count += 1
                self.subprogram.row_start[row_count] = filled
        self.subprogram.row_count = row_count
        self.subprogram.count_cache_misses()

    def write_back(self, program: Program) -> cython.void:
        """Gives the whole program the new centres and multipliers."""
        for index in range(self.subprogram.size):
            column = self.subprogram.origin[index]
            program.shifted_cost[column] += self.subprogram.centre[index] - program.centre[column]
            program.centre[column] = self.subprogram.centre[index]
        for index in range(self.subprogram.row_count):
            row = self.source_row[index]
            multiplier = self.floor[index] + self.subprogram.multiplier[index]
            program.raise_multiplier(row, multiplier - program.multiplier[row])
        program.work.spend(program.steps_per_pass() // 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _largest_working_set(columns: cython.int) -> cython.int:
    return 2 * columns // 5
