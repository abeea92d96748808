"""Accuracy of the annotator on half of GSC+: HPO ids per document, micro-averaged, beside PhraseMatcher."""

import gzip
import json

from bc5cdr import limited_to, phrase_matcher, print_scores
from measure import data
from mesh_records import hierarchy_of
from superconcept.formats.ontology.reading import read_ontology

PHENOTYPIC_ABNORMALITY = "HP:0000118"


def report() -> None:
    with gzip.open(data("gsc-plus-half.jsonl.gz"), "rt", encoding="utf-8") as lines:
        documents = list(map(json.loads, lines))
    texts, gold = [d["text"] for d in documents], [set(d["labels"]) for d in documents]
    hpo = read_ontology(data("hp.obo.gz"))
    annotator, members = limited_to([PHENOTYPIC_ABNORMALITY], hpo, hierarchy_of(hpo))
    print_scores("superconcept, `nested=True`", annotator.find(texts, nested=True), gold)
    print_scores("superconcept", annotator.find(texts), gold)
    print_scores("PhraseMatcher", phrase_matcher(members)(texts), gold)


if __name__ == "__main__":
    report()
