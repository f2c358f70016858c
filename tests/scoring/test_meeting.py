"""Which documents meet, through the command and the API alike: the right figure, or an error."""

import csv
import io
import json
import random

import pytest
from generators import clf, random_drs
from sbn_generators import random_sbn

import drskit

CAT, DOG, FOX = (
    f'%%% p00/d000{n} | %%% A {name} runs . | b1 REF x1 | b1 {name} "n.01" x1 | b1 Name x1 "{name}"'
    for n, name in enumerate(["cat", "dog", "fox"], 1)
)


class RefusedError(Exception):
    pass


@pytest.fixture(params=["command", "API"])
def score(request, run, write):
    """Scores two texts or paths, and gives the JSON object, with the warnings under `notes`."""

    def score(gold, system, **options):
        gold, system = (
            write(n, t) if isinstance(t, str) else t for n, t in (("g.txt", gold), ("s.txt", system))
        )
        if request.param == "API":
            try:
                result = drskit.score(gold, system, **options)
            except drskit.DrskitError as error:
                raise RefusedError(str(error)) from None
            return result.to_dict() | {"notes": " ".join(result.notes)}
        flags = []
        for name, value in options.items():
            flags += [f"--{name.replace('_', '-')}", *([] if value is True else [value])]
        done = run("score", gold, system, "--json", *flags)
        if done.status:
            assert (done.status, done.stdout, done.stderr.count("\n")) == (2, "", 1)
            raise RefusedError(done.stderr)
        return json.loads(done.stdout) | {"notes": done.stderr}

    return score


def graphs(text, encoding="mrp2020", without=(), first_id=1):
    records = [json.loads(line) for line in drskit.convert(text, encoding=encoding).text.splitlines()]
    return "".join(
        json.dumps({k: v for k, v in record.items() if k not in without} | {"id": str(number)}) + "\n"
        for number, record in enumerate(records, first_id)
    )


def test_clausal_documents_pair_by_pmb_id(score):
    assert score(clf(CAT, DOG), clf(DOG, CAT))["f1"] == 1


def test_a_release_folder_pairs_with_lines_by_id(score, write):
    for number, name in enumerate(["cat", "dog", "fox"], 1):
        folder = write(f"gold/p00/d000{number}/en.drs.sbn", f"%%% header\n{name}.n.01\n").parents[2]
    assert score(folder, "p00/d0003,fox.n.01\np00/d0001,cat.n.01\np00/d0002,dog.n.01\n")["f1"] == 1
    some = write("some.txt", "p00/d0003,fox.n.01\np00/d0001,cat.n.01\n")
    result = score(folder, some)
    assert (result["missing"], result["recall"], "only" in result["notes"]) == (1, 2 / 3, True)
    assert score(folder, some, only=some)["recall"] == 1


def test_sentences_that_disagree_are_an_error(score):
    with pytest.raises(RefusedError, match=r"sentences .* disagree at document 1\b"):
        score("A cat.\tcat.n.01\nA dog.\tdog.n.01\n", "A dog .\tdog.n.01\nA cat .\tcat.n.01\n")


@pytest.mark.parametrize("without", [(), ("pmb_id",), ("input",), ("pmb_id", "input")])
@pytest.mark.parametrize("first_ids", [(0, 1), (1, 0)])
def test_graphs_numbered_from_0_pair_with_those_numbered_from_1(score, without, first_ids):
    files = [graphs(clf(CAT, DOG, FOX), without=without, first_id=first) for first in first_ids]
    assert score(*files)["f1"] == 1


@pytest.mark.parametrize("without", [(), ("encoding",)])
def test_two_encodings_are_an_error_that_names_both(score, without):
    with pytest.raises(RefusedError, match=r"in mrp2020, but .* in bb\b"):
        score(*(graphs(clf(CAT, DOG), encoding, without) for encoding in ("mrp2020", "bb")))


def test_a_system_file_cannot_choose_the_encoding(score):
    system = graphs(clf(CAT, DOG), "bb")
    with pytest.raises(RefusedError, match=r"name it: .*encoding.*bb"):
        score(clf(CAT, DOG), system)
    with pytest.raises(RefusedError, match="names l18, but"):
        score(clf(CAT, DOG), system, encoding="l18")
    assert (
        score(clf(CAT, DOG), system, encoding="bb")["f1"]
        == score(clf(CAT, DOG), system, metric="clause")["f1"]
        == 1
    )


