"""Whether probabilities and aims hold on new documents. Prints the tables of docs/results.md."""

from dataclasses import replace

import numpy as np

import superconcept as sc
from measure import data

FOLDS = 5


def calibration(kb: sc.KnowledgeBase, mesh: str) -> None:
    corpus = kb.load_corpus("ohsumed-23").name
    scores = kb.evaluate(kb.train(corpus, mesh, precision=0.9), corpus).scores
    print("| Expected calibration error | Precision at `precision=0.9` | Documents answered |\n|--:|--:|--:|")
    error = scores["expected_calibration_error"]
    print(f"| {error:.3f} | {scores['micro_precision']:.1%} | {scores['coverage']:.1%} |\n", flush=True)


def screening(kb: sc.KnowledgeBase, mesh: str, name: str) -> None:
    """Each fifth of the abstracts is screened by a model of the others."""
    documents = list(kb.stream_documents(data(f"{name}.jsonl.gz")))
    wanted = np.array([document.labels == ("include",) for document in documents])
    fold, flagged = np.arange(len(documents)) % FOLDS, np.zeros(len(documents), bool)
    for number in range(FOLDS):
        kb.load_corpus(
            [replace(d, split=None) for d, own in zip(documents, fold, strict=True) if own != number],
            "screened",
        )
        model, held = kb.train("screened", mesh, recall=0.95), np.flatnonzero(fold == number)
        flagged[held] = np.array(model.predict([documents[row].text for row in held])) == "include"
    found, total, unread = (wanted & flagged).sum(), wanted.sum(), 1 - flagged.mean()
    saved = unread - (1 - found / total)
    print(f"| `{name}` | {found} of {total} ({found / total:.1%}) | {unread:.1%} | {saved:.1%} |", flush=True)


def main() -> None:
    with sc.connect() as kb:
        mesh = kb.load_ontology("mesh").name
        calibration(kb, mesh)
        print("| Corpus | Found at `recall=0.95` | Left unread | Work saved |\n|---|--:|--:|--:|")
        for name in "screening-adhd", "screening-betablockers":
            screening(kb, mesh, name)


if __name__ == "__main__":
    main()
