# cython: language_level=3
"""Whether an SBN is well-formed: its tokens have known shapes, and its indices point inside the DRS."""

from collections.abc import Iterator

import cython

from drskit.core.errors import Finding, excerpt
from drskit.core.limits import MAX_ITEMS, too_large
from drskit.sbn.items import ITEMS, SBN, CheckedSBN, Concept, Connector, Role
from drskit.sbn.vocabulary import (
    BOX_INDEX,
    CONCEPT,
    CONCEPT_INDEX,
    CONNECTOR,
    GARBLED_INDEX,
    LABELS,
    MALFORMED,
    NAMING_ROLES,
    ROLE,
    STRING,
    bare_words,
    shape_of,
)


def check_sbn(sbn: SBN) -> tuple[CheckedSBN | None, list[Finding]]:
    """The checked SBN, or None if it is ill-formed, and all findings."""
    if len(sbn.items) > MAX_ITEMS:
        return None, list(too_large(ITEMS, MAX_ITEMS).findings)
    return _Resolver(sbn).check()


@cython.final
@cython.cclass
class _Resolver:
    """Reads the items one by one, and turns each relative index into the number of a concept or box."""

    sbn: SBN
    items: tuple[tuple[str, ...], ...]
    concepts: list[Concept]
    roles: list[Role]
    connectors: list[Connector]
    findings: list[Finding]
    failed: cython.bint

    def __init__(self, sbn: SBN) -> None:
        self.sbn = sbn
        self.items = sbn.items
        self.concepts = []
        self.roles = []
        self.connectors = []
        self.findings = []
        self.failed = False

    def check(self) -> tuple[CheckedSBN | None, list[Finding]]:
        item: cython.Py_ssize_t
        tokens: tuple[str, ...]
        after_bare_name: cython.bint = False
        for item in range(len(self.items)):
            tokens = self.items[item]
            shape = shape_of(tokens[0])
            if shape is CONCEPT and len(tokens) == 1:
                self.concepts.append(Concept(tokens[0], len(self.connectors), item))
                after_bare_name = False
            elif after_bare_name and shape is not CONNECTOR:
                continue  # The name's words have put roles and arguments out of step.
            elif shape is not ROLE and shape is not CONNECTOR:
                self._fail("unknown-token", "this is no concept (such as dog.n.01), role or connector", item)
            elif len(tokens) != 2:
                self._fail("missing-argument", "its argument is missing", item)
            elif tokens[0] in NAMING_ROLES and self._lacks_quotes(item):
                after_bare_name = True
            else:
                if tokens[0] not in LABELS:
                    self._warn("unknown-label", "the PMB does not use this label", item)
                if shape is ROLE:
                    self._add_role(tokens[0], tokens[1], item)
                else:
                    self._add_connector(tokens[0], tokens[1], item)
        self._check_targets()
        if not self.concepts and not self.failed:
            self.findings.append(Finding("empty", "the document has no concept"))
        if self.failed or not self.concepts:
            return None, self.findings
        checked = CheckedSBN(self.sbn, tuple(self.concepts), tuple(self.roles), tuple(self.connectors))
        return checked, self.findings

    @cython.cfunc
    def _lacks_quotes(self, item: cython.Py_ssize_t) -> cython.bint:
        """Whether a name of several words follows without quotes. If so, it is reported."""
        role, argument = self.items[item]
        if shape_of(argument) is STRING:
            return False
        words = bare_words(self._tokens_after(item))
        if len(words) < 2:
            return False
        name = excerpt(" ".join(words))
        message = f'{role} {name}: a name of several words needs double quotes, as in {role} "{name}"'
        self.findings.append(Finding("unquoted-name", message, item))
        self.failed = True
        return True

    def _tokens_after(self, role: int) -> Iterator[str]:
        yield self.items[role][1]
        for item in range(role + 1, len(self.items)):
            yield from self.items[item]

    @cython.cfunc
    def _add_role(self, name: str, argument: str, item: cython.Py_ssize_t) -> None:
        source: cython.Py_ssize_t = len(self.concepts) - 1
        shape = shape_of(argument)
        if source < 0:
            self._fail(
                "role-before-concept", "a role belongs to the concept before it, and there is none", item
            )
        elif shape is CONCEPT_INDEX:
            self.roles.append(Role(source, name, item, source + _offset(argument)))
        elif shape is BOX_INDEX:
            self.roles.append(Role(source, name, item, box=len(self.connectors) + _offset(argument)))
        elif shape is MALFORMED or shape is CONCEPT:
            self._fail("bad-argument", "the argument is no index (+1, >1), quoted name or constant", item)
        else:
            if shape is GARBLED_INDEX:
                self._warn("garbled-index", "this starts like an index, but is read as a constant", item)
            text = argument[1:-1] if shape is STRING else argument
            self.roles.append(Role(source, name, item, None, None, text))  # Keywords are slower.

    @cython.cfunc
    def _add_connector(self, name: str, argument: str, item: cython.Py_ssize_t) -> None:
        shape = shape_of(argument)
        parent: int | None = None
        if (shape is not BOX_INDEX and shape is not CONCEPT_INDEX) or argument[0] in "+>":
            self._fail("bad-argument", "a connector takes the index of an earlier box, such as <1", item)
        elif _offset(argument) != 0:  # <0 opens a detached box.
            parent = len(self.connectors) + 1 + _offset(argument)
            if parent < 0:
                self._warn(
                    "index-before-start", "the index reaches before the first box, so it means that box", item
                )
                parent = 0
        self.connectors.append(Connector(name, parent, item))

    @cython.cfunc
    def _check_targets(self) -> None:
        for role in self.roles:
            if role.concept is not None:
                self._check_target(role.concept, len(self.concepts), "concept", role.item)
            elif role.box is not None:
                self._check_target(role.box, len(self.connectors) + 1, "box", role.item)

    @cython.cfunc
    def _check_target(
        self, target: cython.Py_ssize_t, count: cython.Py_ssize_t, unit: str, item: int
    ) -> None:
        if target < 0:
            self._fail("dangling-index", f"the index points before the first {unit}", item)
        elif target >= count:
            self._fail("dangling-index", f"the index points past the last {unit}", item)

    def _fail(self, code: str, message: str, item: int) -> None:
        self.failed = True
        self.findings.append(Finding(code, f"{excerpt(' '.join(self.items[item]))}: {message}", item))

    def _warn(self, code: str, message: str, item: int) -> None:
        self.findings.append(
            Finding(code, f"{excerpt(' '.join(self.items[item]))}: {message}", item, "warning")
        )


@cython.cfunc
def _offset(index: str) -> cython.Py_ssize_t:
    """How far an index points: 2 for ``+2`` or ``>2``, and -2 for ``-2`` or ``<2``."""
    digit: cython.Py_UCS4
    distance: cython.Py_ssize_t = 0
    for digit in index[1:]:
        distance = min(10 * distance + ord(digit) - ord("0"), 100_000_000)  # far outside any DRS
    return -distance if index[0] in "-<" else distance
