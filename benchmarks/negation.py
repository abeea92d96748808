"""Negation of MeSH mentions in BioScope's abstracts, beside negspacy on the same mentions.

A mention counts as negated if it starts inside a labelled negation scope.
"""

import gzip
import json

import spacy
from negspacy.negation import Negex
from negspacy.termsets import termset
from spacy.util import filter_spans

from measure import data
from mesh_records import read_descriptors
from superconcept.text.annotator.annotator import Annotator, Mention


def negspacy(cues: str, texts: list[str], found: list[list[Mention]]) -> list[bool]:
    """Its verdict on each mention. Each text is one sentence."""
    nlp = spacy.blank("en")
    negex: Negex = nlp.add_pipe("negex", config={"neg_termset": termset(cues).get_patterns()})
    verdicts = []
    for sentence, mentions in zip(nlp.tokenizer.pipe(texts), found, strict=True):
        for token in sentence:
            token.is_sent_start = token.i == 0
        spans = [sentence.char_span(m.start, m.end, "MESH", alignment_mode="expand") for m in mentions]
        sentence.ents = filter_spans(spans)
        negated = [entity for entity in negex(sentence).ents if entity._.negex]
        verdicts += [any(e.start <= span.start < e.end for e in negated) for span in spans]
    return verdicts


def print_scores(method: str, verdicts: list[bool], gold: list[bool]) -> None:
    pairs = list(zip(verdicts, gold, strict=True))
    right, agreeing = pairs.count((True, True)), sum(ours == theirs for ours, theirs in pairs)
    scores = (
        right / sum(verdicts),
        right / sum(gold),
        2 * right / (sum(verdicts) + sum(gold)),
        agreeing / len(gold),
    )
    print(f"| {method} | " + " | ".join(f"{100 * score:.1f}" for score in scores) + " |")


def report() -> None:
    with gzip.open(data("bioscope-abstracts.jsonl.gz"), "rt", encoding="utf-8") as lines:
        sentences = list(map(json.loads, lines))
    texts = [sentence["text"] for sentence in sentences]
    found = Annotator.build(*read_descriptors()).find(texts)
    gold = [
        any(
            s["type"] == "negation" and s["scope"][0] <= mention.start < s["scope"][1]
            for s in sentence["scopes"]
        )
        for sentence, mentions in zip(sentences, found, strict=True)
        for mention in mentions
    ]
    print(f"{len(gold):,} mentions, {sum(gold):,} negated")
    print_scores("superconcept", [mention.negated for mentions in found for mention in mentions], gold)
    for cues in ("en", "en_clinical"):
        print_scores(f"negspacy, `{cues}`", negspacy(cues, texts, found), gold)


if __name__ == "__main__":
    report()
