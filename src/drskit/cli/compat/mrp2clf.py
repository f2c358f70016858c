import click

from drskit.cli import options, printing
from drskit.cli.compat.signature_file import read_signature
from drskit.cli.compat.stand_in import stand_in
from drskit.corpus.conversion import convert


@stand_in("mrp2clf", "drskit convert")
@click.option("--mrp", type=options.PATH, required=True, help="MRP graphs.")
@click.option("--clf", type=options.PATH, default="-", help="Where the clauses go.")
@click.option("--sig", type=options.PATH, help="A signature file.")
@click.option("--validate", is_flag=True, expose_value=False, help="Every DRS is validated in any case.")
def command(mrp: str, clf: str, sig: str | None) -> None:
    """DRS2Graph's converter from graphs to clauses."""
    done = convert(mrp, clf, to="clf", format="mrp", release=read_signature(sig), lenient=True)
    printing.remarks([*done.rejections, *done.notes])
