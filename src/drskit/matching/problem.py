# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""The two fact sets as hypergraphs, indexed for the search.

- A *kind* is a key and shape that both sides have. Facts of no kind can never match and are left out.
- An *edge* stands for all equal facts of a side, and its *ends* are their variables. Its *weight* counts the
  facts in halves: a symmetric fact gives one half to each order of its variables, so that no later stage
  needs to know of symmetric facts.
- A *label* is an edge with one end. A *link* is a gold and a system edge of one kind with several ends.
- A *use* is a variable's place in an edge, and its *role* is ``3 * kind + place``.
- A mapping is an array, the *image*, that gives each gold variable a system variable or -1.
"""

import cython
from cython.cimports.drskit.matching.facts import AB, SHAPES, SYMMETRIC_AB, SYMMETRIC_ABC, FactSet, hash_of
from cython.cimports.drskit.matching.workspace import Workspace, fill

ABSENT = cython.declare(cython.int, -1)  # the kind of a fact that the other side has no match for
UNNUMBERED = cython.declare(cython.int, -2)
CACHED_EDGES = cython.declare(cython.int, 100_000)


class Side:
    """One hypergraph: its edges grouped by kind, and for each variable its uses in order of role."""

    def __init__(self, facts: FactSet, work: Workspace) -> None:
        most_edges = facts.size * (2 if facts.symmetric else 1)
        self.codes = facts.codes
        self.fact_count = facts.size
        self.variable_count = len(facts.variables)
        self.edge_count = 0
        self.fact_kind = work.ints(facts.size)  # -1 for none; to be filled before `index`
        self.fact_edge = work.ints(facts.size)
        self.kind_start = work.ints(facts.size + 1)
        self.kind = work.ints(most_edges)
        self.weight = work.ints(most_edges)
        self.ends = work.ints(3 * most_edges)  # the variables of each edge, padded with -1
        self.canonical = work.ints(most_edges)  # the order of a symmetric fact that `fact_edge` has
        self.table_mask = 3
        while self.table_mask < 2 * most_edges:
            self.table_mask = 2 * self.table_mask + 1
        self.table = work.ints(self.table_mask + 1)
        self.use_start = work.ints(self.variable_count + 2)
        self.use_edge = work.ints(3 * most_edges)
        self.use_role = work.ints(3 * most_edges)

    def index(self, kind_count: cython.int) -> cython.void:
        self.gather_edges(kind_count)
        self.list_uses(kind_count)

    def gather_edges(self, kind_count: cython.int) -> cython.void:
        """Merges equal facts into weighted edges, kind by kind."""
        # Until they get their own content, two arrays chain the facts of each kind.
        first_fact, next_fact = self.kind_start, self.fact_edge
        fill(first_fact, kind_count, -1)
        for fact in range(self.fact_count - 1, -1, -1):
            kind = self.fact_kind[fact]
            next_fact[fact] = -1
            if kind >= 0:
                next_fact[fact], first_fact[kind] = first_fact[kind], fact

        fill(self.table, self.table_mask + 1, -1)
        for kind in range(kind_count):
            fact = first_fact[kind]
            self.kind_start[kind] = self.edge_count
            while fact >= 0:
                code = self.codes + 4 * fact
                shape = code[0] % SHAPES
                edge = self.add_edge(kind, code[1], code[2], code[3], 1 if shape >= SYMMETRIC_AB else 2)
                if shape == SYMMETRIC_AB:
                    self.canonical[self.add_edge(kind, code[2], code[1], -1, 1)] = edge
                elif shape == SYMMETRIC_ABC:
                    self.canonical[self.add_edge(kind, code[1], code[3], code[2], 1)] = edge
                following = next_fact[fact]
                self.fact_edge[fact] = edge
                fact = following
        self.kind_start[kind_count] = self.edge_count

    def add_edge(
        self, kind: cython.int, first: cython.int, second: cython.int, third: cython.int, weight: cython.int
    ) -> cython.int:
        slot = self.slot(kind, first, second, third)
        edge = self.table[slot]
        if edge < 0:
            edge = self.table[slot] = self.edge_count
            self.edge_count += 1
            self.kind[edge] = kind
            self.ends[3 * edge], self.ends[3 * edge + 1], self.ends[3 * edge + 2] = first, second, third
            self.weight[edge] = 0
            self.canonical[edge] = edge
        self.weight[edge] += weight
        return edge

    def slot(self, kind: cython.int, first: cython.int, second: cython.int, third: cython.int) -> cython.int:
        """Where the hash table has this edge, or would have it."""
        slot = hash_of(kind, first, second, third) & self.table_mask
        while self.table[slot] >= 0:
            edge = self.table[slot]
            ends = self.ends + 3 * edge
            if self.kind[edge] == kind and ends[0] == first and ends[1] == second and ends[2] == third:
                break
            slot = (slot + 1) & self.table_mask
        return slot

    def find(self, kind: cython.int, first: cython.int, second: cython.int, third: cython.int) -> cython.int:
        """The edge with this kind and these variables, or -1."""
        return self.table[self.slot(kind, first, second, third)]

    def list_uses(self, kind_count: cython.int) -> cython.void:
        # A counting sort. Filling moves each cursor from its variable's start to the next one's.
        cursor = self.use_start + 1
        fill(self.use_start, self.variable_count + 2, 0)
        for end in range(3 * self.edge_count):
            if self.ends[end] >= 0:
                cursor[self.ends[end] + 1] += 1
        for variable in range(self.variable_count):
            cursor[variable + 1] += cursor[variable]
        for kind in range(kind_count):
            for place in range(self.arity(self.kind_start[kind])):
                for edge in range(self.kind_start[kind], self.kind_start[kind + 1]):
                    variable = self.ends[3 * edge + place]
                    self.use_edge[cursor[variable]] = edge
                    self.use_role[cursor[variable]] = 3 * kind + place
                    cursor[variable] += 1

    def edges_of(self, kind: cython.int) -> cython.int:
        return self.kind_start[kind + 1] - self.kind_start[kind]

    def first_link_use(self, variable: cython.int, label_kinds: cython.int) -> cython.int:
        """Where the variable's uses in labels end."""
        use = self.use_start[variable]
        while use < self.use_start[variable + 1] and self.use_role[use] < 3 * label_kinds:
            use += 1
        return use

    def arity(self, edge: cython.int) -> cython.int:
        ends = self.ends + 3 * edge
        if ends[1] >= 0:
            return 3 if ends[2] >= 0 else 2
        return 1 if ends[0] >= 0 else 0

    def starts_run(self, variable: cython.int, use: cython.int) -> cython.bint:
        return use == self.use_start[variable] or self.use_role[use] != self.use_role[use - 1]

    def run_end(self, variable: cython.int, use: cython.int) -> cython.int:
        """Where the run of this use ends. A *run* is the uses of one variable in one role."""
        end = use + 1
        while end < self.use_start[variable + 1] and self.use_role[end] == self.use_role[use]:
            end += 1
        return end


