"""Sequence Box Notation (SBN): its values, its vocabulary, its rules, its codec and its graph."""
