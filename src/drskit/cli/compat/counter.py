import click

from drskit.cli import options, printing
from drskit.cli.compat.signature_file import read_signature
from drskit.cli.compat.stand_in import ignored, stand_in
from drskit.cli.summary import print_remarks
from drskit.core.errors import DrskitError
from drskit.corpus.output import writing
from drskit.drs.clauses import CONCEPT, DRS, LINK, PREDICATE, REFERENT, SENSES, CheckedDRS, Clause, Kind
from drskit.formats.document import Document
from drskit.metrics.clause import ClauseMetric
from drskit.scoring.evaluation import evaluate
from drskit.scoring.results import Counts
from drskit.scoring.settings import Settings


class _AsItIs(ClauseMetric, frozen=True, kw_only=True):
    def salvage(self, document: Document) -> CheckedDRS | None:
        if not isinstance(document.content, DRS):
            return None
        clauses = [c if 3 <= len(c) <= 4 else (c[0], " ".join(c[1:]), c[0]) for c in document.content.clauses]
        return CheckedDRS(tuple(clauses), tuple(map(_kind_by_shape, clauses)), ())


def _kind_by_shape(clause: Clause) -> Kind:
    if len(clause) == 3:
        return REFERENT if clause[1] == "REF" else LINK
    return CONCEPT if clause[2] in SENSES else PREDICATE


@stand_in("counter", "drskit score")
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
@ignored("-r", "-p", "-mem", "-s")
def command(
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
    metric = kind(ignore=tuple(part for part, wanted in ignore.items() if wanted), keep_refs=keep_refs)
    settings = Settings(format="clf", profile="published", release=read_signature(sig))
    [[score]] = evaluate(gold, [system], settings, choose=lambda dialects: [metric], jobs=0)
    ill_formed = [found for found in score.gold_rejections + score.rejections if found.code != "placeholder"]
    if ill == "error" and ill_formed:
        raise DrskitError(f"{ill_formed[0]}; -ill dummy scores such a document as matching nothing")
    print_remarks([score])
    if per_document is not None:
        with writing(per_document, [gold, system, sig]) as write:
            for pair in score.per_document:
                write(
                    f"{pair.matched} {pair.system} {pair.gold}\n" if as_counts else f"{_rounded(pair)[2]}\n"
                )
    precision, recall, f1 = _rounded(score)
    printing.result(
        f"Clauses prod : {score.system}\nClauses gold : {score.gold}\n\nMatching clauses: {score.matched}\n\n"
        f"Precision: {precision}\nRecall   : {recall}\nF-score  : {f1}"
    )


def _rounded(counts: Counts) -> tuple[float, float, float]:
    """Counter rounds precision and recall before it takes their mean."""
    precision, recall = round(counts.precision, 4), round(counts.recall, 4)
    return precision, recall, round(2 * precision * recall / (precision + recall or 1), 4)
