"""The reading of a DRS and its export, against NLTK, z3 and E."""

import random
import shutil
import subprocess
from itertools import count

import pytest
import z3
from nltk.sem import drt, logic

import drskit

THING = z3.DeclareSort("Thing")
CONNECTIVES = {logic.AndExpression: z3.And, logic.OrExpression: z3.Or, logic.ImpExpression: z3.Implies}
GOLD = ["clausal/*/gold.txt", "paired/*", "sbn/*/*.gold.*", "sbn/*/train.*"]


def in_z3(expression):
    if isinstance(expression, logic.QuantifiedExpression):
        quantifier = z3.Exists if isinstance(expression, logic.ExistsExpression) else z3.ForAll
        return quantifier([z3.Const(expression.variable.name, THING)], in_z3(expression.term))
    if isinstance(expression, logic.NegatedExpression):
        return z3.Not(in_z3(expression.term))
    if isinstance(expression, logic.EqualityExpression):
        return in_z3(expression.first) == in_z3(expression.second)
    if isinstance(expression, logic.BinaryExpression):
        return CONNECTIVES[type(expression)](in_z3(expression.first), in_z3(expression.second))
    if isinstance(expression, logic.ApplicationExpression):
        predicate, terms = expression.uncurry()
        return z3.Function(str(predicate), *[THING] * len(terms), z3.BoolSort())(*map(in_z3, terms))
    return z3.Const(str(expression), THING)


def equivalent(first, second):
    solver = z3.Solver(ctx=z3.Context())  # so that its search does not depend on earlier tests
    solver.set("rlimit", 5_000_000)
    solver.add((in_z3(first) != in_z3(second)).translate(solver.ctx))
    verdict = solver.check()
    assert verdict != z3.unknown
    return verdict == z3.unsat


def parsed(drs):
    return logic.Expression.fromstring(str(drskit.to_formula(drs)))


def clauses(text):
    """Clauses parted by semicolons, where ``b1 cat x1`` is a referent with its concept."""
    lines = []
    for clause in text.split("; "):
        box, name, *terms = clause.split()
        lines += [f"{box} REF {terms[0]}", f'{box} {name} "n.01" {terms[0]}'] if name.islower() else [clause]
    return "\n".join(lines) + "\n"


def eprover(path):
    if not shutil.which("eprover"):
        pytest.skip("needs eprover")
    return subprocess.run(["eprover", "--prune", "--silent", path], capture_output=True, text=True)


def random_box(rng, numbers, lines, accessible, depth, old):
    """Adds clauses to `lines`. Returns the box, its referents, and the same box in NLTK's DRT."""
    box, own = f"b{next(numbers)}", [f"x{next(numbers)}" for _ in range(rng.randint(1, 2))]
    accessible = accessible + own
    conditions = []
    for referent in own:
        lemma, other, role = rng.choice("pq"), rng.choice(accessible), rng.choice(["Agent", "EQU", "PartOf"])
        lines += [
            f"{box} REF {referent}",
            f'{box} {lemma} "n.01" {referent}',
            f"{box} {role} {referent} {other}",
        ]
        said = {"Agent": "Agent({0},{1})", "EQU": "({0} = {1})", "PartOf": "Part({1},{0})"}[role]
        conditions += [f"{lemma}_n_01({referent})", said.format(referent, other)]
    for _ in range(rng.randint(0, depth)):
        first, referents, one = random_box(rng, numbers, lines, accessible, depth - 1, old)
        sign = rng.choice(["-", "->", "|"])
        if sign == "-":
            lines.append(f"{box} {'NOT' if old else 'NEGATION'} {first}")
            conditions.append(f"-{one}")
            continue
        seen = accessible + referents if sign == "->" else accessible
        second, _, two = random_box(rng, numbers, lines, seen, depth - 1, old)
        if sign == "|" or old:
            lines.append(f"{box} {'DIS' if sign == '|' else 'IMP'} {first} {second}")
        else:
            lines += [f"{box} CONDITION {first}", f"{first} CONSEQUENCE {second}"]
        conditions.append(f"({one} {sign} {two})")
    return box, own, f"([{','.join(own)}],[{', '.join(conditions)}])"


@pytest.mark.parametrize("seed", range(40))
def test_nltk_reads_generated_boxes_alike(seed):
    rng, lines = random.Random(seed), []
    *_, in_drt = random_box(rng, count(1), lines, [], 2, old=seed % 2)
    rng.shuffle(lines)
    drs = "\n".join(lines) + "\n"
    assert equivalent(parsed(drs), drt.DrtExpression.fromstring(in_drt).fol())
    assert equivalent(parsed(drs), drskit.to_drt(drs).fol())


