"""``drskit compat``: stand-ins for earlier tools. Each translates that tool's flags and output."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import click
import msgspec
from msgspec import structs

from drskit.cli import options, printing
from drskit.core.errors import DrskitError, FileError, RejectedError, SettingsError, excerpt
from drskit.core.execution import Execution
from drskit.corpus.checking import check_document
from drskit.corpus.conversion import convert
from drskit.corpus.documents import read
from drskit.corpus.files import PathLike, read_lines
from drskit.corpus.output import writing
from drskit.corpus.routes import as_drs
from drskit.drs.alignments import aligned_text, anchors_of
from drskit.drs.clauses import CONCEPT, DRS, PREDICATE, REFERENT, SENSES, TWO_BOX, CheckedDRS, Clause, Kind
from drskit.drs.operators import OwnVocabulary
from drskit.encodings.choices import Encoding, find_encoding
from drskit.encodings.encoder import encode_drs
from drskit.formats.contract import Dialect
from drskit.formats.document import Document, locate
from drskit.graphs.graph import Graph
from drskit.metrics.clause import ClauseMetric
from drskit.scoring.evaluation import evaluate, open_inputs
from drskit.scoring.evaluation import score as score_system
from drskit.scoring.results import Counts
from drskit.scoring.settings import Settings

command = click.Group(
    "compat",
    short_help="Stand in for DRS2Graph, Counter or mtool.",
    help="Take the flags of DRS2Graph, Counter or mtool, so that a script can switch by name.",
)


def _stand_in(name: str, native: str) -> Callable[[Callable[..., None]], click.Command]:
    """A command that answers an unknown flag by naming the `native` way."""

    class StandIn(click.Command):
        def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
            known = {flag for param in self.get_params(ctx) for flag in param.opts}
            for word in args:
                # Click would take -runs for -r with the value "uns".
                if word.startswith("-") and word != "-" and word.partition("=")[0] not in known:
                    raise click.UsageError(f"{name} {word} is not translated; see: {native} --help", ctx)
            try:
                return super().parse_args(ctx, args)
            except click.UsageError as error:
                raise click.UsageError(f"{error.format_message()} See also: {native} --help", ctx) from None

    return command.command(name, cls=StandIn)


def _ignored(*flags: str) -> options.Decorator[Any]:
    """Flags that only tuned the old tool's search. They are accepted, and do nothing."""
    return options.combined(
        *(click.option(flag, expose_value=False, metavar="X", help="Accepted and ignored.") for flag in flags)
    )


_NESTING_CLASSES = ("DRS", "PPS")
"""In a signature file, the classes of operators that put one box inside another."""


def _read_signature(path: PathLike | None) -> OwnVocabulary | None:
    """Read a YAML signature file of Counter or DRS2Graph: argument types, then a class, then operators."""
    if path is None:
        return None
    try:
        table = msgspec.yaml.decode("\n".join(read_lines(path)), type=dict[str, dict[str, list[str] | None]])
    except msgspec.DecodeError as error:
        raise FileError(f"{path} is no signature file: {excerpt(str(error), 200)}") from None
    declarations = []
    for types, classes in table.items():
        if not types.startswith("b"):
            continue  # Units of measure constrain nothing.
        if not re.fullmatch("b(x|b|bb|xb|[xtc]{2})", types):
            raise FileError(f"{path}: no clause has the argument types {excerpt(types)}")
        for name, operators in classes.items():
            declarations.append((" ".join(operators or ()), types[1:], name in _NESTING_CLASSES))
    return OwnVocabulary(tuple(declarations))


# DRS2Graph

# The design choices that its flags stand for: -rmid and -noarg, -c, and -in and -bm.
_ARGUMENTS = {(False, False): "fork", (True, False): "chain-args", (True, True): "chain"}
_CONCEPTS = {"ln": "label", "lnr": "reified-node", "le": "edge", "ler": "reified-edge"}
_MEMBERSHIPS = {
    ("in", "all"): "explicit",
    ("in", "arg1"): "implicit",
    ("type", "all"): "typed",
    ("type", "arg1"): "typed-implicit",
}


