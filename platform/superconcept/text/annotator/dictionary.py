"""Everything that an annotator knows: built from an ontology, or read from bytes."""

import json
import zlib
from dataclasses import dataclass
from itertools import chain
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from superconcept.core.errors import SuperconceptError, listing
from superconcept.core.ontology import Hierarchy, Ontology, branch_members
from superconcept.text import VERSION
from superconcept.text.annotator.abbreviations import vocabulary_of
from superconcept.text.annotator.lexicon import lexicon_of
from superconcept.text.annotator.phrases import Phrases, Shared, phrases_of
from superconcept.text.annotator.senses import Kin, kin_of
from superconcept.text.annotator.usage import Usage, applied, swappable, usage_of
from superconcept.text.annotator.wordings import LONGEST_PHRASE, case_demands, wordings_of
from superconcept.text.languages import primary
from superconcept.text.tokens import tokenize

# The arrays of Phrases, Shared, Kin and Usage, then the vocabulary.
_TYPES = ("<u8", "<i4", "u1", "<u4", "<u2", "<i4", "<i4", "<i4", "<i4", "<i4", "u1", *["<u8"] * 5)
_PLAIN_FIELDS: dict[str, Any] = {
    "concept_ids": list,
    "language": str,
    "stemmer": str | None,
    "window": int,
    "noun_phrases": bool,
    "spacy_model": str | None,
}


@dataclass(frozen=True)
class Dictionary:
    phrases: Phrases
    shared: Shared
    kin: Kin
    usage: Usage
    vocabulary: NDArray[np.uint64]  # the words of each concept that has a short form
    concept_ids: list[str]
    language: str
    stemmer: str | None  # the algorithm whose stems match where no closer form does
    window: int
    noun_phrases: bool
    spacy_model: str | None


def dictionary_of(ontology: Ontology, hierarchy: Hierarchy) -> Dictionary:
    settings, concepts, language = ontology.settings, ontology.concepts, primary(ontology.language)
    window = LONGEST_PHRASE if settings.window is None else settings.window
    if isinstance(window, bool) or not isinstance(window, Integral) or window < 1:
        raise SuperconceptError(f"The window is {window!r}. Give a number of words from 1 up, or none.")
    if settings.noun_phrases and language != "en" and settings.spacy_model is None:
        raise SuperconceptError(
            f"Noun phrases in {ontology.language!r} need a spaCy model for that language. "
            "Name one with --spacy-model (spacy_model= in Python)."
        )
    stemmer = language if language != "en" else "porter" if settings.stem_fallback else None

    texts, owner, is_name = _labels(ontology, hierarchy)
    labels = tokenize(texts)
    lexicon = lexicon_of(labels.words, language, stemmer)
    case = case_demands(labels, lexicon)
    wordings = wordings_of(labels, lexicon, case.verbatim, owner)
    usage, wordings = usage_of(labels, lexicon, wordings, hierarchy)
    # Other things being equal, a label means the concept that it names, and then the one with the first id.
    ids = [concept.id for concept in concepts]
    id_rank = np.argsort(np.array(sorted(range(len(ids)), key=ids.__getitem__), dtype=np.int64))
    precedence = np.append(id_rank, 0)[owner] + len(ids) * ~is_name
    phrases, shared = phrases_of(
        labels, applied(usage, lexicon), wordings, case, swappable(usage, lexicon), precedence, len(ids)
    )
    return Dictionary(
        phrases,
        shared,
        kin_of(ontology, hierarchy, shared),
        usage,
        vocabulary_of(labels, lexicon, owner, np.isin(owner, owner[case.verbatim])),
        ids,
        language,
        stemmer,
        min(int(window), LONGEST_PHRASE),
        bool(settings.noun_phrases),
        settings.spacy_model,
    )