def test_gold_graphs_choose_the_encoding(score):
    result = score(graphs(clf(CAT, DOG), "bb", ("encoding",)), clf(CAT, DOG))
    assert (result["f1"], "|encoding:bb|" in result["signature"]) == (1, True)


def test_gold_that_is_much_ill_formed_is_an_error_unless_asked_for(score):
    sound, broken = "cat.n.01\n" * 20, "cat.n.01\n" * 17 + "cat.n.01 Agent +5\n" * 3
    with pytest.raises(RefusedError, match=r"3 of the 20 gold .* read as sbn"):
        score(broken, sound)
    assert score(broken, sound, skip_rejected_gold=True)["macro_f1"] == 1
    assert score(broken, sound, profile="published")["macro_f1"] == score(sound, broken)["macro_f1"] == 0.85


def test_a_framework_that_the_system_lacks_counts_as_missed(score):
    amr, eds = (
        json.dumps({"id": "1", "framework": f, "nodes": [{"id": 0, "label": "a"}]}) + "\n"
        for f in ("amr", "eds")
    )
    result = score(amr + eds, eds)
    assert (result["recall"], result["frameworks"]["eds"]["f1"], result["frameworks"]["amr"]["f1"]) == (
        0.5,
        1,
        0,
    )
    result = score(amr + eds, eds, framework="eds")
    assert (result["recall"], "|framework:eds|" in result["signature"]) == (1, True)


@pytest.mark.parametrize("counts", [(5, 3), (3, 5)])
def test_two_releases_in_one_file_are_an_error(score, counts):
    nested = "b0 DRS b1 | b0 DRS b2 | b0 NARRATION b1 b2 | b1 REF x1 | b2 REF x2"
    linked = "b1 REF x1 | b1 NEGATION b2 | b2 REF x2"
    text = clf(*[nested] * counts[0], *[linked] * counts[1])
    with pytest.raises(RefusedError, match="mixes PMB releases"):
        score(text, text)


@pytest.mark.parametrize(
    ("clause", "release"), [("b1 NOT b2", "2.2"), ("b1 NEGATION b2", "4.0"), ("b1 REF x2", "4.0")]
)
def test_the_signature_has_the_release_as_it_was_decided(score, clause, release):
    text = clf(f"{CAT} | {clause}")
    assert f"|release:{release}|" in score(text, text)["signature"]


def test_a_scorer_asks_for_the_release_where_the_score_depends_on_it():
    gold = 'b1 REF x1\nb1 cat "n.01" x1'
    prediction = f'{gold}\nb2 REF e1\nb2 run "v.01" e1\nb2 Agent e1 x1'
    with pytest.raises(drskit.SettingsError, match="release"):
        drskit.Scorer(encoding="mrp2020")(gold, prediction)
    for release in "2.2", "4.0":
        whole = drskit.score([gold], [prediction], encoding="mrp2020", release=release)
        assert drskit.Scorer(encoding="mrp2020", release=release)(gold, prediction).f1 == whole.f1


@pytest.mark.parametrize("lemma", ["alwayswrongconcept", "alwayswrongconceptqzx"])
def test_stand_ins_for_failed_output_are_counted(score, lemma):
    result = score(clf(CAT, DOG), clf(CAT, f'b1 REF x1 | b1 {lemma} "n.01" x1'))
    assert (result["stand_ins"], result["rejected"], result["system"], result["matched"]) == (1, 0, 3, 2)


def test_the_summary_gives_the_rate_of_ill_formed_output(run, write):
    done = run("score", write("g.txt", "cat.n.01\n" * 8), write("s.txt", "cat.n.01\n" * 7 + "cat.n\n"))
    assert "Ill-formed 12.50% (1 of 8)" in done.stdout


