"""Accuracy of the annotator on BC5CDR: MeSH ids per document, micro-averaged, beside spaCy's PhraseMatcher.

python benchmarks/bc5cdr.py [training|development]
"""

import gzip
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from measure import data
from mesh_records import read_descriptors, with_records
from superconcept.core.branches import branch_members
from superconcept.core.ontology import Hierarchy, MatchSettings, Ontology
from superconcept.text.annotator.annotator import Annotator

BRANCHES = {"Disease": ("C", "F03"), "Chemical": ("D",)}


def read(split: str) -> tuple[list[str], dict[str, list[set[str]]]]:
    """The texts, and for each kind of mention the ids in each text."""
    parts, ids = defaultdict(list), defaultdict(set)
    with gzip.open(data(f"CDR_{split.title()}Set.PubTator.txt.gz"), "rt", encoding="utf-8") as lines:
        for line in lines:
            fields = line.rstrip("\n").split("\t")
            if len(fields) >= 6:
                ids[fields[0], fields[4]] |= set(fields[5].split("|")) - {"-1"}
            elif len(fields) == 1 and line.strip():
                document, _, text = fields[0].split("|", 2)
                parts[document].append(text)
    gold = {kind: [ids[document, kind] for document in parts] for kind in BRANCHES}
    return ["\n".join(text) for text in parts.values()], gold


def scores(found: list[set[str]], gold: list[set[str]]) -> list[float]:
    """Precision, recall and F1, in percent."""
    right = sum(len(ours & theirs) for ours, theirs in zip(found, gold, strict=True))
    predicted, wanted = sum(map(len, found)), sum(map(len, gold))
    return [100 * right / predicted, 100 * right / wanted, 200 * right / (predicted + wanted)]


def phrase_matcher(ontology: Ontology):
    """A function from texts to their longest matches, by spaCy's tokenizer and case-blind PhraseMatcher."""
    import spacy
    from spacy.matcher import PhraseMatcher
    from spacy.util import filter_spans

    nlp = spacy.blank("en")
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    for concept in ontology.concepts:
        matcher.add(concept.id, list(nlp.tokenizer.pipe(concept.synonyms)))
    return lambda texts: [
        [(span.label_, span.start_char, span.end_char) for span in filter_spans(matcher(doc, as_spans=True))]
        for doc in nlp.tokenizer.pipe(texts)
    ]


def limited_to(
    branches: Sequence[str], ontology: Ontology, hierarchy: Hierarchy
) -> tuple[Annotator, Ontology]:
    """An annotator for the branches, and their concepts for a peer."""
    is_member = np.logical_or.reduce([branch_members(ontology, hierarchy, branch) for branch in branches])
    annotator = Annotator.build(
        replace(ontology, settings=MatchSettings(branches=tuple(branches))), hierarchy
    )
    return annotator, Ontology([ontology.concepts[position] for position in np.flatnonzero(is_member)])


def print_scores(method: str, mentions: list[list], gold: list[set[str]]) -> None:
    found = [{concept for concept, _, _ in text} for text in mentions]
    print(f"| {method} | " + " | ".join(f"{score:.1f}" for score in scores(found, gold)) + " |", flush=True)


def report(split: str) -> None:
    texts, gold = read(split)
    descriptors = read_descriptors()
    for labels, (mesh, hierarchy) in {
        "descriptors": descriptors,
        "all records": with_records(*descriptors),
    }.items():
        for kind, prefixes in BRANCHES.items():
            annotator, members = limited_to(prefixes, mesh, hierarchy)
            print_scores(f"{kind} | {labels} | superconcept", annotator.find(texts), gold[kind])
            print_scores(f"{kind} | {labels} | PhraseMatcher", phrase_matcher(members)(texts), gold[kind])


if __name__ == "__main__":
    report(sys.argv[1] if len(sys.argv) > 1 else "development")
