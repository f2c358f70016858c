"""Finding documents by a pattern, and scoring just those."""

import json
import random
from concurrent.futures import ProcessPoolExecutor

import pytest
from generators import clf, random_drs, rename
from sbn_generators import random_sbn

import drskit

IGNORED = [(), ("senses",), ("roles",), ("concepts",), ("roles", "concepts")]


def numbers(pattern, source, **options):
    search = drskit.find(pattern, source, **options)
    assert not search.undecided
    assert not search.rejections
    return [hit.document for hit in search]


def readings(clause, ignore):
    """The ways to write a clause, each as a label and its arguments."""
    box, name, *terms = clause
    if terms[0][1:3] in ("n.", "v.", "a."):
        label = "" if "concepts" in ignore else name if "senses" in ignore else name + terms[0]
        return [(label, [box, terms[1]])]
    if name.endswith("Of"):
        name, terms = name[:-2], terms[::-1]
    if "roles" in ignore and not name.isupper() and name != "Proposition":
        name = "Role"
    is_symmetric = name in ("EQU", "NEQ") and not all(term[0] == '"' for term in terms)
    return [(name, [box, *order]) for order in ([terms, terms[::-1]] if is_symmetric else [terms])]


def holds(pattern, clauses, ignore, pairs=frozenset()):
    """Tries every clause of the document for each clause of the pattern."""
    if not pattern:
        return True
    label, ours = readings(pattern[0], ignore)[0]
    for other, theirs in (reading for clause in clauses for reading in readings(clause, ignore)):
        if other != label or len(ours) != len(theirs):
            continue
        more = pairs | set(zip(ours, theirs, strict=True))
        keeps_constants = all(a.lower() == b.lower() for a, b in more if '"' in a + b)
        is_one_to_one = len(more) == len({a for a, _ in more}) == len({b for _, b in more})
        if keeps_constants and is_one_to_one and holds(pattern[1:], clauses, ignore, more):
            return True
    return False


def clauses_of_sbn(text):
    items = drskit.parse(text, "sbn").content.items
    clauses, box, concept = [], 0, -1
    for name, *rest in items:
        if not rest:
            concept += 1
            lemma, part, sense = name.rsplit(".", 2)
            clauses += [
                (f"b{box}", "REF", f"x{concept}"),
                (f"b{box}", lemma, f'"{part}.{sense}"', f"x{concept}"),
            ]
            continue
        [argument] = rest
        if name == "Proposition":
            target = box + int(argument.replace("<", "-").lstrip(">"))
            clauses.append((f"b{box}", name, f"x{concept}", f"b{target}"))
        elif argument[0] == "<":
            box += 1
            if argument != "<0":
                clauses.append((f"b{box - int(argument[1:])}", name, f"b{box}"))
        else:
            is_index = argument[0] in "+-" and argument[1:].isdigit()
            term = f"x{concept + int(argument)}" if is_index else '"' + argument.strip('"') + '"'
            clauses.append((f"b{box}", name, f"x{concept}", term))
    return clauses


@pytest.mark.parametrize("notation", ["4.0", "2.2", "bb", "sbn", "penman"])
def test_the_hits_are_those_of_a_brute_force_search(notation):
    if notation in ("sbn", "penman"):
        source = [random_sbn(seed) for seed in range(25)]
        documents = list(map(clauses_of_sbn, source))
        if notation == "penman":
            source = drskit.convert(source, to="penman").text
    else:
        source = [random_drs(seed, release="2.2" if notation == "2.2" else "4.0") for seed in range(25)]
        documents = [drs.clauses for drs in source]
        if notation == "bb":
            source = drskit.convert(source, encoding="bb").text
    generator, found = random.Random(0), 0
    for seed in range(50):
        # Clauses of two documents share variables by chance, which gives near misses.
        pool = [clause for clauses in generator.sample(documents, 1 + seed % 2) for clause in clauses]
        chosen = generator.sample(pool, min(len(pool), generator.randint(1, 5)))
        pattern, ignore = rename(drskit.DRS(tuple(chosen)), seed).clauses, IGNORED[seed % 5]
        expected = [number for number, clauses in enumerate(documents, 1) if holds(pattern, clauses, ignore)]
        assert numbers("; ".join(map(" ".join, pattern)), source, ignore=ignore) == expected, pattern
        found += len(expected)
    assert 50 < found < 1000


@pytest.mark.parametrize(
    ("pattern", "sbn", "is_found"),
    [
        ("a CONSEQUENCE b", "rain.v.01 CONSEQUENCE <1 stay.v.01", True),
        ("a CONDITION b", "rain.v.01 CONSEQUENCE <1 stay.v.01", False),
        ("a CONJUNCTION b", "cat.n.01 NEGATION <1 purr.v.01 CONJUNCTION <2 dog.n.01", True),
        ('a NEGATION b; b Name x "Tom"', 'NEGATION <1 male.n.02 Name "Tom"', True),
        ('b TCT t "now"', "day.n.03 TCT now", True),
        ("b TCT t now", "day.n.03 TCT now", False),
        ('b Name x "new~york"', 'city.n.01 Name "New York"', True),
        ('b MonthOfYear t "06"', "time.n.08 MonthOfYear 6", True),
        ('b Name x "a; b";', 'city.n.01 Name "A; B"', True),
        ('b cafe\u0301 "n.01" x', "café.n.01", True),
        ('b car "n.01" x\nb REF x', "automobile.n.01", True),
        ("b EQU x y; b EQU y x", "cat.n.01 EQU +1 cat.n.01", True),
        ("b REF x; b REF y", "cat.n.01", False),
    ],
)
def test_sbn_is_searched_as_it_is_written(pattern, sbn, is_found):
    assert numbers(pattern, [sbn]) == [1] * is_found


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        (" ; ", "the pattern is empty"),
        ("a NEGATION b; b Agnet e x", "b Agnet e x: .* did you mean Agent"),
        ("a NEGATION", "a NEGATION: a clause needs"),
        ("a", "a: a clause needs"),
        ("a NEGATION b c", "NEGATION takes one argument"),
        ("a TCT b", "TCT takes two arguments"),
        ("b dog x", "a concept needs a sense"),
        ("b Name x Tom", "Tom must be a constant"),
        ('b Name x "Tom', "between two double quotes"),
        ("b REF x; x NEGATION c", "x NEGATION c: x is both a box and a referent"),
    ],
)
def test_a_malformed_pattern_is_named(pattern, message):
    with pytest.raises(drskit.SettingsError, match=message):
        drskit.find(pattern, ["cat.n.01"])


