"""What changed between two releases of an ontology. Concepts are matched by id."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from superconcept.core.ontology import Concept, Ontology

KINDS = ("added", "removed", "replaced", "renamed", "moved", "synonyms")


class Change(NamedTuple):
    id: str
    name: str  # the newest that the concept has had
    change: str  # one of KINDS
    detail: str


def changes_between(old: Ontology, new: Ontology) -> list[Change]:
    """A row for each concept and kind of change, by kind and then in the order of the concepts.

    A concept that is gone was *replaced* if the new release names a successor for its id, and otherwise
    *removed*. It has *moved* if its direct parents differ. Its *synonyms* are its labels besides the name.
    """
    before = {concept.id: concept for concept in old.concepts}
    after = {concept.id: concept for concept in new.concepts}
    known = before | after

    def described(ids: Iterable[str]) -> str:
        names = [(key, known[key].name) for key in sorted(ids)]
        return "; ".join(name if name == key else f"{name} ({key})" for key, name in names)

    def edits(was: Concept, now: Concept) -> Iterator[tuple[str, str]]:
        if was.name != now.name:
            yield "renamed", f"was {was.name}"
        old_parents, new_parents = set(was.broader), set(now.broader)
        if old_parents != new_parents:
            joined, left = described(new_parents - old_parents), described(old_parents - new_parents)
            yield "moved", _clauses({"now under": joined, "no longer under": left})
        old_labels, new_labels = set(was.synonyms) - {was.name}, set(now.synonyms) - {now.name}
        if old_labels != new_labels:
            gained, lost = sorted(new_labels - old_labels), sorted(old_labels - new_labels)
            yield "synonyms", _clauses({"gained": "; ".join(gained), "lost": "; ".join(lost)})

    changes = []
    for key, concept in after.items():
        if key not in before:
            changes.append(
                Change(key, concept.name, "added", _clauses({"under": described(concept.broader)}))
            )
        elif before[key] != concept:
            changes += [Change(key, concept.name, *edit) for edit in edits(before[key], concept)]
    for key, concept in before.items():
        if key in after:
            continue
        if successors := new.former_ids.get(key):
            changes.append(Change(key, concept.name, "replaced", f"by {described(successors)}"))
        else:
            changes.append(Change(key, concept.name, "removed", "obsolete" if key in new.former_ids else ""))
    return sorted(changes, key=lambda change: KINDS.index(change.change))


def count_changes(kinds: Iterable[str]) -> str:
    """Such as ``3 added, 1 moved, 2 with other synonyms``."""
    counts = Counter(kinds)
    words = {kind: "with other synonyms" if kind == "synonyms" else kind for kind in KINDS}
    return ", ".join(f"{counts[kind]:,} {words[kind]}" for kind in KINDS if counts[kind]) or "no change"


def _clauses(parts: dict[str, str]) -> str:
    return ", and ".join(f"{opening} {rest}" for opening, rest in parts.items() if rest)
