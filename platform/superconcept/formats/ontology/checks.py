"""What every ontology is held to, whichever file it came from."""

import re
from collections import Counter
from dataclasses import replace

from superconcept.core.errors import InvalidInput, listing
from superconcept.core.ontology import Concept, Ontology
from superconcept.formats import limits
from superconcept.formats.ontology.camel_case import add_spaced_names
from superconcept.formats.sources import Notes, flaw, note, shown

RELATED = "related"  # the kind of a related link whose source names none
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8})*", re.IGNORECASE)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def checked(ontology: Ontology) -> Ontology:
    """A copy that is fit to store, with what was dropped or found odd added to its ``notes``.

    Entries with one id and one name are merged. A link to a former id leads to its successors. Self-links
    and links to undefined concepts are dropped; cycles and unlabelled concepts stay. Labels lose repeats and
    surplus spaces, and the name leads the synonyms unless there are none. Between concepts with tree numbers,
    broader links follow from those numbers alone. Checking a second time changes nothing.
    """
    if not ontology.concepts:
        raise InvalidInput("The ontology has no concepts. Add at least one.")
    if ontology.max_depth < 1:
        raise InvalidInput(f"max_depth is {ontology.max_depth}, but must be 1 or more.")
    notes = {reason: list(values) for reason, values in ontology.notes.items()}
    concepts = _merged(ontology.concepts, notes)
    former_ids = _with_current_successors(ontology.former_ids, concepts)
    for concept in concepts.values():
        _tidy_labels(concept)
        _tidy_links(concept, concepts, former_ids, notes)
    add_spaced_names(concepts.values(), notes)
    _follow_tree_numbers(concepts, notes)
    notes["unlabelled"] = [c.id for c in concepts.values() if not c.synonyms and c.name == c.id]
    notes["cycle"] = _in_cycles(concepts)
    return replace(
        ontology,
        concepts=list(concepts.values()),
        language=language_tag(ontology.language),
        notes={reason: list(dict.fromkeys(values)) for reason, values in notes.items() if values},
        former_ids=former_ids,
    )


def language_tag(language: str) -> str:
    tag = language.strip().replace("_", "-")
    if not _LANGUAGE.fullmatch(tag):
        raise InvalidInput(f"{shown(language)} is no language code. Give one such as en, de or pt-BR.")
    first, dash, rest = tag.partition("-")
    return first.lower() + dash + rest


def _merged(entries: list[Concept], notes: Notes) -> dict[str, Concept]:
    concepts: dict[str, Concept] = {}
    for entry in entries:
        concept = concepts.get(entry.id)
        if concept is None:
            _require_key("id", entry.id)
            concept = concepts[entry.id] = Concept(entry.id, entry.name)
        elif concept.name in ("", entry.id) and not concept.synonyms:
            concept.name = entry.name
        elif entry.name in (concept.name, "") or (entry.name == entry.id and not entry.synonyms):
            if entry.name:  # an entry without one only adds links
                note(notes, "repeated id", entry.id)
        else:
            raise InvalidInput(
                f"Two concepts, {shown(concept.name)} and {shown(entry.name)}, have the id "
                f"{shown(entry.id)}. Give each its own."
            )
        concept.synonyms += entry.synonyms
        concept.broader += entry.broader
        concept.related += entry.related
        concept.tree_numbers += entry.tree_numbers
    return concepts


def _with_current_successors(
    former_ids: dict[str, list[str]], concepts: dict[str, Concept]
) -> dict[str, list[str]]:
    """Follow successors that were replaced in their turn. An id that a concept has is not a former one.

    A successor in another ontology is dropped, so each that is left is a concept's id.
    """
    current: dict[str, list[str]] = {}
    for key in former_ids:
        if key in concepts:
            continue
        _require_key("former id", key)
        waiting, visited = [key], {key}
        for reached in waiting:  # grows as former ids are met
            if reached not in concepts:
                onward = current.get(reached, former_ids.get(reached, []))
                waiting += [other for other in dict.fromkeys(onward) if other not in visited]
                visited.update(onward)
        current[key] = [other for other in waiting if other in concepts]
    return current


def _require_key(what: str, key: str) -> None:
    if not key.strip():
        raise InvalidInput(f"A concept has an empty {what}. Fill it in.")
    if len(key) > limits.ID_CHARACTERS:
        raise InvalidInput(
            f"The {what} {shown(key)} is longer than the limit of {limits.ID_CHARACTERS:,} characters. "
            f"Give the concept a shorter {what}."
        )
    if not key.isprintable() and (flaw(key) or _CONTROLS.search(key)):
        raise InvalidInput(f"The {what} {shown(key)} has {flaw(key) or 'a control character'} in it.")


