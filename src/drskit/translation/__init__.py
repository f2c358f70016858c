"""Translating between Sequence Box Notation (SBN), clausal form, and the graph of an SBN.

- `to_clauses` writes an SBN as clauses. `placement` decides first which box each thing belongs in.
- `to_sbn` writes clauses as an SBN. `outline` decides first which boxes that has, and in what order.
- `from_graph` reads an SBN off its graph.

The last two fill in a `draft`, which then gets its indices. `spelling` has what the notations spell
differently.
"""