READINGS = {
    "projection": ("b1 NEGATION b2; b2 p x; b3 q y; b2 Of x y; b3 PRESUPPOSITION b2",
                   "exists y.(q(y) & -exists x.(p(x) & Of(x,y)))"),
    "unmarked and trapped": ("b1 IMP b2 b3; b2 p x; b4 q y; b4 Of y x; b3 Agent x y",
                             "all x y.((p(x) & q(y) & Of(y,x)) -> Agent(x,y))"),
    "bare consequence": ("b1 p x; b1 NEGATION b2; b2 Of x x; b2 CONSEQUENCE b3; b3 Agent x x",
                         "all x.((p(x) & -Of(x,x)) -> Agent(x,x))"),
    "precondition": ("b1 p x; b1 PRECONDITION b2; b2 q y", "(exists y.q(y)) -> exists x.p(x)"),
    "segments": ("b1 DRS b2; b1 DRS b3; b1 PRECONDITION b2 b3; b2 p x; b3 q y",
                 "(exists y.q(y)) -> exists x.p(x)"),
    "alternatives": ("b1 ALTERNATION b2; b1 ALTERNATION b3; b2 p x; b3 q x", "exists x.(p(x) | q(x))"),
    "introduced again": ("b1 p x; b1 NEGATION b2; b2 q x", "(exists x.p(x)) & -exists x.q(x)"),
    "out of scope": ("b1 NEGATION b2; b2 p x; b2 q y; b1 CONTRAST b3; b3 Of x x",
                     "exists x.(p(x) & Of(x,x) & -exists y.q(y))"),
    "several tops": ("b1 p x; b1 PRESUPPOSITION b2; b2 Of x x; b3 Agent x x",
                     "exists x.(p(x) & Of(x,x) & Agent(x,x))"),
    "empty box": ("b1 p x; b1 NEGATION b2", "exists x.-(x = x)"),
    "modals": ("b1 NECESSITY b2; b2 POSSIBILITY b3; b3 p x",
               "all w.(possible(w) -> exists v x.(possible_in(v,w) & p_n_01_in(x,v)))"),
    "report": ("b1 p x; b1 Proposition x b2; b1 ATTRIBUTION b2; b2 q y",
               "exists x.(p(x) & all w.(content(x,w) -> exists y.q_n_01_in(y,w)))"),
    "attribution": ("b1 proposition x; b1 ATTRIBUTION b2; b2 q y",
                    "exists x.(proposition_n_01(x) & all w.(content(x,w) -> exists y.q_n_01_in(y,w)))"),
}  # fmt: skip


@pytest.mark.parametrize("name", READINGS)
def test_reading(name):
    drs, meaning = READINGS[name]
    expected = logic.Expression.fromstring(meaning.replace("p(", "p_n_01(").replace("q(", "q_n_01("))
    assert equivalent(parsed(clauses(drs)), expected)
    assert equivalent(drskit.to_drt(clauses(drs)).fol(), expected)


def test_a_box_with_two_scopes_is_rejected():
    with pytest.raises(drskit.RejectedError, match="different scopes"):
        drskit.to_formula(clauses("b1 NEGATION b2; b1 POSSIBILITY b2; b2 p x"))


def test_worlds_on_request():
    assert str(drskit.to_formula("cat.n.01", worlds=True)) == "exists x1.cat_n_01_in(x1,actual)"


def test_a_name_is_spelled_alike_in_both_notations():
    in_clauses = clauses('b1 city x1; b1 Name x1 "New~York"')
    assert drskit.to_formula('city.n.01 Name "new york"') == drskit.to_formula(in_clauses)


def test_depth_is_no_limit():
    formula = drskit.to_formula("cat.n.01 " + "NEGATION <1 dog.n.01 " * 3000)
    assert str(formula).count("-exists") == formula.tptp().count("~ ?") == 3000


def test_text_stays_a_symbol(tmp_path):
    words = [
        "all",
        "x1",
        "X",
        "actual",
        "15:00",
        "15%3A00",
        "a-b",
        "a_b",
        "a.b",
        "北京",
        "o'k",
        "a\\",
        "a)&(b",
    ]
    drs = (
        "".join(f'all EQU exists "{word}"\nall {word} "n.01" exists\n' for word in words) + "all REF exists\n"
    )
    for expression in (parsed(drs), drt.DrtExpression.fromstring(str(drskit.to_drt(drs))).fol()):
        assert len(expression.constants()) == len(expression.predicates()) == len(words)
        assert not expression.free()
    drskit.convert([drs], tmp_path / "words.p")
    assert (tmp_path / "words.p").read_text().isascii()
    assert eprover(tmp_path / "words.p").returncode == 0


@pytest.mark.parametrize(("suffix", "mark"), [("fol", "#"), ("tptp", "%")])
def test_a_rejected_document_keeps_its_line(run, tmp_path, suffix, mark):
    (tmp_path / "in.sbn").write_text("cat.n.01\ncat.n.01 Agent +4\ndog.n.01\n")
    assert (
        run("convert", tmp_path / "in.sbn", "--layout", "lines", "-o", tmp_path / f"out.{suffix}").status == 1
    )
    cat, rejected, dog = (tmp_path / f"out.{suffix}").read_text().splitlines()
    assert "cat_n_01" in cat
    assert rejected.startswith(f"{mark} rejected: ")
    assert "dog_n_01" in dog
    assert run("convert", tmp_path / f"out.{suffix}", "--from", suffix).status == 2


def test_graphs_give_the_formulas_of_their_clauses():
    drs = clauses("b1 p x; b1 NEGATION b2; b2 q y; b2 Of x y")
    graphs = drskit.convert([drs], encoding="bb").text
    assert equivalent(logic.Expression.fromstring(drskit.convert(graphs, to="fol").text), parsed(drs))


@pytest.mark.parametrize("pattern", GOLD)
def test_eprover_and_nltk_read_gold(shared, tmp_path, pattern):
    for path in shared.glob(f"data/{pattern}"):
        conversion = drskit.convert(path, tmp_path / "gold.p")
        assert {finding.code for finding in conversion.rejections} <= {"dangling-index"}
        assert eprover(tmp_path / "gold.p").returncode == 0
        if "train" not in path.name:  # NLTK is slow, so it gets a sample.
            for line in drskit.convert(path, to="fol").text.splitlines()[::40]:
                assert not logic.Expression.fromstring(line).free()