@_stand_in("clf2graph", "drskit convert")
@click.option("--input", "source", type=options.PATH, required=True, help="Clausal DRSs.")
@click.option("--raw", type=options.PATH, help="The raw text, a line for each DRS.")
@click.option("--output", type=options.PATH, default="-", help="Where the MRP graphs go.")
@click.option("--anchored-out", type=options.PATH, help="Where the same graphs go, with anchors.")
@click.option("--sig", type=options.PATH, help="A signature file.")
@click.option("--enum", is_flag=True, help="Number the graphs from 0, in place of PMB ids.")
@click.option("--keep-refs", is_flag=True, help="Keep a membership edge that a concept in the box implies.")
@click.option("--prov", help="The graphs' provenance.")
@click.option("-c", "concept", type=click.Choice(list(_CONCEPTS)), default="ln", help="Concepts.")
@click.option("-in", "labels", type=click.Choice(["in", "type"]), default="in", help="Membership labels.")
@click.option(
    "-bm", "members", type=click.Choice(["all", "arg1"]), default="all", help="Explicit or implicit."
)
@click.option("-rmid", "chain", is_flag=True, help="Chain the arguments.")
@click.option("-noarg", "bare", is_flag=True, help="No a1 and a2 labels.")
@click.option("-rle", "predicate_edge", is_flag=True, help="Predicates as edge labels.")
def clf2graph(
    source: str,
    raw: str | None,
    output: str,
    anchored_out: str | None,
    sig: str | None,
    enum: bool,
    keep_refs: bool,
    prov: str | None,
    concept: str,
    labels: str,
    members: str,
    chain: bool,
    bare: bool,
    predicate_edge: bool,
) -> None:
    """DRS2Graph's converter from clauses to graphs."""
    if bare and not chain:
        raise SettingsError("a fork needs its argument labels: -noarg goes with -rmid")
    choices = {
        "arguments": _ARGUMENTS[chain, bare],
        "predicate": "edge" if predicate_edge else "node",
        "concept": _CONCEPTS[concept],
        "membership": _MEMBERSHIPS[labels, members],
    }
    encoding = find_encoding(",".join(f"{name}={value}" for name, value in choices.items()))
    extras: tuple[tuple[str, str | int], ...] = (("provenance", prov),) if prov else ()
    if enum:  # The ids alone would not show it if the first document is rejected.
        extras += (("ids_from", 0),)
    inputs = [source, raw, sig]
    with ExitStack() as stack:
        outputs = [(stack.enter_context(writing(output, inputs)), False)]
        if anchored_out is not None:
            outputs.append((stack.enter_context(writing(anchored_out, inputs)), True))
        for document in read(source, "clf", release=_read_signature(sig), text=raw):
            name = str(document.number - 1) if enum else document.pmb_id or str(document.number)
            try:
                for write, anchors in outputs:
                    graph = _encode(document, encoding, keep_refs, anchors)
                    text = aligned_text(document) if anchors and raw is None else document.sentence
                    named = structs.replace(
                        document, content=graph, id=name, sentence=text, extras=extras, encoding=str(encoding)
                    )
                    write(Dialect("mrp").write(named))
            except RejectedError as error:
                printing.remarks([locate(error.findings[0], document)])


def _encode(document: Document, encoding: Encoding, keep_refs: bool, anchors: bool) -> Graph:
    """As DRS2Graph does, leave out a REF where a concept edge already puts the referent in that box."""
    drs = as_drs(check_document(document).require(), encoding)
    items = list(range(len(drs.clauses)))
    if not keep_refs and encoding.concept != "label":
        implied = {(drs.clauses[i][0], "REF", drs.clauses[i][3]) for i in items if drs.kinds[i] is CONCEPT}
        items = [i for i in items if drs.kinds[i] is not REFERENT or drs.clauses[i] not in implied]
    kept = CheckedDRS(tuple(drs.clauses[i] for i in items), tuple(drs.kinds[i] for i in items), drs.tops)
    spans = anchors_of(document) if anchors else None
    return encode_drs(kept, encoding, spans and [spans[i] for i in items])


@_stand_in("mrp2clf", "drskit convert")
@click.option("--mrp", type=options.PATH, required=True, help="MRP graphs.")
@click.option("--clf", type=options.PATH, default="-", help="Where the clauses go.")
@click.option("--sig", type=options.PATH, help="A signature file.")
@click.option("--validate", is_flag=True, expose_value=False, help="Every DRS is validated in any case.")
def mrp2clf(mrp: str, clf: str, sig: str | None) -> None:
    """DRS2Graph's converter from graphs to clauses."""
    done = convert(mrp, clf, to="clf", format="mrp", release=_read_signature(sig), lenient=True)
    printing.remarks([*done.rejections, *done.notes])


# Counter


class _AsItIs(ClauseMetric, frozen=True, kw_only=True):
    """For ``-ill score``: the clauses of an ill-formed DRS are scored as they are."""

    def salvage(self, document: Document) -> CheckedDRS | None:
        if not isinstance(document.content, DRS):
            return None
        clauses = [_with_legal_length(clause) for clause in document.content.clauses]
        return CheckedDRS(tuple(clauses), tuple(map(_kind_by_shape, clauses)), ())


def _with_legal_length(clause: Clause) -> Clause:
    """A clause that is too short or too long becomes one that matches only its own copy."""
    box, *rest = clause
    return clause if len(clause) in (3, 4) else (box, " ".join(rest), box)


