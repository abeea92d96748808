"""The results in docs/few-labels.md, with default settings. Prints that page's tables.

Usage: few_labels.py [DRAWS [CORPUS...]]. The training split is the unlabelled text, and the test split is
only scored. LitCovid has no split, so every third article is its test split.
"""

import sys
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

import superconcept as sc
from measure import data
from superconcept.evaluation.few_labels.draws import draw
from superconcept.evaluation.measures import micro_f1
from superconcept.evaluation.task import indicator
from superconcept.evaluation.ties import as_words
from superconcept.features.embedder import load_embedder
from superconcept.formats.datasets import category_names

DRAWS = int(sys.argv[1]) if len(sys.argv) > 1 else 5
WANTED = sys.argv[2:] or ["ohsumed-23", "agnews", "banking77", "litcovid"]
PICKS, PICKS_AT_ONCE = 300, 20


@dataclass
class Corpus:
    """A stored corpus whose training labels can be hidden and shown."""

    kb: sc.KnowledgeBase
    name: str

    def __post_init__(self) -> None:
        source = self.name if self.name == "ohsumed-23" else data(f"{self.name}.jsonl.gz")
        documents = list(self.kb.stream_documents(source))
        if self.name == "litcovid":
            documents = [replace(d, split="train" if n % 3 else "test") for n, d in enumerate(documents)]
        self.stored = self.kb.load_corpus(documents, f"{self.name} with few labels").name
        self.training = [d for d in documents if d.split != "test"]
        labels = sorted({label for d in self.training for label in d.labels})
        self.categories = {label: category_names(self.name).get(label, label) for label in labels}
        self.is_test = np.array([d.split == "test" for d in documents])
        self.Y = indicator([d.labels for d in documents], labels)
        self.multi_label = bool((self.Y.sum(axis=1) > 1).any())

    def drawn(self, count: int) -> list[np.ndarray]:
        return [draw(self.Y[~self.is_test], count, [0, number]) for number in range(DRAWS if count else 1)]

    def show_labels(self, rows) -> None:
        shown = {self.training[row].id for row in rows}
        self.kb.label(self.stored, {d.id: list(d.labels) if d.id in shown else None for d in self.training})

    def train(self, ontologies: list[str], embeddings: bool = True):
        options = {"categories": self.categories, "multi_label": self.multi_label, "embeddings": embeddings}
        return self.kb.train(self.stored, ontologies, **options)

    def score(self, model) -> float:
        scores = self.kb.evaluate(model, self.stored).scores
        return scores["micro_f1" if self.multi_label else "accuracy"]

    def ours(self, rows, ontologies: list[str], embeddings: bool = True) -> float:
        self.show_labels(rows)
        return self.score(self.train(ontologies, embeddings))

    def embeddings_alone(self, rows) -> float:
        """Likeness to the names, or logistic regression on the labels. The best category always counts."""
        vectors = self.kb.embed(self.stored)
        training, test = vectors[~self.is_test], vectors[self.is_test]
        Y, regression = self.Y[~self.is_test][rows], LogisticRegression(C=20, max_iter=1000)
        if not len(rows):
            scores = test @ load_embedder().embed([as_words(name) for name in self.categories.values()]).T
        elif self.multi_label:
            scores = OneVsRestClassifier(regression).fit(training[rows], Y).decision_function(test)
        else:
            scores = regression.fit(training[rows], Y.argmax(axis=1)).decision_function(test)
        predicted = scores == scores.max(axis=1, keepdims=True)
        if self.multi_label and len(rows):
            predicted |= scores > 0
        return micro_f1(self.Y[self.is_test], predicted)


def cell(scores: list[float]) -> str:
    spread = f" ± {100 * np.std(scores, ddof=1):.1f}" if len(scores) > 1 else ""
    return f"{100 * np.mean(scores):.1f}{spread}"


def show(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def few_labels(corpus: Corpus, title: str, ontologies: list[str], embeddings: bool = True) -> None:
    for count in 0, 10:
        draws = corpus.drawn(count)
        alone = cell([corpus.embeddings_alone(rows) for rows in draws]) if embeddings else ""
        show(title, count, alone, cell([corpus.ours(rows, ontologies, embeddings) for rows in draws]))


def all_labels(corpus: Corpus, mesh: list[str]) -> None:
    corpus.show_labels(range(len(corpus.training)))
    verdict = corpus.kb.compare(corpus.stored, mesh, embeddings=True, categories=corpus.categories).verdict
    show("OHSUMED-23 with MeSH", "all", f"{cell([verdict.baseline])} with words", cell([verdict.score]))


def picked_labels(corpus: Corpus, mesh: list[str]) -> None:
    labels = {d.id: list(d.labels) for d in corpus.training}
    corpus.show_labels([])
    for _ in range(PICKS // PICKS_AT_ONCE):
        picks = corpus.kb.next_to_label(corpus.stored, corpus.train(mesh), n=PICKS_AT_ONCE)
        corpus.kb.label(corpus.stored, {id: labels[id] for id in picks["id"]})
    show("OHSUMED-23 with MeSH", f"{PICKS} in all, picked", "", cell([corpus.score(corpus.train(mesh))]))
    draws = [np.random.default_rng(number).permutation(len(labels))[:PICKS] for number in range(DRAWS)]
    show(
        "OHSUMED-23 with MeSH",
        f"{PICKS} in all, random",
        "",
        cell([corpus.ours(rows, mesh) for rows in draws]),
    )


def main() -> None:
    show("Corpus", "Labels a category", "MiniLM alone", "superconcept")
    print("|---|---|--:|--:|")
    with sc.connect() as kb:
        for name in WANTED:
            corpus = Corpus(kb, name)
            mesh = [kb.load_ontology("mesh").name] if name in ("ohsumed-23", "litcovid") else []
            if name == "ohsumed-23":
                few_labels(corpus, "OHSUMED-23 with MeSH, no embeddings", mesh, embeddings=False)
                few_labels(corpus, "OHSUMED-23 with MeSH", mesh)
                picked_labels(corpus, mesh)
                all_labels(corpus, mesh)
            else:
                few_labels(corpus, name, [])
            if name == "litcovid":
                few_labels(corpus, "litcovid with MeSH", mesh)


if __name__ == "__main__":
    main()
