"""Make drskit's WordNet index from the WordNet 3.0 database, as in Debian's wordnet-base.

Usage: python tools/build_wordnet.py /usr/share/wordnet
"""

import sys
from pathlib import Path

PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
INDEX = Path(__file__).parent.parent / "src" / "drskit" / "wordnet"


def records(path):
    """The fields of each entry. The licence at the top of a database file is indented."""
    with path.open(encoding="ascii") as file:
        yield from (line.split("|")[0].split() for line in file if not line.startswith(" "))


def write_sorted(name, lines):
    # The empty first line lets a search look for "\nKEY " without a special case.
    (INDEX / name).write_text("\n" + "".join(line + "\n" for line in sorted(lines)), newline="\n")


def main(database):
    senses, hypernyms, first_words = [], [], []
    for name, part in PARTS_OF_SPEECH.items():
        synsets = list(records(database / f"data.{name}"))
        # Numbered in order, as byte offsets are long and differ between distributions.
        ids = {fields[0]: f"{part}{number:x}" for number, fields in enumerate(synsets)}
        for fields in synsets:
            if int(fields[3], 16) > 1:  # An adjective may have a mark such as "(p)".
                first_words.append(f"{ids[fields[0]]} {fields[4].partition('(')[0].lower()}")
            count_at = 4 + 2 * int(fields[3], 16)
            pointers = range(count_at + 1, count_at + 1 + 4 * int(fields[count_at]), 4)
            if above := [ids[fields[at + 1]] for at in pointers if fields[at] in ("@", "@i")]:
                hypernyms.append(" ".join([ids[fields[0]], *above]))
        for lemma, _, count, *rest in records(database / f"index.{name}"):
            for number, offset in enumerate(rest[-int(count) :], 1):
                senses.append(f"{lemma}.{part}.{number:02} {ids[offset]}")
    write_sorted("senses.txt", senses)
    write_sorted("hypernyms.txt", hypernyms)
    write_sorted("first_words.txt", first_words)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