def _kind_by_shape(clause: Clause) -> Kind:
    if len(clause) == 3:
        return REFERENT if clause[1] == "REF" else TWO_BOX
    return CONCEPT if clause[2] in SENSES else PREDICATE


@_stand_in("counter", "drskit score")
@click.option("-f1", "system", type=options.PATH, required=True, help="The system's DRSs.")
@click.option("-f2", "gold", type=options.PATH, required=True, help="The gold DRSs.")
@click.option("-g", "sig", type=options.PATH, help="A signature file.")
@click.option(
    "-ill", type=click.Choice(["error", "dummy", "score"]), default="error", help="On an ill-formed DRS."
)
@click.option("-ms_file", "per_document", type=options.PATH, help="Write each document's F.")
@click.option("-al", "as_counts", is_flag=True, help="With -ms_file, write matched, system and gold counts.")
@click.option("-dse", "senses", is_flag=True, help="Ignore senses.")
@click.option("-dr", "roles", is_flag=True, help="Ignore roles.")
@click.option("-dc", "concepts", is_flag=True, help="Ignore concepts.")
@click.option("-ic", "keep_refs", is_flag=True, help="Count every REF clause.")
@_ignored("-r", "-p", "-mem", "-s")
def counter(
    system: str,
    gold: str,
    sig: str | None,
    ill: str,
    per_document: str | None,
    as_counts: bool,
    keep_refs: bool,
    **ignore: bool,
) -> None:
    """Counter, the clause matcher."""
    kind = _AsItIs if ill == "score" else ClauseMetric
    parts = tuple(part for part, wanted in ignore.items() if wanted)
    metric = kind(options={"ignore": parts, "keep_refs": keep_refs})
    settings = Settings(format="clf", profile="published", release=_read_signature(sig))
    [[score]] = evaluate(open_inputs(gold, [system], settings), Execution(jobs=0), metrics=[metric])
    ill_formed = [found for found in score.gold_rejections + score.rejections if found.code != "placeholder"]
    if ill == "error" and ill_formed:
        raise DrskitError(f"{ill_formed[0]}; -ill dummy scores such a document as matching nothing")
    printing.score_remarks([score])
    if per_document is not None:
        with writing(per_document, [gold, system, sig]) as write:
            for pair in score.per_document:
                _, _, f1 = _rounded(pair)
                write(f"{pair.matched} {pair.system} {pair.gold}\n" if as_counts else f"{f1}\n")
    precision, recall, f1 = _rounded(score)
    printing.result(
        f"Clauses prod : {score.system}\nClauses gold : {score.gold}\n\nMatching clauses: {score.matched}\n\n"
        f"Precision: {precision}\nRecall   : {recall}\nF-score  : {f1}"
    )


def _rounded(counts: Counts) -> tuple[float, float, float]:
    """Precision, recall and F as Counter gives them: it rounds the first two before it works out F."""
    precision, recall = round(counts.precision, 4), round(counts.recall, 4)
    return precision, recall, round(2 * precision * recall / (precision + recall or 1), 4)


# mtool


@_stand_in("mtool", "drskit score")
@click.option("--read", type=click.Choice(["mrp"]), expose_value=False)
@click.option("--score", type=click.Choice(["mrp"]), expose_value=False)
@click.option("--gold", type=options.PATH, required=True, help="The gold graphs.")
@click.option("--framework", "frameworks", multiple=True, help="Score only the graphs of this framework.")
@click.option("--trace", count=True, help="Add the counts of each graph.")
@_ignored("--limit", "--cores")
@click.argument("system", type=options.PATH, default="-")
@click.argument("output", type=options.PATH, default="-")
def mtool(gold: str, frameworks: tuple[str, ...], trace: int, system: str, output: str) -> None:
    """mtool's MRP scorer."""
    score = score_system(gold, system, format="mrp", framework=frameworks, jobs=0)
    printing.score_remarks([score])
    result: dict[str, Any] = {"n": score.documents, "null": score.missing, "exact": score.proven}
    for kind, counts in (score.kinds | {"all": score}).items():
        result[kind] = _counts(counts) | {"p": counts.precision, "r": counts.recall, "f": counts.f1}
    if trace:
        result["scores"] = {}
        for pair in score.per_document:
            by_kind = dict(zip(score.kinds, map(_counts, pair.kinds), strict=False))
            framework = (pair.framework or "").partition("/")[0]
            result["scores"].setdefault(framework, {})[pair.id] = by_kind | {"exact": pair.proven}
    with writing(output, [gold, system]) as write:
        write(msgspec.json.format(msgspec.json.encode(result)).decode() + "\n")


def _counts(counts: Counts) -> dict[str, float]:
    return {"g": counts.gold, "s": counts.system, "c": counts.matched}