def test_graphs_that_are_no_drss_are_refused():
    with pytest.raises(drskit.FileError, match="holds no DRSs"):
        drskit.find("b REF x", '{"id": "1", "framework": "eds", "nodes": [{"id": 0, "label": "cat"}]}\n')


def ring(size):
    return "; ".join(f"b Agent x{n} x{(n + 1) % size}" for n in range(size))


def test_a_long_document_is_decided_or_said_to_be_undecided():
    chain = "cat.n.01 Agent +1 " * 300
    assert numbers(ring(3), [chain + "cat.n.01", chain + "cat.n.01 Agent -2"]) == [2]
    search = drskit.find(ring(3), [chain + "cat.n.01"], limit=1)
    assert (search.hits, [finding.code for finding in search.undecided]) == ([], ["undecided"])


def test_workers_find_the_same(examples):
    with ProcessPoolExecutor(1) as executor:
        search = drskit.find("a NEGATION b", examples / "system.clf", executor=executor)
    assert search == drskit.find("a NEGATION b", examples / "system.clf")


def test_an_ill_formed_document_is_named_and_passed_over(run, write):
    path = write("in.txt", clf("b1 REF", "%%% A \x1b[1mcat\tsat | b1 REF x1"))
    status, stdout, stderr = run("find", "b REF x", path)
    assert (status, stdout) == (0, "2\tA \\x1b[1mcat\\tsat\n")
    assert "in.txt:1: document 1: error" in stderr
    assert json.loads(run("find", "b REF x", path, "--json").stdout) == {"document": 2, "id": None}


SBNS = ["dog.n.01", "cat.n.01", "dog.n.01", "cat.n.01", "cat.n.01"]
IDS = {
    "none": [""] * 5,
    "pmb": [f"p00/d000{n}" for n in range(5)],
    "from 0": ["0", "1", "2", "3", "4"],
    "from 1": ["1", "2", "3", "4", "5"],
    "gaps": ["002", "004", "005", "009", "011"],
    "words": ["a", "b", "c", "d", "e"],
    "repeated": ["p00/d0001", "p00/d0001", "7", "7", "p00/d0002"],
    "some": ["2", "", "", "3", "1"],
    "odd": ["x", "a\tb", "c", '"c",', "cat.n.01"],
}
SENTENCES = {
    "none": [""] * 5,
    "commas": [f'Yes, "{n}, no; p00/d0000' for n in range(5)],
    "sbn": ["One.", "Two.", *(f"{n},cat.n.0{n} Agent -1" for n in range(3))],
    "lines": [f"{n}\n1\t3" for n in range(5)],
}


@pytest.mark.parametrize("sentences", SENTENCES)
@pytest.mark.parametrize("ids", IDS)
def test_score_takes_exactly_the_documents_that_were_found(run, write, ids, sentences):
    graphs = map(json.loads, drskit.convert(SBNS).text.splitlines())
    rows = list(zip(IDS[ids], SENTENCES[sentences], SBNS, graphs, strict=True))
    as_table = [{"id": name, "text": text, "sbn": sbn} for name, text, sbn, _ in rows]
    as_graphs = [graph | {"id": name, "input": text} for name, text, _, graph in rows]
    for lines, field in ((as_table, ["--field", "sbn"]), (as_graphs, [])):
        gold = write("gold.txt", "".join(json.dumps(line) + "\n" for line in lines))
        reading = {"field": "sbn", "gold_field": "sbn"} if field else {}
        outputs = [run("find", 'b cat "n.01" x', gold, *field, *style).stdout for style in ([], ["--json"])]
        for only in [*outputs, drskit.find('b cat "n.01" x', gold, field=reading.get("field"))]:
            score = drskit.score(gold, gold, only=only, **reading)
            assert ([one.document for one in score.per_document], list(score.notes)) == ([2, 4, 5], [])


def test_a_table_of_two_columns_is_still_a_corpus():
    table = "id\tsbn\nq1\tcat.n.01\nq2\tdog.n.01\n"
    assert "|only:2-" in drskit.score(table, table, only=table).signature


def test_score_says_so_if_nothing_was_found(run, write, examples):
    gold = examples / "gold.clf"
    status, stdout, _ = run("find", 'b zorp "n.01" x', gold)
    assert (status, stdout) == (0, "")
    status, _, stderr = run("score", gold, gold, "--only", write("found.txt", stdout))
    assert status == 2
    assert "found.txt has none, so nothing is left to score" in stderr
