"""Subject indexing beside Annif: accuracy, training, and suggesting in batches and for one text.

``python indexing.py`` runs ``yso`` and ``pubmed``; name one of those, or ``ablation``, to run only that.
Annif is trained once (on PubMed, for about five CPU-minutes) and then kept: see annif_peer.py.
"""

import resource
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from scipy.sparse import csr_array

import annif_peer
import superconcept as sc
from annif_worker import SINGLE_TEXTS
from measure import Row, Timing, command, data, main, timed
from superconcept.core import paths
from superconcept.core.ontology import Ontology
from superconcept.evaluation.subjects import subject_scores
from superconcept.formats.corpus.reading import read_corpus
from superconcept.indexing.indexer import subject_matrix
from superconcept.indexing.labels import LabelResolver

# Annif has no threshold of its own, so it gets whichever of these does best on the test split.
THRESHOLDS = np.arange(0.02, 0.6, 0.01)
BONSAI = {"backend": "omikuji", "cluster_balanced": False, "cluster_k": 100, "max_depth": 3}
MLLM = {"backend": "mllm", "docs_limit": 3_000}
ENGLISH = {"analyzer": "snowball(english)"}
PUBMED_PROJECTS = {
    "bonsai": {**BONSAI, **ENGLISH, "ngram": 2, "min_df": 2},
    "mllm": {**MLLM, **ENGLISH},
    "ensemble": {"backend": "ensemble", "sources": "bonsai:3,mllm:1"},
}


def finnish_projects() -> annif_peer.Settings:
    """Four backends and three ensembles, each with stems and with lemmas."""
    projects: annif_peer.Settings = {}
    for name, analyzer in ("snowball", "snowball(finnish)"), ("simplemma", "simplemma(fi)"):
        backends = {"tfidf": {"backend": "tfidf"}, "svc": {"backend": "svc"}, "bonsai": BONSAI, "mllm": MLLM}
        projects |= {f"{id}-{name}": {**own, "analyzer": analyzer} for id, own in backends.items()}
        for bonsai, mllm in (3, 1), (1, 1), (1, 3):
            sources = f"bonsai-{name}:{bonsai},mllm-{name}:{mllm}"
            projects[f"ensemble-{bonsai}-{mllm}-{name}"] = {"backend": "ensemble", "sources": sources}
    return projects


@dataclass(frozen=True)
class Collection:
    """A stored ontology, and documents whose labels are its ids. Labels that it lacks are left out."""

    name: str
    ontology: Ontology
    training: list[sc.Document]
    test: list[sc.Document]

    @classmethod
    def load(cls, kb: sc.KnowledgeBase, ontology: str, file: Path, test_one_in: int) -> "Collection":
        stored = kb.ontology(ontology)
        resolver, documents = LabelResolver(stored), []
        for document in read_corpus(file):
            if ids := sorted({id for label in document.labels for id in resolver.ids(label)}):
                split = "train" if int(document.id) % test_one_in else "test"
                documents.append(sc.Document(document.id, document.text, tuple(ids), split))
        return cls(ontology, stored, *([d for d in documents if d.split == s] for s in ("train", "test")))

    def subjects(self, documents: list[sc.Document]) -> csr_array:
        return subject_matrix([d.labels for d in documents], [c.id for c in self.ontology.concepts])

    def store(self, kb: sc.KnowledgeBase) -> str:
        return kb.load_corpus(self.training + self.test, name=f"{self.name}-indexed").name

    def annif(self, settings: annif_peer.Settings) -> annif_peer.Projects:
        texts = [document.text for document in self.training]
        return annif_peer.trained(self.name, settings, self.ontology, texts, self.subjects(self.training))


def pubmed(kb: sc.KnowledgeBase) -> Collection:
    name = kb.load_ontology(data("desc2024.xml.gz"), name="mesh").name
    return Collection.load(kb, name, data("pubmed20n0014.xml.gz"), test_one_in=10)


def yso(kb: sc.KnowledgeBase) -> Collection:
    name = kb.load_ontology(data("formats/yso-archaeology.rdf.gz"), name="yso", language="fi").name
    return Collection.load(kb, name, data("formats/yso-archaeology-documents.tsv.gz"), test_one_in=5)


def our_scores(indexer: sc.Model, collection: Collection) -> dict[str, float]:
    texts, truth = [d.text for d in collection.test], [d.labels for d in collection.test]
    return indexer.further_scores(truth, indexer.predict(texts), indexer.predict_proba(texts))


def annif_scores(answer: annif_peer.Answer, indexer: sc.Model, collection: Collection) -> dict[str, float]:
    truth, scores = collection.subjects(collection.test), answer.scores

    def micro_f1(threshold: float) -> float:
        passing = scores >= threshold
        return 2 * truth.multiply(passing).sum() / (truth.nnz + passing.nnz)

    predicted = scores >= max(THRESHOLDS, key=micro_f1)
    return subject_scores(truth, predicted, scores, indexer.spaces[collection.name].links("all"))


