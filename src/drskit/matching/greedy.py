# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""A greedy construction heuristic: completes a mapping by seed and extend, surest pairs first.

Each mapped pair votes for the pairs that would make its neighbouring edges match. The work is linear in the
number of facts, so this serves documents of any size, and also rounds the relaxation.
"""

import cython
from cython.cimports.drskit.matching.problem import Problem, Side
from cython.cimports.drskit.matching.workspace import Workspace, fill

SLOTS = cython.declare(cython.int, 8)  # the partners that the queue keeps for each gold variable

VOTE = 1024  # the score of half a matched fact
BAND = cython.declare(cython.int, 16)  # the most system edges that one gold edge is tried with at a time
RARE = cython.declare(cython.int, 2)  # a kind with no more edges than this is as good a start as a label
ROUNDS = cython.declare(cython.int, 4)


class PairQueue:
    """A priority queue of pairs: the best few partners of each gold variable, and a heap of the variables."""

    def __init__(self, variable_count: cython.int, work: Workspace) -> None:
        self.variable_count = variable_count
        self.count = work.ints(variable_count)
        self.partner = work.ints(SLOTS * cython.cast(cython.longlong, variable_count))
        self.score = work.longs(SLOTS * cython.cast(cython.longlong, variable_count))
        self.priority = work.longs(variable_count)  # may be too high, once a partner has gone elsewhere
        self.heap = work.ints(variable_count)
        self.position = work.ints(variable_count)  # in the heap, for the variables that have pairs
        self.waiting = 0

    def clear(self) -> cython.void:
        fill(self.count, self.variable_count, 0)
        self.waiting = 0

    def improve(self, variable: cython.int, partner: cython.int, score: cython.longlong) -> cython.bint:
        """Adds to the score of a pair. Returns False if the pair is not in the queue."""
        for slot in range(SLOTS * variable, SLOTS * variable + self.count[variable]):
            if self.partner[slot] == partner:
                self.score[slot] += score
                self.sift_up(variable, self.score[slot])
                return True
        return False

    def add(self, variable: cython.int, partner: cython.int, score: cython.longlong) -> cython.void:
        """Adds a new pair, in place of the variable's worst if there is no room."""
        slot = SLOTS * variable + self.count[variable]
        if self.count[variable] == 0:
            self.priority[variable] = -1
            self.position[variable] = self.waiting
            self.waiting += 1
        if self.count[variable] < SLOTS:
            self.count[variable] += 1
        else:
            slot -= 1
            for other in range(SLOTS * variable, SLOTS * variable + SLOTS - 1):
                if self.score[other] < self.score[slot]:
                    slot = other
            if self.score[slot] >= score:
                return
        self.partner[slot], self.score[slot] = partner, score
        self.sift_up(variable, score)

    def take(self, preimage: cython.p_int, image: cython.p_int) -> cython.int:
        """Enters in `image` the best pair of two free variables, and returns its gold variable, or -1."""
        while self.waiting:
            variable = self.heap[0]
            partner = -1
            score: cython.longlong = -1
            for slot in range(SLOTS * variable, SLOTS * variable + self.count[variable]):
                if preimage[self.partner[slot]] >= 0:
                    self.score[slot] = -1
                elif self.score[slot] > score and image[variable] < 0:
                    partner, score = self.partner[slot], self.score[slot]
            if 0 <= score < self.priority[variable]:
                self.priority[variable] = score
                self.sift_down(variable)
                continue
            self.count[variable] = 0
            self.waiting -= 1
            self.sift_down(self.heap[self.waiting])
            if partner >= 0:
                image[variable] = partner
                return variable
        return -1

    def sift_up(self, variable: cython.int, score: cython.longlong) -> cython.void:
        """Raises a variable's priority to the score, if that is higher."""
        if score <= self.priority[variable]:
            return
        self.priority[variable] = score
        at = self.position[variable]
        while at and self.priority[self.heap[(at - 1) // 2]] < score:
            self.heap[at] = self.heap[(at - 1) // 2]
            self.position[self.heap[at]] = at
            at = (at - 1) // 2
        self.heap[at], self.position[variable] = variable, at

    def sift_down(self, variable: cython.int) -> cython.void:
        """Puts the variable at the top of the heap, and moves it down to its place."""
        at = 0
        while 2 * at + 1 < self.waiting:
            child = 2 * at + 1
            if (
                child + 1 < self.waiting
                and self.priority[self.heap[child + 1]] > self.priority[self.heap[child]]
            ):
                child += 1
            if self.priority[self.heap[child]] <= self.priority[variable]:
                break
            self.heap[at] = self.heap[child]
            self.position[self.heap[at]] = at
            at = child
        self.heap[at], self.position[variable] = variable, at


class Greedy:
    """A partial mapping, and a queue of the pairs that could extend it."""

    def __init__(self, problem: Problem) -> None:
        self.work = problem.work
        self.problem = problem
        self.gold = problem.gold
        self.system = problem.system
        self.queue = PairQueue(self.gold.variable_count, self.work)
        self.size = 0
        self.image = self.work.ints(self.gold.variable_count)
        self.preimage = self.work.ints(self.system.variable_count)  # the inverse of the image
        self.gold_edges = self.work.ints(2 * self.gold.fact_count)
        self.system_edges = self.work.ints(2 * self.system.fact_count)

    def clear(self) -> cython.void:
        fill(self.image, self.gold.variable_count, -1)
        fill(self.preimage, self.system.variable_count, -1)
        self.queue.clear()
        self.size = 0

    def fix(self, variable: cython.int, partner: cython.int) -> cython.void:
        """Maps a pair, if both are free."""
        if self.image[variable] < 0 and self.preimage[partner] < 0:
            self.image[variable], self.preimage[partner] = partner, variable
            self.size += 1

    def suggest(self, variable: cython.int, partner: cython.int, score: cython.longlong) -> cython.void:
        """Adds to the score of a pair, if both are free."""
        if self.image[variable] >= 0 or self.preimage[partner] >= 0:
            return
        if not self.queue.improve(variable, partner, score):
            self.queue.add(variable, partner, score + self.shared_labels(variable, partner))

    def take(self) -> cython.int:
        """Maps the best pair in the queue and returns its gold variable: -1 if none, or after Ctrl-C."""
        if self.work.interrupted:
            return -1
        variable = self.queue.take(self.preimage, self.image)
        if variable >= 0:
            self.preimage[self.image[variable]] = variable
            self.size += 1
        return variable

    def missing_pairs(self, edge: cython.int, other: cython.int) -> cython.int:
        """How many more pairs it takes to match two edges of one kind, or -1 if the mapping forbids it."""
        ends, other_ends = self.gold.ends + 3 * edge, self.system.ends + 3 * other
        missing = 0
        for place in range(3):
            if ends[place] >= 0 and self.image[ends[place]] != other_ends[place]:
                if self.image[ends[place]] >= 0 or self.preimage[other_ends[place]] >= 0:
                    return -1
                missing += 1
        return missing

    def complete(self) -> cython.void:
        """Extends the mapping for as long as a further pair helps."""
        # Later rounds pick up what `BAND` and `SLOTS` have hidden.
        for attempt in range(ROUNDS):
            before = self.size
            if before == min(self.gold.variable_count, self.system.variable_count):
                return
            for variable in range(self.gold.variable_count):
                if self.image[variable] >= 0:
                    self.spread(variable)
            for kind in range(self.problem.kind_count):
                if attempt or kind < self.problem.label_kinds or self.gold.edges_of(kind) <= RARE:
                    self.seed(kind)
            variable = self.take()
            while variable >= 0:
                self.spread(variable)
                variable = self.take()
            if self.work.interrupted or (attempt and self.size == before):
                return

    def seed(self, kind: cython.int) -> cython.void:
        """Votes for the edges of a kind that the mapping has not reached."""
        gold_count = _untouched_edges(self.gold, kind, self.image, self.gold_edges)
        if gold_count:
            self.vote_among(gold_count, _untouched_edges(self.system, kind, self.preimage, self.system_edges))
        self.problem.spend(3 * self.gold.edges_of(kind))

    def spread(self, variable: cython.int) -> cython.void:
        """Votes for the edges in which a mapped variable and its partner have the same role."""
        partner = self.image[variable]
        use, stop = self.gold.use_start[variable], self.gold.use_start[variable + 1]
        other, other_stop = self.system.use_start[partner], self.system.use_start[partner + 1]
        self.problem.spend(20 + 5 * (stop - use + other_stop - other))
        while use < stop and other < other_stop:
            role = self.gold.use_role[use]
            gold_count: cython.int = 0
            system_count: cython.int = 0
            while use < stop and self.gold.use_role[use] == role:
                self.gold_edges[gold_count] = self.gold.use_edge[use]
                gold_count += _free_ends(self.gold, self.gold.use_edge[use], self.image) > 0
                use += 1
            while gold_count and other < other_stop and self.system.use_role[other] <= role:
                edge = self.system.use_edge[other]
                if self.system.use_role[other] == role and _free_ends(self.system, edge, self.preimage):
                    self.system_edges[system_count] = edge
                    system_count += 1
                other += 1
            if system_count:
                self.vote_among(gold_count, system_count)

    def vote_among(self, gold_count: cython.int, system_count: cython.int) -> cython.void:
        """Tries each listed gold edge with the system edges at about the same point of their list."""
        rivals = max(gold_count, system_count)
        width = min(BAND, system_count)
        for index in range(gold_count):
            first = 0
            if width < system_count:
                middle = cython.cast(cython.longlong, index) * system_count // gold_count
                first = max(0, min(middle - BAND // 2, system_count - BAND))
            for other in range(first, first + width):
                self.vote(self.gold_edges[index], self.system_edges[other], rivals)
            self.problem.spend(20 * width)

    def vote(self, edge: cython.int, other: cython.int, rivals: cython.int) -> cython.void:
        """Adds to the scores of the pairs that two edges need in order to match."""
        missing = self.missing_pairs(edge, other)
        if missing <= 0:
            return
        arity = self.gold.arity(edge)
        # The fewer the rivals, the more a vote says: one from a constant that all share says little.
        score: cython.longlong = 5 * VOTE // (2 * rivals)
        if missing < arity:  # a label's own weight is counted when its pair is first queued
            weight: cython.longlong = min(self.gold.weight[edge], self.system.weight[other])
            score += 2 * weight * VOTE // (missing * missing * (rivals + 1))
        ends, other_ends = self.gold.ends + 3 * edge, self.system.ends + 3 * other
        for place in range(arity):
            self.suggest(ends[place], other_ends[place], score)

    def shared_labels(self, variable: cython.int, partner: cython.int) -> cython.longlong:
        """The score of the labels that a pair would match."""
        use, stop = self.gold.use_start[variable], self.gold.use_start[variable + 1]
        other, other_stop = self.system.use_start[partner], self.system.use_start[partner + 1]
        # Reading only so many keeps the cost of a vote constant.
        stop, other_stop = min(stop, use + BAND), min(other_stop, other + BAND)
        weight: cython.longlong = 0
        while use < stop and other < other_stop:
            role, other_role = self.gold.use_role[use], self.system.use_role[other]
            if max(role, other_role) >= 3 * self.problem.label_kinds:
                break
            if role == other_role:
                edge, other_edge = self.gold.use_edge[use], self.system.use_edge[other]
                weight += min(self.gold.weight[edge], self.system.weight[other_edge])
            if role <= other_role:
                use += 1
            if other_role <= role:
                other += 1
        return weight * VOTE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _free_ends(side: Side, edge: cython.int, partners: cython.p_int) -> cython.int:
    count: cython.int = 0
    for end in range(3 * edge, 3 * edge + 3):
        count += side.ends[end] >= 0 and partners[side.ends[end]] < 0
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _untouched_edges(side: Side, kind: cython.int, partners: cython.p_int, found: cython.p_int) -> cython.int:
    """Lists the edges of a kind whose variables are all free, and returns their number."""
    arity = side.arity(side.kind_start[kind])
    count: cython.int = 0
    for edge in range(side.kind_start[kind], side.kind_start[kind + 1]):
        found[count] = edge
        count += _free_ends(side, edge, partners) == arity
    return count
