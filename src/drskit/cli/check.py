"""``drskit check``."""

from typing import Unpack

import click

from drskit.cli import options, printing
from drskit.cli.workers import running
from drskit.corpus.documents import check


@click.command("check", short_help="Say what is ill-formed, and where.")
@click.argument("source", metavar="INPUT", type=options.PATH)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each finding.")
@options.reading
@options.running
def command(
    *, source: str, as_json: bool, jobs: int, scheduler: str | None, **reading: Unpack[options.ReadingOptions]
) -> None:
    """Report what is ill-formed, with file, line and reason.

    Exits with 1 if any document has an error.
    """
    with running(jobs, scheduler) as execution:
        findings = check(source, **execution, **reading)
    for finding in findings:
        if as_json:
            names = "document", "line", "column", "severity", "code", "message", "path"
            printing.json({name: getattr(finding, name) for name in names})
        else:
            printing.result(str(finding))
    errors = [finding for finding in findings if finding.severity == "error"]
    ill_formed = len({finding.document for finding in errors})
    verdict = printing.count(ill_formed, "ill-formed document") if errors else "all documents are well-formed"
    printing.remarks([f"{verdict}; {printing.count(len(findings) - len(errors), 'warning')}"])
    if errors:
        raise click.exceptions.Exit(1)
