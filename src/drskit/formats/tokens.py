# cython: language_level=3
"""A line of clauses or SBN: white space parts tokens, ``%`` starts a comment, and quotes bind first."""

import cython

from drskit.core.errors import Finding, excerpt


def split_tokens(line: str, line_number: int, column: int, tokens: list[str], faults: list[Finding]) -> str:
    """Add the tokens of a line, which starts at `column` of its file, to `tokens`. Returns its comment."""
    end: cython.Py_ssize_t = len(line)
    at: cython.Py_ssize_t = 0
    start: cython.Py_ssize_t
    character: cython.Py_UCS4
    while at < end:
        character = line[at]
        if character.isspace():
            at += 1
            continue
        if character == "%":
            return line[at:]
        start = at
        if character == '"':
            at = line.find('"', start + 1)
            if at < 0:
                message = f"the quote in {excerpt(line[start:].split(' %')[0].rstrip())} is never closed"
                faults.append(Finding("unclosed-quote", message, line=line_number, column=column + start))
                at = end
        while at < end and not line[at].isspace():
            at += 1
        tokens.append(line[start:at])
    return ""
