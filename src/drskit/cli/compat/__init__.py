"""Stand-ins for earlier tools: each translates that tool's flags and output, and nothing else."""

import click

from drskit.cli.compat import clf2graph, counter, mrp2clf, mtool

command = click.Group(
    "compat",
    [clf2graph.command, mrp2clf.command, counter.command, mtool.command],
    short_help="Stand in for DRS2Graph, Counter or mtool.",
    help="Take the flags of DRS2Graph, Counter or mtool, so that a script can switch by name.",
)
