"""Everything that an annotator knows, compiled from an ontology."""

from dataclasses import dataclass
from itertools import chain
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from superconcept.core.branches import branch_members
from superconcept.core.errors import InvalidInput, NotFound
from superconcept.core.lookup import ConceptIndex
from superconcept.core.ontology import Hierarchy, Ontology
from superconcept.text.annotator.abbreviations import vocabulary_of
from superconcept.text.annotator.bags import Bags, compile_bags
from superconcept.text.annotator.inferred_names import with_inferred_names
from superconcept.text.annotator.label_words import list_label_words, select_evidence
from superconcept.text.annotator.lexicon import describe_words
from superconcept.text.annotator.phrases import Phrases, Shared, compile_phrases
from superconcept.text.annotator.senses import Relatives, find_relatives
from superconcept.text.annotator.usage import Usage, apply_usage, learn_usage
from superconcept.text.annotator.variants import LONGEST_PHRASE, case_demands, make_variants
from superconcept.text.annotator.weak_labels import find_ordinary_words, find_taken_headings
from superconcept.text.languages import primary
from superconcept.text.tokens import tokenize


@dataclass(frozen=True)
class Dictionary:
    phrases: Phrases
    bags: Bags
    shared: Shared
    relatives: Relatives
    usage: Usage
    vocabulary: NDArray[np.uint64]  # the words of each concept that has a short form
    concept_ids: list[str]
    language: str
    stemmer: str | None  # the algorithm whose stems match where no closer form does
    window: int
    noun_phrases: bool
    spacy_model: str | None


def compile_dictionary(ontology: Ontology, hierarchy: Hierarchy) -> Dictionary:
    settings, concepts, language = ontology.settings, ontology.concepts, primary(ontology.language)
    window = LONGEST_PHRASE if settings.window is None else settings.window
    if isinstance(window, bool) or not isinstance(window, Integral) or window < 1:
        raise InvalidInput(
            f"The window is {window!r}.", "window", "Give {} a number of words from 1 up, or none."
        )
    if settings.noun_phrases and language != "en" and settings.spacy_model is None:
        raise InvalidInput(
            f"Noun phrases in {ontology.language!r} need a spaCy model for that language.",
            "spacy_model",
            "Name one with {}.",
        )
    stemmer = language if language != "en" else "porter" if settings.stem_fallback else None

    texts, owner, is_name = _labels(ontology)
    labels = tokenize(texts)
    lexicon = describe_words(labels.words, language, stemmer)
    case = case_demands(labels, lexicon)
    evidence = select_evidence(ontology, hierarchy)
    in_play = np.append(_matchable(ontology, hierarchy), True)[owner]
    is_left_out = ~in_play | find_taken_headings(labels, lexicon, is_name, np.where(in_play, owner, -1))
    is_left_out |= find_ordinary_words(labels, lexicon, is_name, owner, evidence)
    variants = make_variants(labels, lexicon, case.verbatim, owner, is_left_out)
    natural = list_label_words(labels, lexicon, variants)
    usage = learn_usage(natural, lexicon, evidence)
    apply_usage(usage, lexicon)
    variants = with_inferred_names(labels, lexicon, variants, natural, evidence)
    # Other things being equal, a label means the concept that it names, and then the one with the first id.
    ids = [concept.id for concept in concepts]
    id_rank = np.argsort(np.array(sorted(range(len(ids)), key=ids.__getitem__), dtype=np.int64))
    precedence = np.append(id_rank, 0)[owner] + len(ids) * ~is_name
    phrases, shared = compile_phrases(labels, lexicon, variants, case, precedence, len(ids))
    bags = compile_bags(natural, lexicon, case, precedence, evidence)
    return Dictionary(
        phrases,
        bags,
        shared,
        find_relatives(ontology, hierarchy, shared),
        usage,
        vocabulary_of(labels, lexicon, owner, in_play & np.isin(owner, owner[case.verbatim])),
        ids,
        language,
        stemmer,
        min(int(window), LONGEST_PHRASE),
        bool(settings.noun_phrases),
        settings.spacy_model,
    )


def _labels(ontology: Ontology) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Every label, each one's concept (-1 if it is excluded), and whether it is that concept's name.

    An excluded label is gone in any case, unless it is given in capitals: ``CAT`` leaves ``cat`` alone.
    """
    excluded = [" ".join(label.split()) for label in ontology.settings.exclude_labels]
    gone = {label if label.isupper() else label.casefold() for label in excluded}
    concepts = ontology.concepts
    synonyms = [concept.synonyms for concept in concepts]
    if gone:
        synonyms = [[s for s in labels if s not in gone and s.casefold() not in gone] for labels in synonyms]
    texts = [*chain.from_iterable(synonyms), *excluded]
    owner = np.repeat([*range(len(concepts)), -1], [*map(len, synonyms), len(excluded)])
    is_name = [label == c.name for c, labels in zip(concepts, synonyms, strict=True) for label in labels]
    return texts, owner, np.array(is_name + [False] * len(excluded), dtype=bool)


def _matchable(ontology: Ontology, hierarchy: Hierarchy) -> NDArray[np.bool_]:
    settings, concepts = ontology.settings, ontology.concepts
    matchable = np.full(len(concepts), not settings.branches)
    for branch in settings.branches:
        members = branch_members(ontology, hierarchy, branch)
        if not members.any():
            raise NotFound(
                f"The ontology has no branch {branch!r}. Give a concept's id or name, or the start of a "
                "tree number."
            )
        matchable |= members
    if settings.exclude_concepts:
        index = ConceptIndex.of(ontology)
        for wanted in settings.exclude_concepts:
            excluded = index.matching(wanted)
            if not excluded:
                raise index.unknown(wanted).at(f"Cannot exclude {wanted!r}")
            matchable[[index.position(concept.id) for concept in excluded]] = False
    return matchable
