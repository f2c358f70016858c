"""Corpora: from files to checked documents, and back to files.

A document takes three forms here, and then a metric turns it into facts:

1. `sources` cuts an input into `Passage`s, each the text of one document. `inputs` decides how they are read.
   For a score, `pairing` finds each gold passage its counterpart.
2. `passages` parses a passage into a `Document`.
3. `checking` makes a `CheckedDocument` of that, whose content `routes` can turn into another notation.

The public functions are in `documents` and `conversion`.
"""