def test_mistaken_calls_raise_our_own_errors():
    with pytest.raises(drskit.SettingsError, match="metrik"):
        drskit.score(["cat.n.01"], ["cat.n.01"], metrik="mrp")
    with pytest.raises(drskit.SettingsError, match="metrik"):
        drskit.Scorer(metrik="mrp")
    with pytest.raises(drskit.SettingsError, match="not one string"):
        drskit.Scorer().select("cat.n.01")


@pytest.mark.parametrize("nothing", [None, float("nan")])
def test_none_and_nan_are_empty_predictions(nothing):
    golds, predictions = ["cat.n.01"] * 2, [nothing, "cat.n.01"]
    for result in drskit.score(golds, predictions), drskit.Scorer().batch(golds, predictions):
        assert (result.rejected, result.macro_f1) == (1, 0.5)
    assert drskit.Scorer()("cat.n.01", nothing).f1 == 0


# Properties of generated corpora

FORMATS = ["clf", "sbn", "mrp", "penman"]
SIZE = 12


def corpus(format, seed, side):
    """The text of each document, with a PMB id. About half of the documents are the same on both sides."""
    documents = []
    for number in range(SIZE):
        own = 100 * seed + number + (50 if side == "system" and number % 2 else 0)
        content = drskit.parse(random_sbn(own)).content if format in ("sbn", "penman") else random_drs(own)
        documents.append(drskit.Document(content, pmb_id=f"p00/d{number:04}"))
    layout = "multiline" if format == "sbn" else None
    text = drskit.convert(documents, to=format, to_layout=layout, release="4.0").text
    return text.strip().split("\n" if format == "mrp" else "\n\n")


def joined(format, documents):
    return ("\n" if format == "mrp" else "\n\n").join(documents) + "\n"


def spoiled(format, document):
    return document[:-2] if format in ("mrp", "penman") else f"{document}\nAgent"


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("format", FORMATS)
def test_order_and_sides_leave_f_alone_and_losses_never_raise_recall(format, seed):
    generator = random.Random(seed)
    gold, system = corpus(format, seed, "gold"), corpus(format, seed, "system")

    def score(gold, system):
        return drskit.score(joined(format, gold), joined(format, system), release="4.0")

    plain = score(gold, system)
    assert 0.3 < plain.f1 < 1
    assert score(generator.sample(gold, SIZE), generator.sample(system, SIZE)).f1 == plain.f1
    assert score(gold, generator.sample(system, SIZE - 3)).recall < plain.recall
    at = generator.randrange(SIZE)
    system[at] = spoiled(format, system[at])
    worse, swapped = score(gold, system), score(system, gold)
    assert (worse.rejected, worse.gold) == (1, plain.gold)
    assert worse.recall < plain.recall
    assert (swapped.precision, swapped.recall, swapped.macro_f1) == (
        worse.recall,
        worse.precision,
        worse.macro_f1,
    )


def saved(kind, rows):
    """Rows of an id and a document, as the text of a table."""
    if kind in ("json", "jsonl"):
        records = [{"prediction": document, "id": name} for name, document in rows]
        return (
            json.dumps(records, indent=1)
            if kind == "json"
            else "".join(json.dumps(r) + "\n" for r in records)
        )
    text = io.StringIO()
    csv.writer(text, delimiter=kind).writerows([("id", "prediction"), *rows])
    return text.getvalue()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", [",", ";", "\t", "jsonl", "json"])
@pytest.mark.parametrize("format", FORMATS)
def test_saving_as_a_table_in_any_order_leaves_f_alone(score, format, kind, seed):
    sides = [corpus(format, seed, side) for side in ("gold", "system")]
    plain = score(*(joined(format, side) for side in sides), release="4.0")
    rows = [random.Random(seed + n).sample(list(enumerate(side, 1)), SIZE) for n, side in enumerate(sides)]
    tables = score(*(saved(kind, side) for side in rows), release="4.0")
    assert (tables["f1"], tables["signature"]) == (plain["f1"], plain["signature"])


def test_one_table_gives_gold_and_predictions(score):
    table = "text,gold,prediction\nA cat.,cat.n.01,cat.n.01\nA dog.,dog.n.01,fox.n.01\n"
    with pytest.raises(RefusedError, match=r"gold.*prediction"):
        score(table, table)
    assert score(table, table, gold_field="gold", field="prediction")["matched"] == 5