def _tidy_labels(concept: Concept) -> None:
    name, synonyms = concept.name, concept.synonyms
    every = " ".join([name, *synonyms])
    # One look at all the labels together clears nearly every concept.
    if not (every.isprintable() and "  " not in f" {every} " and 0 < len(every) <= limits.LABEL_CHARACTERS):
        synonyms = [label for label in (_label(concept, synonym) for synonym in synonyms) if label]
        name = _label(concept, name) or (synonyms[0] if synonyms else concept.id)
        if not synonyms and name == _label(concept, concept.id):
            name = concept.id
    concept.name = name
    concept.synonyms = list(dict.fromkeys([name, *synonyms])) if synonyms else []


def _label(concept: Concept, label: str) -> str:
    if len(label) > limits.LABEL_CHARACTERS:
        raise InvalidInput(
            f"The concept {shown(concept.id)} has a label of {len(label):,} characters, and the limit is "
            f"{limits.LABEL_CHARACTERS:,}. Shorten it."
        )
    if found := flaw(label):
        raise InvalidInput(f"The concept {shown(concept.id)} has {found} in a label. Remove it.")
    return " ".join(_CONTROLS.sub(" ", label).split())


def _tidy_links(
    concept: Concept, concepts: dict[str, Concept], former_ids: dict[str, list[str]], notes: Notes
) -> None:
    def ends(other: str, missing: str) -> list[str]:
        if other == concept.id:
            note(notes, "link to itself", other)
        elif other in concepts:
            return [other]
        elif former_ids.get(other):
            note(notes, "link moved to a successor", other)
            return [successor for successor in former_ids[other] if successor != concept.id]
        else:
            note(notes, missing, other)
        return []

    parents = dict.fromkeys(concept.broader)
    if concept.id in parents or not parents.keys() <= concepts.keys():
        parents = dict.fromkeys(end for parent in parents for end in ends(parent, "undefined parent"))
    concept.broader = list(parents)
    if concept.related:
        missing = "undefined related concept"
        links = ((kind, end) for kind, other in concept.related for end in ends(other, missing))
        concept.related = list(dict.fromkeys(links))
        for kind, _ in concept.related:
            _require_key("kind of link", kind)


def _follow_tree_numbers(concepts: dict[str, Concept], notes: Notes) -> None:
    numbered = [concept for concept in concepts.values() if concept.tree_numbers]
    owners: dict[str, list[str]] = {}
    for concept in numbered:
        concept.tree_numbers = list(dict.fromkeys(concept.tree_numbers))
        for number in concept.tree_numbers:
            _require_key("tree number", number)
            if number in owners:
                note(notes, "shared tree number", number)
            owners.setdefault(number, []).append(concept.id)
    for concept in numbered:
        parents: dict[str, None] = {}
        for number in concept.tree_numbers:
            prefix = number.rpartition(".")[0]
            while prefix and prefix not in owners:
                prefix = prefix.rpartition(".")[0]
            for owner in owners.get(prefix, ()):
                parents[owner] = None
        parents.pop(concept.id, None)
        further = [parent for parent in concept.broader if parent not in parents]
        if clashing := [parent for parent in further if concepts[parent].tree_numbers]:
            raise InvalidInput(
                f"{shown(concept.id)} is under {listing(map(shown, clashing))}, but not by its tree numbers "
                f"({listing(concept.tree_numbers)}). Add a tree number that puts it there, or remove its "
                "tree numbers."
            )
        concept.broader = [*parents, *further]


def _in_cycles(concepts: dict[str, Concept]) -> list[str]:
    """The concepts that are above themselves. Leaves are peeled off first, which seldom leaves much."""
    children = Counter(parent for concept in concepts.values() for parent in concept.broader)
    leaves = [key for key in concepts if key not in children]
    while leaves:
        for parent in concepts[leaves.pop()].broader:
            children[parent] -= 1
            if not children[parent]:
                leaves.append(parent)
    links = [(key, parent) for key, left in children.items() if left for parent in concepts[key].broader]
    if not links:
        return []
    import networkx as nx

    rings = (ring for ring in nx.strongly_connected_components(nx.DiGraph(links)) if len(ring) > 1)
    members = set().union(*rings)
    return [key for key in concepts if key in members]
