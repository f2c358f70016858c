"""The ways between Sequence Box Notation, clausal form, and the graph of an SBN."""
