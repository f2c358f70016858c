"""``drskit compat``: stand-ins for earlier tools. Each translates that tool's flags and output."""

import json
import re
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import click
from msgspec import structs

from drskit.analysis.label_counts import LabelCounts
from drskit.cli import options, printing
from drskit.core.errors import DrskitError, RejectedError, SettingsError
from drskit.core.execution import Execution
from drskit.core.markup import printable
from drskit.corpus.conversion import convert
from drskit.corpus.documents import read
from drskit.corpus.drs2graph import Drs2Graph
from drskit.corpus.output import writing
from drskit.corpus.signature import read_signature
from drskit.encodings.choices import find_encoding
from drskit.formats.contract import Dialect
from drskit.formats.document import locate
from drskit.metrics.counter import CounterMetric
from drskit.scoring.counting import lacks_system_graph
from drskit.scoring.evaluation import Inspection, OpenInputs, evaluate, open_inputs
from drskit.scoring.results import Counts, Score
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
                flag = "-t" if re.fullmatch("-t+", word) else word.partition("=")[0]
                if flag.startswith("-") and flag != "-" and flag not in known:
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


def _open(gold: str, system: str, settings: Settings) -> OpenInputs:
    """No message may offer --repair, which a stand-in does not take."""
    inputs = open_inputs(gold, [system], settings)
    inputs.systems[0].dialect = structs.replace(inputs.systems[0].dialect, offers_repair=False)
    return inputs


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
    inputs = [source, raw, sig]
    with ExitStack() as stack:
        outputs = [(stack.enter_context(writing(output, inputs)), False)]
        if anchored_out is not None:
            outputs.append((stack.enter_context(writing(anchored_out, inputs)), True))
        for document in read(source, "clf", release=read_signature(sig), text=raw):
            for write, anchors in outputs:
                try:
                    style = Drs2Graph(encoding, keep_refs, enum, prov, anchors, has_raw_text=raw is not None)
                    write(Dialect("mrp").write(style.convert(document)))
                except RejectedError as error:
                    printing.remarks([locate(error.findings[0], document)])
                    break


@_stand_in("mrp2clf", "drskit convert")
@click.option("--mrp", type=options.PATH, required=True, help="MRP graphs.")
@click.option("--clf", type=options.PATH, default="-", help="Where the clauses go.")
@click.option("--sig", type=options.PATH, help="A signature file.")
@click.option("--validate", is_flag=True, expose_value=False, help="Every DRS is validated in any case.")
def mrp2clf(mrp: str, clf: str, sig: str | None) -> None:
    """DRS2Graph's converter from graphs to clauses."""
    done = convert(mrp, clf, to="clf", format="mrp", release=read_signature(sig), lenient=True)
    printing.remarks([*done.rejections, *done.notes])


# Counter


@_stand_in("counter", "drskit score")
@click.option("-f1", "system", type=options.PATH, required=True, help="The system's DRSs.")
@click.option("-f2", "gold", type=options.PATH, required=True, help="The gold DRSs.")
@click.option("-g", "--signature", type=options.PATH, help="A signature file.")
@click.option(
    "-ill", type=click.Choice(["error", "dummy", "score"]), default="error", help="On an ill-formed DRS."
)
@click.option("-ms", "prints_each", is_flag=True, help="Print each document's F, in place of the totals.")
@click.option("-ms_file", "per_document", type=options.PATH, help="Write each document's F.")
@click.option("-al", "as_counts", is_flag=True, help="In place of each F: matched, system and gold counts.")
@click.option("-prin", "by_class", is_flag=True, help="Add the scores of operators, roles and concepts.")
@click.option("-ds", "least", type=click.IntRange(0), default=0, help="Add a row for each label this common.")
@click.option("-sig", "decimals", type=click.IntRange(0, 17), default=4, help="The number of decimals.")
@click.option("-dse", "senses", is_flag=True, help="Ignore senses.")
@click.option("-dr", "roles", is_flag=True, help="Ignore roles.")
@click.option("-dc", "concepts", is_flag=True, help="Ignore concepts.")
@click.option("-ic", "keep_refs", is_flag=True, help="Count every REF clause.")
@_ignored("-r", "-p", "-mem", "-s", "--restarts", "--parallel", "--mem_limit", "--smart")
def counter(
    system: str,
    gold: str,
    signature: str | None,
    ill: str,
    prints_each: bool,
    per_document: str | None,
    as_counts: bool,
    by_class: bool,
    least: int,
    decimals: int,
    keep_refs: bool,
    **ignore: bool,
) -> None:
    """Counter, the clause matcher."""
    parts = tuple(part for part, wanted in ignore.items() if wanted)
    metric = CounterMetric(
        options={"ignore": parts, "keep_refs": keep_refs}, scores_ill_formed=ill == "score"
    )
    settings = Settings(format="clf", profile="published", release=read_signature(signature))
    labels = LabelCounts()
    [[score]] = evaluate(
        _open(gold, system, settings),
        Execution(jobs=0),
        metrics=[metric],
        inspection=labels.inspection() if by_class or least else None,
    )
    ill_formed = [found for found in score.gold_rejections + score.rejections if found.code != "placeholder"]
    if ill == "error" and ill_formed:
        raise DrskitError(f"{ill_formed[0]}; -ill dummy scores such a document as matching nothing")
    printing.score_remarks([score])
    each = [
        f"{pair.matched} {pair.system} {pair.gold}" if as_counts else str(_rounded(pair, decimals)[2])
        for pair in score.per_document
    ]
    if per_document is not None:
        with writing(per_document, [gold, system, signature]) as write:
            write("".join(f"{line}\n" for line in each))
    lines = each if prints_each else _totals(score, decimals)
    if by_class:
        lines.append("")
        for name, counts in labels.by_class().items():
            lines.append(f"Prec, rec, F1 {name}: {', '.join(map(str, _rounded(counts, decimals)))}")
    if least:
        lines.append("")
        for label, counts in labels.by_label(least).items():
            cells = (
                printable(label),
                _rounded(counts, decimals)[2],
                counts.system,
                counts.gold,
                counts.matched,
            )
            lines.append("\t".join(map(str, cells)))
    printing.result("\n".join(lines))


