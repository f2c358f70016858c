"""The defects of earlier tools that ``--profile published`` repeats, so that papers' figures come out."""

from drskit import wordnet
from drskit.core.errors import excerpt, rejection
from drskit.drs.clauses import CONCEPT, CheckedDRS, concept_name


def reject_as_drs2graph(drs: CheckedDRS) -> None:
    """DRS2Graph wants one top, and fails where it must compare a concept that WordNet lacks."""
    if len(drs.tops) > 1:
        raise rejection("several-tops", f"DRS2Graph allows one top box, not {excerpt(', '.join(drs.tops))}")
    concepts: dict[tuple[str, str], dict[str, int]] = {}
    for item, (clause, kind) in enumerate(zip(drs.clauses, drs.kinds, strict=True)):
        if kind is CONCEPT:
            concepts.setdefault((clause[0], clause[3]), {})[concept_name(clause)] = item
    for names in concepts.values():
        if len(names) > 1:
            for name, item in names.items():
                if wordnet.synset(name.lower()) is None:
                    message = (
                        f"DRS2Graph fails on {excerpt(name)}, which WordNet lacks, beside another concept"
                    )
                    raise rejection("unknown-sense", message, item)
