"""Pairing MRP graphs by framework and id, with each other or with clausal documents."""

from collections import Counter, defaultdict

from drskit.corpus.entries import Entry
from drskit.corpus.graph_index import Key, Numbering, Shelf, graph_key, place
from drskit.corpus.intake import take
from drskit.corpus.pairing import Absent
from drskit.corpus.sources import Corpus, peek
from drskit.errors import PairingError, excerpt

_IDS_TO_TELL_NUMBERING = 200


class ById:
    def __init__(self, gold: Corpus, system: Corpus) -> None:
        self._gold, self._system = gold, system
        self._oddities: defaultdict[str, list[str]] = defaultdict(list)
        self._left_out: Counter[str] = Counter()
        self._seen: set[Key] = set()
        self._paired = 0
        self._shelf = Shelf()
        if system.dialect.format != "mrp":
            head, gold.entries = peek(gold.entries, _IDS_TO_TELL_NUMBERING)
            self._numbering = Numbering(filter(None, map(graph_key, head)), head[:1])
        first, entries = peek(system.entries, 1)
        for entry in entries:
            if (key := self._key(entry, system)) is None:
                self._oddities["ignored, since it shows no id"].append(place(entry, system))
            elif not self._shelf.add(key, entry):
                self._oddities["ignored, since its id is repeated"].append(place(entry, system))
        if gold.dialect.format != "mrp":
            self._numbering = Numbering(self._shelf.keys(), first)

    def _key(self, entry: Entry, corpus: Corpus) -> Key | None:
        return graph_key(entry) if corpus.dialect.format == "mrp" else self._numbering.key(entry, corpus)

    def counterpart(self, entry: Entry) -> Entry | Absent:
        key = self._key(entry, self._gold)
        if key is None and take(entry, self._gold.dialect).meaning is None:
            return Absent.MISSING  # It will be rejected, with its own message.
        if key is None or key in self._seen:
            reason = "it has no id" if key is None else "its id is repeated"
            self._oddities[f"left out, since {reason}"].append(place(entry, self._gold))
            return Absent.LEFT_OUT
        self._seen.add(key)
        if not self._shelf.has_framework(key[0]):
            self._left_out[key[0]] += 1
            return Absent.LEFT_OUT
        if (found := self._shelf.get(key)) is None:
            oddity = f"counted as missed, since {self._system.name} has nothing with its id"
            self._oddities[oddity].append(f"id {excerpt(key[1])}")
            return Absent.MISSING
        self._paired += 1
        return found

    def finish(self) -> list[str]:
        gold, system = self._gold.name, self._system.name
        if not self._paired:
            raise PairingError(
                f"{gold} and {system} have no id in common: the first has {_sample(sorted(self._seen))}, "
                f"and the second {_sample(list(self._shelf.keys()))}"
            )
        for key in self._shelf.keys():  # noqa: SIM118 - no dict
            if key not in self._seen:
                self._oddities[f"ignored, since {gold} has nothing with its id"].append(
                    f"id {excerpt(key[1])}"
                )
        notes = [
            f"{count} gold graphs in {excerpt(framework)} are left out, since {system} has none in it"
            for framework, count in self._left_out.items()
        ]
        for oddity, places in self._oddities.items():
            more = f" and {len(places) - 5} more" if len(places) > 5 else ""
            notes.append(f"{oddity}: {', '.join(places[:5])}{more}")
        return notes

    def close(self) -> None:
        self._shelf.close()


def _sample(keys: list[Key]) -> str:
    return ", ".join(excerpt(f"{framework} {name}") for framework, name in keys[:2]) or "none"
