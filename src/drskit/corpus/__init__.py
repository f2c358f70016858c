"""Corpora: from files to checked documents, and back to files.

A document takes three forms here, and then a metric turns it into facts:

1. `sources` opens an input as `Passage`s, each the text of one document. `detection` and `inputs` decide
   how they are read. For a score, `pairing` finds the counterpart of each gold passage.
2. `passages` parses a passage into a `Document`.
3. `checking` makes a `CheckedDocument` of that, and `routes` can turn it into another notation.

The public functions are in `documents` and `conversion`.
"""
