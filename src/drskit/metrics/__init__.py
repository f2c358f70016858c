"""A metric turns a checked document into facts, and does nothing more."""
