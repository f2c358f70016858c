"""The metrics. Each turns a checked document into the facts that the matcher compares.

`clause`, `mrp` and `smatch` each hold one metric: its options, its facts, and what those facts say.
`metric` has their base class, and `registry` lists them. `published` repeats the defects of earlier tools.
`glosses` and `graph_glosses` put facts in words; only a breakdown loads them.
"""
