"""Accuracy of the annotator on BC5CDR: MeSH ids per document, micro-averaged, beside spaCy's PhraseMatcher.

python benchmarks/bc5cdr.py [training|development]
"""

import gzip
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from measure import data
from superconcept.core.ontology import MatchSettings, Ontology
from superconcept.formats.ontology.reading import read_ontology
from superconcept.text.annotator.annotator import Annotator

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from oracle import hierarchy_of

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


def report(split: str) -> None:
    texts, gold = read(split)
    mesh = read_ontology(data("desc2024.xml.gz"))
    hierarchy = hierarchy_of(mesh)
    whole = Annotator.build(mesh, hierarchy).find(texts)
    for kind, branches in BRANCHES.items():
        members = [c for c in mesh.concepts if any(n.startswith(branches) for n in c.tree_numbers)]
        ids = {concept.id for concept in members}
        limited = replace(mesh, settings=MatchSettings(branches=branches))
        methods = {
            "superconcept, limited to the branches": Annotator.build(limited, hierarchy).find(texts),
            "superconcept, all of MeSH and then filtered": whole,
            "PhraseMatcher, limited to the branches": phrase_matcher(Ontology(members))(texts),
        }
        for method, mentions in methods.items():
            found = [{concept for concept, _, _ in text} & ids for text in mentions]
            print(
                f"| {kind} | {method} | " + " | ".join(f"{s:.1f}" for s in scores(found, gold[kind])) + " |"
            )


if __name__ == "__main__":
    report(sys.argv[1] if len(sys.argv) > 1 else "development")
