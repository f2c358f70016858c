"""Which concepts of an SBN are one referent, and in which box clausal form puts each thing."""

from drskit.sbn.items import CheckedSBN, Role
from drskit.translation.box_tree import SCOPE_OPERATORS, way_out
from drskit.translation.sbn_boxes import SBNBoxes
from drskit.translation.spelling import ANYTHING, PLACEHOLDER, TIME
from drskit.wordnet import is_a

_HE_AND_SHE = ("male.n.02", "female.n.02")
_SPEAKERS = ("speaker", "hearer")
_POSSESSIVES = ("Of", "Owner", "User", "Creator", "PartOf", "Bearer")
_EPITHETS = ("Role", "Title")


class Referents:
    """All is told by the number of a concept.

    `originals` gives the concept that introduces its referent, and `homes` the box where an original does
    so. Presupposed boxes are numbered after those of the SBN. A placeholder that stands for a constant has
    the role that says so in `values`.
    """

    def __init__(self, sbn: CheckedSBN, boxes: SBNBoxes) -> None:
        self._boxes = boxes
        self._names = [concept.name for concept in sbn.concepts]
        self._places = [boxes.resumed[concept.box] for concept in sbn.concepts]
        self._roles: list[list[Role]] = [[] for _ in sbn.concepts]
        for role in sbn.roles:
            self._roles[role.source].append(role)
        self._spent: set[int] = set()  # the items of roles that merging has made needless
        self._narrowest = list(self._names)  # of all the concepts of an original
        self._first_background = len(boxes.resumed)
        self._definites: set[int] = set()
        self.originals = list(range(len(sbn.concepts)))
        self.homes = list(self._places)
        self.values: dict[int, Role] = {}
        self._merge_copies()
        self._raise_tenses()
        self._presuppose_definites()
        self._presuppose_strays()

    def introduces(self, number: int) -> bool:
        return self.originals[number] == number and number not in self.values

    def presupposed_box(self, number: int) -> int | None:
        home = self.homes[self.originals[number]]
        return home if home >= self._first_background else None

    def concept_box(self, number: int) -> int | None:
        """None if the concept says nothing."""
        if self._names[number] == PLACEHOLDER and not self.introduces(number):
            return None
        return self.homes[self.originals[number]]

    def role_box(self, role: Role) -> int | None:
        """None if the role says nothing."""
        if role.item in self._spent:
            return None
        home = self.homes[role.source]
        if role.constant is not None:
            return home
        target = self._target(role) if role.source in self._definites else None
        # A presupposed box draws only on earlier ones, so that no loop can form.
        if target is not None and self._first_background <= self.homes[target] <= home:
            return home
        return self._places[role.source]

    def _target(self, role: Role) -> int | None:
        """The original of the concept that a role leads to, if it leads to one."""
        if role.concept is None or role.item in self._boxes.contents:
            return None
        return self.originals[role.concept]

    def _merge_copies(self) -> None:
        said: set[tuple[int, str, str | None]] = set()  # the constants of each original
        for number, roles in enumerate(self._roles):
            only_bears = self._names[number] == PLACEHOLDER and len(roles) > 1
            for role in roles:
                if only_bears and role.name == "EQU" and role.constant is not None:
                    self.values[number] = role
                elif (target := self._target(role)) is not None and self._is_copy(role, target):
                    self.originals[number] = target
                    if is_a(self._names[number], self._narrowest[target]):
                        self._narrowest[target] = self._names[number]
                else:
                    continue
                self._spent.add(role.item)
                break
            original = self.originals[number]
            for role in roles:
                if role.constant is not None and original == number:
                    said.add((number, role.name, role.constant))
                elif (original, role.name, role.constant) in said and not only_bears:
                    self._spent.add(role.item)

    def _is_copy(self, role: Role, target: int) -> bool:
        """Whether the concept only mentions an earlier referent again. Any other link stays an equation.

        A referent keeps one concept that entails all its others, since some encodings have room for no more.
        """
        if role.name not in ("EQU", "ANA") or target >= role.source or target in self.values:
            return False
        name, known = self._names[role.source], self._narrowest[target]
        if name in (ANYTHING, PLACEHOLDER) or is_a(known, name):
            return True
        is_anaphor = role.name == "ANA" or name in _HE_AND_SHE
        return (is_anaphor or self._places[role.source] == self._places[target]) and is_a(name, known)

    def _raise_tenses(self) -> None:
        """A tense names a particular time, which is outside negation, modality and reported speech."""
        sentence = way_out(self._boxes.links, SCOPE_OPERATORS | {"ATTRIBUTION"})
        for number, roles in enumerate(self._roles):
            is_tense = self._names[number] == TIME and any(role.constant == "now" for role in roles)
            if is_tense and self.introduces(number):
                self.homes[number] = sentence(self._places[number])

    def _presuppose_definites(self) -> None:
        """Names, "he" and "she", and what they or the speakers possess; each with its role and title."""
        heads = list(range(len(self._names)))
        speakers: set[int] = set()
        for number in filter(self.introduces, range(len(heads))):
            for role in self._roles[number]:
                target = self._target(role) if role.name in _EPITHETS else None
                if target is not None and self._places[target] == self._places[number]:
                    heads[target] = heads[number]
                if role.name == "EQU" and role.constant in _SPEAKERS:
                    speakers.add(number)
        phrases: dict[int, list[int]] = {}
        for number in filter(self.introduces, range(len(heads))):
            phrases.setdefault(heads[number], []).append(number)
        for head, phrase in phrases.items():
            if any(self._is_definite(number, speakers) for number in phrase):
                self._definites.update(phrase)
                for number in phrase:
                    self.homes[number] = self._first_background + head

    def _is_definite(self, number: int, speakers: set[int]) -> bool:
        name = self._names[number]
        possessable = ".n." in name and name != ANYTHING  # which is the variable of "all of it"
        for role in self._roles[number]:
            if role.name == "Name" and role.constant != "?":
                return True
            if possessable and role.name in _POSSESSIVES:
                owner = self._target(role)
                if role.constant in _SPEAKERS or owner in speakers or owner in self._definites:
                    return True
        return name in _HE_AND_SHE

    def _presuppose_strays(self) -> None:
        """A referent that is used where its box is not accessible can only be a presupposed one."""
        for number, box in enumerate(self._places):
            for used in (self.originals[number], *map(self._target, self._roles[number])):
                if used is None or not self.introduces(used) or self.presupposed_box(used) is not None:
                    continue
                if not self._boxes.tree.covers(self.homes[used], box):
                    self.homes[used] = self._first_background + used
