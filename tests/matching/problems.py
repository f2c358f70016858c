"""Seeded matching problems, and slow but obvious ways to solve and check them."""

import itertools
import random
from collections import Counter, defaultdict

import highspy

from drskit.matching import FactSet, match

SYMMETRIC = frozenset({"same"})


def solve(gold, system, **options):
    """Matches two lists of facts, and checks that the result is what it claims to be."""
    result = match(FactSet(gold, SYMMETRIC), FactSet(system, SYMMETRIC), **options)
    mapping = result.mapping
    matches = [(gold[one], system[other]) for one, other in enumerate(result.partners) if other >= 0]
    assert len(result.partners) == len(gold)
    assert len(set(result.partners) - {-1}) == len(matches) == result.matched <= result.upper_bound
    assert all(renamed(fact, mapping) in orders(other) for fact, other in matches)
    assert len(set(mapping.values())) == len(mapping)
    assert set(mapping) == set(variables(fact for fact, _ in matches))
    assert count_under(mapping, gold, system) == result.matched
    assert result.proven == (result.matched == result.upper_bound)
    return result


def variables(facts):
    return list(dict.fromkeys(variable for fact in facts for variable in fact[1:]))


def renamed(fact, mapping):
    return (fact[0], *(mapping.get(variable) for variable in fact[1:]))


def orders(fact):
    """The ways to write a fact."""
    if fact[0] in SYMMETRIC and len(fact) > 2:
        return frozenset({fact, (*fact[:-2], fact[-1], fact[-2])})
    return frozenset({fact})


def count_under(mapping, gold, system):
    images = Counter(orders(renamed(fact, mapping)) for fact in gold)
    return (images & Counter(map(orders, system))).total()


def brute_force(gold, system):
    ours, theirs = variables(gold), variables(system)
    if len(ours) > len(theirs):
        return brute_force(system, gold)
    images = itertools.permutations(theirs, len(ours))
    return max(count_under(dict(zip(ours, image, strict=True)), gold, system) for image in images)


def integer_program(gold, system):
    """The optimum according to HiGHS."""
    model = highspy.Highs()
    model.silent()
    pairs = defaultdict(model.addBinary)
    links = []
    at_most_one, needing = defaultdict(list), defaultdict(list)
    for (one, fact), (other, counterpart) in itertools.product(enumerate(gold), enumerate(system)):
        if fact[0] != counterpart[0] or len(fact) != len(counterpart):
            continue
        for order in sorted(orders(counterpart), key=repr):
            links.append(model.addBinary())
            for user in ("gold", one), ("system", other):
                at_most_one[user].append(links[-1])
                for pair in dict.fromkeys(zip(fact[1:], order[1:], strict=True)):
                    needing[user, pair].append(links[-1])
    for (_, pair), users in needing.items():
        model.addConstr(sum(users) <= pairs[pair])
    for (variable, partner), taken in pairs.items():
        at_most_one["gold variable", variable].append(taken)
        at_most_one["system variable", partner].append(taken)
    for rivals in at_most_one.values():
        model.addConstr(sum(rivals) <= 1)
    if not links:
        return 0
    model.maximize(sum(links))
    assert model.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return round(model.getObjectiveValue())


def random_facts(rng, variable_count, fact_count, keys=("p", "q", "same"), arities=(0, 1, 1, 2, 2, 2, 3, 3)):
    """Facts of every shape, with repeated variables and some duplicates."""
    facts = []
    for _ in range(fact_count):
        fresh = (rng.choice(keys), *rng.choices(range(variable_count), k=rng.choice(arities)))
        facts.append(rng.choice(facts) if facts and rng.random() < 0.1 else fresh)
    return facts


def random_graph(seed, nodes, edges):
    """Unlabelled, so the relaxation is weak and the search has to branch."""
    rng = random.Random(seed)
    return [("edge", *rng.sample(range(nodes), 2)) for _ in range(edges)]


def rings(lengths, key="next"):
    return [(key, (ring, at), (ring, (at + 1) % n)) for ring, n in enumerate(lengths) for at in range(n)]


def repeated(facts, part, times):
    """The facts with `times` copies of some of their variables, each tied to the rest as the first is."""
    inside = [fact for fact in facts if set(fact[1:]) & set(part)]
    copies = [{name: (name, copy) for name in part} for copy in range(1, times)]
    return facts + [(key, *map(copy.get, names, names)) for copy in copies for key, *names in inside]


def repetitive_facts(rng, size, times):
    """Copies of a random part around a common core. A few stray facts may set some copies apart."""
    keys, arities = rng.choice(["p", "pq", ["same"], ["p", "same"]]), rng.choice([[2], [2, 3], [1, 2, 2]])
    core = rng.randint(0, 2)
    facts = random_facts(rng, core + size, rng.randint(size, 2 * (core + size)), keys, arities)
    facts = repeated(facts, range(size), times)
    names = variables(facts)
    return facts + [(keys[0], *rng.choices(names, k=2)) for _ in range(rng.choice([0, 0, 1, 2]))]


def document(seed, sentences):
    """A chain of boxes that are much alike and share a constant, as the sentences of a text do."""
    rng = random.Random(seed)
    facts = [("now", "now")]
    for number in range(sentences):
        box, event, time = f"b{number}", f"e{number}", f"t{number}"
        facts += [("next", f"b{number - 1}", box), (f"verb{rng.randrange(3 * sentences)}", event)]
        facts += [("time", time), ("in", box, event), ("in", box, time), ("Time", box, event, time)]
        facts.append((rng.choice(["same", "before"]), box, time, "now"))
        for role in rng.sample(["Agent", "Theme", "Goal"], rng.randint(1, 3)):
            thing = f"{role}{number}"
            facts += [(f"noun{int(rng.paretovariate(0.5))}", thing), ("in", box, thing), (role, event, thing)]
    return facts


def disguised(facts, seed):
    """The same facts in another order, with other variable names, and symmetric ones written either way."""
    rng = random.Random(seed)
    names = variables(facts)
    mapping = dict(zip(names, rng.sample(range(len(names)), len(names)), strict=True))
    copy = [rng.choice(sorted(orders(renamed(fact, mapping)))) for fact in facts]
    rng.shuffle(copy)
    return copy


def damaged(facts, seed, rate):
    """A disguised copy in which some facts are missing, have another's key, or end in another variable."""
    rng = random.Random(seed)
    names = variables(facts)
    copy = []
    for fact in facts:
        mistakes = [[], [(rng.choice(facts)[0], *fact[1:])], [(fact[0], *fact[1:-1], rng.choice(names))]]
        copy += rng.choice(mistakes) if rng.random() < rate else [fact]
    return disguised(copy, seed)
