"""Sequence Box Notation: its items, its vocabulary, and the shapes of its tokens."""