class Problem:
    """The gold and the system side, with the kinds that they share."""

    def __init__(self, gold: FactSet, system: FactSet, work: Workspace) -> None:
        if gold is None or system is None:
            raise TypeError("expected two FactSets")
        if gold.symmetric is not system.symmetric:
            for key in gold.symmetric ^ system.symmetric:
                if key in gold.keys and key in system.keys:
                    raise ValueError(f"the key {key!r} is symmetric in only one of the fact sets")
        self.work = work
        self.gold = Side(gold, work)
        self.system = Side(system, work)
        self.gold_keys = len(gold.keys)
        self.gold_key = work.ints(len(system.keys))  # gold's number for each system key, or -1
        for key, number in system.keys.items():
            self.gold_key[number] = gold.keys.get(key, -1)
        self.kind_of_code = work.ints(self.gold_keys * SHAPES)
        # For `pair_facts`: a linked list of the unmatched facts of each system edge.
        self.first_spare = work.ints(2 * system.size)
        self.next_spare = work.ints(system.size)
        self.kind_count = 0
        self.label_kinds = 0  # kinds below this number have at most one variable
        self.trivial_bound = 0  # the matches there would be if variables did not matter
        self.heaviest_link = 0
        self.end_count = 0  # the pairs of variables that links and matching labels need, with repeats

    def prepare(self) -> cython.void:
        self.number_kinds()
        self.gold.index(self.kind_count)
        self.system.index(self.kind_count)
        self.measure()
        self.spend(40 * cython.cast(cython.longlong, self.gold.fact_count + self.system.fact_count))

    def spend(self, steps: cython.longlong) -> cython.void:
        """Counts work on the edges, which takes longer if they do not fit the cache."""
        self.work.spend(2 * steps if self.gold.edge_count + self.system.edge_count > CACHED_EDGES else steps)

    def number_kinds(self) -> cython.void:
        """Numbers the shared kinds, those with at most one variable first, and gives each fact its kind."""
        kinds = self.kind_of_code
        fill(kinds, self.gold_keys * SHAPES, ABSENT)
        for fact in range(self.system.fact_count):
            code = self.system.codes[4 * fact]
            key = self.gold_key[code // SHAPES]
            code = key * SHAPES + code % SHAPES if key >= 0 else ABSENT
            self.system.fact_kind[fact] = code
            if code != ABSENT:
                kinds[code] = UNNUMBERED
        for labels_done in range(2):
            self.label_kinds = self.kind_count
            for fact in range(self.gold.fact_count):
                code = self.gold.codes[4 * fact]
                if kinds[code] == UNNUMBERED and (labels_done or code % SHAPES < AB):
                    kinds[code] = self.kind_count
                    self.kind_count += 1
                self.gold.fact_kind[fact] = kinds[code]
        for fact in range(self.system.fact_count):
            code = self.system.fact_kind[fact]
            self.system.fact_kind[fact] = ABSENT if code == ABSENT else max(kinds[code], ABSENT)

    def measure(self) -> cython.void:
        """Computes the trivial bound, and the size that the integer program would have."""
        for kind in range(self.kind_count):
            halves = min(_weight_of_kind(self.gold, kind), _weight_of_kind(self.system, kind))
            self.trivial_bound += halves // 2
            products = cython.cast(cython.longlong, self.gold.edges_of(kind)) * self.system.edges_of(kind)
            self.end_count += products * self.gold.arity(self.gold.kind_start[kind])
            if kind >= self.label_kinds:
                weight = min(_heaviest_edge(self.gold, kind), _heaviest_edge(self.system, kind))
                self.heaviest_link = max(self.heaviest_link, weight)

    def may_be_isomorphic(self) -> cython.bint:
        return (
            self.trivial_bound == self.gold.fact_count == self.system.fact_count
            and self.gold.variable_count == self.system.variable_count
            and self.gold.edge_count == self.system.edge_count
        )

    def counterpart(self, edge: cython.int, image: cython.p_int) -> cython.int:
        """The system edge that a gold edge becomes, or -1."""
        ends = self.gold.ends + 3 * edge
        first, second, third = _mapped(ends[0], image), _mapped(ends[1], image), _mapped(ends[2], image)
        # An unmapped variable looks like padding, but no edge of this kind has padding in its place.
        return self.system.find(self.gold.kind[edge], first, second, third)

    def pair_facts(self, image: cython.p_int, partners: cython.p_int) -> cython.void:
        """Gives each gold fact the system fact that it matches, or -1. Equal facts pair off in order."""
        fill(self.first_spare, self.system.edge_count, -1)
        for fact in range(self.system.fact_count - 1, -1, -1):
            edge = self.system.fact_edge[fact]
            if edge >= 0:
                self.next_spare[fact], self.first_spare[edge] = self.first_spare[edge], fact
        for fact in range(self.gold.fact_count):
            partners[fact] = -1
            edge = self.gold.fact_edge[fact]
            if edge >= 0:
                edge = self.counterpart(edge, image)
            if edge >= 0:
                edge = self.system.canonical[edge]
                partners[fact] = self.first_spare[edge]
                if partners[fact] >= 0:
                    self.first_spare[edge] = self.next_spare[partners[fact]]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _weight_of_kind(side: Side, kind: cython.int) -> cython.int:
    weight = 0
    for edge in range(side.kind_start[kind], side.kind_start[kind + 1]):
        weight += side.weight[edge]
    return weight


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _heaviest_edge(side: Side, kind: cython.int) -> cython.int:
    weight = 0
    for edge in range(side.kind_start[kind], side.kind_start[kind + 1]):
        weight = max(weight, side.weight[edge])
    return weight


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mapped(variable: cython.int, image: cython.p_int) -> cython.int:
    return image[variable] if variable >= 0 else -1
