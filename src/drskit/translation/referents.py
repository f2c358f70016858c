"""Which concepts of an SBN are one referent, and in which box clausal form puts each thing."""

from drskit.sbn.items import CheckedSBN, Role
from drskit.translation.sbn_boxes import SBNBoxes
from drskit.translation.spelling import ANYTHING, PLACEHOLDER, TIME

_PRONOUNS = ("male.n.02", "female.n.02")


class Referents:
    """All is told by the number of a concept.

    `originals` gives the concept that introduces its referent, and `homes` the box where that happens.
    A placeholder for a constant has the role that says so in `values`. `presuppositions` has pairs of a
    presupposed box and a box that presupposes it; presupposed boxes are numbered after those of the SBN.
    """

    def __init__(self, sbn: CheckedSBN, boxes: SBNBoxes) -> None:
        self._sbn = sbn
        self._boxes = boxes
        self._places = [boxes.resumed[concept.box] for concept in sbn.concepts]
        self._roles: list[list[Role]] = [[] for _ in sbn.concepts]
        for role in sbn.roles:
            self._roles[role.source].append(role)
        self._spent: set[int] = set()  # the items of roles that merging has made needless
        self._background: set[int] = set()
        self.originals = list(range(len(sbn.concepts)))
        self.homes = list(self._places)
        self.values: dict[int, Role] = {}
        self.presuppositions: dict[int, tuple[int, int]] = {}
        self._merge_copies()
        self._raise_tenses()
        self._presuppose_definites()
        self._presuppose_strays()

    def concept_box(self, number: int) -> int | None:
        """None if the concept says nothing."""
        name, original = self._sbn.concepts[number].name, self.originals[number]
        if name == PLACEHOLDER and (original != number or number in self.values):
            return None
        if name in (self._sbn.concepts[original].name, ANYTHING, *_PRONOUNS):
            return self.homes[original]
        return self._places[number]

    def role_box(self, role: Role) -> int | None:
        """None if the role says nothing."""
        if role.item in self._spent:
            return None
        home = self.homes[role.source]
        if role.constant is not None:
            return home
        if role.concept is not None and self.homes[self.originals[role.concept]] == home:
            return home
        return self._places[role.source]

    def _merge_copies(self) -> None:
        said: set[tuple[int, str, str | None]] = set()  # the constants of each original
        for number, concept in enumerate(self._sbn.concepts):
            roles = self._roles[number]
            for role in roles:
                if role.name == "EQU" and role.constant is not None and concept.name == PLACEHOLDER:
                    self.values[number] = role
                elif role.concept is not None and self._is_copy(role, role.concept):
                    self.originals[number] = self.originals[role.concept]
                else:
                    continue
                self._spent.add(role.item)
                break
            original = self.originals[number]
            for role in roles:
                if role.constant is not None and original == number:
                    said.add((number, role.name, role.constant))
                elif (original, role.name, role.constant) in said:
                    self._spent.add(role.item)

    def _is_copy(self, role: Role, target: int) -> bool:
        return role.name in ("EQU", "ANA") and target < role.source and target not in self.values

    def _introduces(self, number: int) -> bool:
        return self.originals[number] == number and number not in self.values

    def _raise_tenses(self) -> None:
        """A tense names a particular time, so clausal form introduces it outside a negation."""
        for number, concept in enumerate(self._sbn.concepts):
            if concept.name == TIME and self._introduces(number):
                link = self._boxes.links.get(self._places[number])
                if link and link.name == "NEGATION" and any(r.constant == "now" for r in self._roles[number]):
                    self.homes[number] = link.parent

    def _presuppose_definites(self) -> None:
        for number, concept in enumerate(self._sbn.concepts):
            named = any(role.name == "Name" and role.constant != "?" for role in self._roles[number])
            if self._introduces(number) and (named or concept.name in _PRONOUNS):
                self._presuppose(number)

    def _presuppose_strays(self) -> None:
        """A referent that is used where its box is not accessible can only be a presupposed one."""
        uses = list(enumerate(self._places))
        for role in self._sbn.roles:
            if role.concept is not None and role.item not in self._boxes.contents:
                uses.append((role.concept, self._places[role.source]))
        for number, box in uses:
            original = self.originals[number]
            if self._introduces(original) and self.homes[original] not in self._background:
                if not self._boxes.tree.covers(self.homes[original], box):
                    self._presuppose(original)

    def _presuppose(self, number: int) -> None:
        box = self.homes[number] = len(self._boxes.resumed) + number
        self._background.add(box)
        self.presuppositions[number] = box, self._places[number]