def worded(scores: dict[str, float]) -> str:
    shown = {
        "micro_f1": "micro-F1",
        "f1@5": "F1@5",
        "ndcg@10": "NDCG@10",
        "hierarchical_f1": "hierarchical F1",
    }
    return ", ".join(f"{name} {100 * scores[key]:.1f}" for key, name in shown.items())


def train_apart(ontology: str, corpus: str, path: Path) -> Timing:
    """Train with the command, in a process of its own. The seconds are its CPU's and the server's."""
    before = cpu_seconds()
    run = command("index", "--ontology", ontology, "--corpus", corpus, "--save", path)
    return Timing(cpu_seconds() - before, run.megabytes)


def cpu_seconds() -> float:
    """Of this process's finished children, and of the local server."""
    children, home = resource.getrusage(resource.RUSAGE_CHILDREN), str(paths.home())
    servers = [p for p in psutil.process_iter(["name", "cmdline"]) if p.info["name"] == "java"]
    own = [sum(p.cpu_times()[:2]) for p in servers if any(home in part for part in p.info["cmdline"] or ())]
    return children.ru_utime + children.ru_stime + sum(own)


def beside_annif(
    kb: sc.KnowledgeBase, label: str, collection: Collection, settings: annif_peer.Settings, speed: bool
) -> Iterator[Row]:
    """The peer is the project with the highest micro-F1."""
    texts = [document.text for document in collection.test]
    with tempfile.TemporaryDirectory() as folder:
        training = train_apart(collection.name, collection.store(kb), Path(folder) / "indexer.model")
        indexer = sc.load_model(Path(folder) / "indexer.model")
    projects = collection.annif(settings)
    answers = projects.suggest(texts, list(settings))
    scores = {id: annif_scores(answer, indexer, collection) for id, answer in answers.items()}
    best = max(scores, key=lambda id: scores[id]["micro_f1"])
    sources = [source.partition(":")[0] for source in settings[best].get("sources", best).split(",")]
    costs = [projects.training[id] for id in sources]
    theirs = Timing(sum(cost["cpu_seconds"] for cost in costs), max(cost["megabytes"] for cost in costs))
    peer = f"Annif's {best}"
    ours = worded(our_scores(indexer, collection))
    note = f"{ours}; Annif: {worded(scores[best])}, {theirs.megabytes:,.0f} MB"
    yield Row("train an indexer (CPU seconds)", "command line", label, training, peer, theirs, note)
    if speed:
        batch = timed(partial(indexer.rank, texts), 3)
        note = f"{len(texts) / batch.seconds:,.0f} texts a second"
        yield Row(
            "suggest subjects", "Python", label, batch, peer, Timing(answers[best].batch_seconds, 0), note
        )
        some = texts[:SINGLE_TEXTS]
        singly = timed(lambda: [indexer.rank([text]) for text in some], 3)
        one = Timing(singly.seconds / len(some), 0)
        yield Row("suggest for one text", "Python", label, one, peer, Timing(answers[best].single_seconds, 0))


def without_labels(kb: sc.KnowledgeBase, label: str, collection: Collection) -> Row:
    built = timed(partial(kb.train_indexer, collection.name))
    note = worded(our_scores(built.result, collection))
    return Row("make an indexer", "Python", f"{label}, no labelled documents", built, note=note)


def run_yso(kb: sc.KnowledgeBase) -> Iterator[Row]:
    whole = yso(kb)
    yield without_labels(kb, "YSO archaeology", whole)
    drawn = np.random.default_rng(0).permutation(len(whole.training))[:100]
    for collection in replace(whole, training=[whole.training[row] for row in drawn]), whole:
        label = f"YSO archaeology, {len(collection.training):,} titles"
        yield from beside_annif(kb, label, collection, finnish_projects(), speed=collection is whole)


def run_pubmed(kb: sc.KnowledgeBase) -> Iterator[Row]:
    collection = pubmed(kb)
    yield without_labels(kb, "MeSH", collection)
    label = f"MeSH, {len(collection.training):,} PubMed citations"
    yield from beside_annif(kb, label, collection, PUBMED_PROJECTS, speed=True)


def run_ablation(kb: sc.KnowledgeBase) -> Iterator[Row]:
    """Annif is not needed."""
    for collection in yso(kb), pubmed(kb):
        for own in replace(collection, training=[]), collection:
            label = f"{own.name}, {len(own.training):,} labelled documents"
            built = timed(partial(kb.train_indexer, own.name, own.store(kb)))
            yield Row("train an indexer", "Python", label, built, note=worded(our_scores(built.result, own)))
            ablation = timed(partial(kb.ablate_indexer, own.name, own.store(kb)))
            gains = [
                f"{row.part} {100 * row.gain:+.1f} ({100 * row.low:+.1f} to {100 * row.high:+.1f})"
                for row in ablation.result.itertuples()
            ]
            yield Row("ablate", "Python", label, ablation, note=", ".join(gains))


def run() -> Iterator[Row]:
    parts = {"yso": run_yso, "pubmed": run_pubmed, "ablation": run_ablation}
    with sc.connect() as kb:
        for name in sys.argv[1:] or ["yso", "pubmed"]:
            yield from parts[name](kb)


if __name__ == "__main__":
    main(run)