def _totals(counts: Counts, decimals: int) -> list[str]:
    precision, recall, f1 = _rounded(counts, decimals)
    return [
        f"Clauses prod : {counts.system}\nClauses gold : {counts.gold}\n",
        f"Matching clauses: {counts.matched}\n",
        f"Precision: {precision}\nRecall   : {recall}\nF-score  : {f1}",
    ]


def _rounded(counts: Counts, decimals: int) -> tuple[float, float, float]:
    """Precision, recall and F as Counter gives them: it rounds the first two before it works out F."""
    precision, recall = round(counts.precision, decimals), round(counts.recall, decimals)
    return precision, recall, round(2 * precision * recall / (precision + recall or 1), decimals)


# mtool


@_stand_in("mtool", "drskit score")
@click.option("--read", "notation", type=click.Choice(["mrp", "amr"]), default="mrp")
@click.option("--score", "metric", type=click.Choice(["mrp", "smatch"]), default="mrp")
@click.option("--gold", type=options.PATH, required=True, help="The gold graphs.")
@click.option("--framework", "frameworks", multiple=True, help="Score only the graphs of this framework.")
@click.option("-t", "--trace", count=True, help="Add the counts of each graph.")
@_ignored("--limit", "--cores")
@click.argument("system", type=options.PATH, default="-")
@click.argument("output", type=options.PATH, default="-")
def mtool(
    notation: str, metric: str, gold: str, frameworks: tuple[str, ...], trace: int, system: str, output: str
) -> None:
    """mtool's MRP and Smatch scorers."""
    if notation == "amr":
        settings = Settings(metric=metric, format="penman", amr=True)
    else:
        settings = Settings(metric=metric, format="mrp", framework=frameworks)
    nulls: list[bool] = []
    inspection = Inspection(
        examine=lacks_system_graph, collect=lambda _, __, pair, is_null: nulls.append(is_null)
    )
    [[score]] = evaluate(_open(gold, system, settings), Execution(jobs=0), inspection=inspection)
    printing.score_remarks([score])
    result: dict[str, object] = {"n": score.documents}
    if metric == "smatch":
        result |= _figures(score)
    else:
        result |= {"null": sum(nulls), "exact": score.proven}
        result |= {kind: _figures(counts) for kind, counts in (score.kinds | {"all": score}).items()}
    if trace:
        result["scores"] = _traces(score)
    # Scripts grep for a key such as "all", so each has a line of its own.
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in result.items()]
    with writing(output, [gold, system]) as write:
        write("{" + ",\n ".join(lines) + "}\n")


def _traces(score: Score) -> dict[str, dict[str, object]]:
    traces: dict[str, dict[str, object]] = {}
    for pair in score.per_document:
        counts = dict(zip(score.kinds, map(_counts, pair.kinds), strict=False)) or _counts(pair)
        framework = (pair.framework or "amr").partition("/")[0]
        traces.setdefault(framework, {})[pair.id or str(pair.document)] = {**counts, "exact": pair.proven}
    return traces


def _counts(counts: Counts) -> dict[str, float]:
    return {"g": counts.gold, "s": counts.system, "c": counts.matched}


def _figures(counts: Counts) -> dict[str, float]:
    return _counts(counts) | {"p": counts.precision, "r": counts.recall, "f": counts.f1}