def _labels(ontology: Ontology, hierarchy: Hierarchy) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The labels in play, each one's concept (-1 if it is excluded), and whether it is that concept's name.

    An excluded label is gone in any case, unless it is given in capitals: ``CAT`` leaves ``cat`` alone.
    """
    excluded = [" ".join(label.split()) for label in ontology.settings.exclude_labels]
    gone = {label if label.isupper() else label.casefold() for label in excluded}
    positions = np.flatnonzero(_matchable(ontology, hierarchy))
    matched = [ontology.concepts[position] for position in positions]
    synonyms = [concept.synonyms for concept in matched]
    if gone:
        synonyms = [[s for s in labels if s not in gone and s.casefold() not in gone] for labels in synonyms]
    texts = [*chain.from_iterable(synonyms), *excluded]
    owner = np.repeat([*positions, -1], [*map(len, synonyms), len(excluded)])
    is_name = [label == c.name for c, labels in zip(matched, synonyms, strict=True) for label in labels]
    return texts, owner, np.array(is_name + [False] * len(excluded), dtype=bool)


def _matchable(ontology: Ontology, hierarchy: Hierarchy) -> NDArray[np.bool_]:
    settings, concepts = ontology.settings, ontology.concepts
    matchable = np.full(len(concepts), not settings.branches)
    for branch in settings.branches:
        members = branch_members(ontology, hierarchy, branch)
        if not members.any():
            raise SuperconceptError(
                f"The ontology has no branch {branch!r}. Give a concept's id or name, or the start of a "
                "tree number."
            )
        matchable |= members
    if settings.exclude_concepts:
        by_id = set(settings.exclude_concepts) & {concept.id for concept in concepts}
        by_name = {name.casefold(): name for name in settings.exclude_concepts if name not in by_id}
        if unknown := by_name.keys() - {concept.name.casefold() for concept in concepts}:
            raise SuperconceptError(
                f"Cannot exclude {listing(repr(by_name[name]) for name in sorted(unknown))}: the ontology "
                "has no such concept. Give a concept's id or name."
            )
        matchable &= [c.id not in by_id and c.name.casefold() not in by_name for c in concepts]
    return matchable


def packed(dictionary: Dictionary) -> bytes:
    """A line of JSON, the arrays' little-endian bytes and a checksum."""
    arrays: list[Any] = [
        *dictionary.phrases,
        *dictionary.shared,
        *dictionary.kin,
        *dictionary.usage,
        dictionary.vocabulary,
    ]
    fields = {name: getattr(dictionary, name) for name in _PLAIN_FIELDS}
    header = json.dumps({"version": VERSION, "sizes": [len(array) for array in arrays], **fields})
    columns = (array.astype(kind, copy=False).tobytes() for array, kind in zip(arrays, _TYPES, strict=True))
    body = b"".join([header.encode(), b"\n", *columns])
    return body + zlib.crc32(body).to_bytes(4, "little")


def unpacked(data: bytes) -> Dictionary:
    data = bytes(data)
    try:
        at = data.index(b"\n") + 1
        header = json.loads(data[:at])
        if header["version"] != VERSION:
            raise SuperconceptError(
                f"This annotator was saved in version {header['version']!r:.20} of the format, and this "
                f"program reads version {VERSION}. Build it, or train the model, again."
            )
        arrays = []
        for size, kind in zip(header["sizes"], _TYPES, strict=True):
            arrays.append(np.frombuffer(data, kind, max(size, 0), at).astype(np.dtype(kind).type))
            at += arrays[-1].nbytes
        fields = {name: header[name] for name in _PLAIN_FIELDS}
        dictionary = Dictionary(
            Phrases(*arrays[:6]),
            Shared(*arrays[6:8]),
            Kin(*arrays[8:11]),
            Usage(*arrays[11:15]),
            arrays[15],
            **fields,
        )
        if data[at:] != zlib.crc32(memoryview(data)[:at]).to_bytes(4, "little") or not _is_sound(dictionary):
            raise ValueError("the parts do not agree")
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise SuperconceptError(
            "The saved annotator is damaged. Build it, or train the model, again."
        ) from error
    return dictionary


def _is_sound(dictionary: Dictionary) -> bool:
    """Whether compiled code, which checks no bounds, can trust every index."""
    phrases, shared, kin, usage = dictionary.phrases, dictionary.shared, dictionary.kin, dictionary.usage

    def divides(bounds: np.ndarray, rows: int, *columns: np.ndarray, least: int = 0) -> bool:
        ends_agree = len(bounds) == rows + 1 and all(bounds[-1] == len(column) for column in columns)
        return ends_agree and bounds[0] == 0 and bool((np.diff(bounds.astype(np.int64)) >= least).all())

    def within(values: np.ndarray, limit: int) -> bool:
        return bool(((values >= 0) & (values < limit)).all())

    size, sets = len(dictionary.concept_ids), max(len(shared.concepts_at) - 1, 0)
    return (
        all(isinstance(getattr(dictionary, name), kind) for name, kind in _PLAIN_FIELDS.items())
        and all(isinstance(concept, str) for concept in dictionary.concept_ids)
        and 1 <= dictionary.window <= LONGEST_PHRASE
        and bool((phrases.keys[1:] > phrases.keys[:-1]).all())
        and divides(phrases.readings_at, len(phrases.keys), *phrases[2:])
        and divides(shared.concepts_at, sets, shared.concepts, least=1)
        and divides(kin.links_at, size, kin.meeting, kin.strength)
        and len(usage.swapped) == len(usage.substitute) == len(usage.substitute_power)
        and within(phrases.sense + 1, size + sets + 1)
        and within(shared.concepts, size)
        and within(kin.meeting, size)
    )
