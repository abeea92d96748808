"""Embedding against sentence-transformers with the same model, on all cores; and retraining after new labels.

The peer needs PyTorch, so it runs in a conda-forge environment of its own, which is made on first use in
the user's cache folder, or where SUPERCONCEPT_PEER_ENVIRONMENT says.
"""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

import superconcept as sc
from measure import Row, Timing, main, timed
from superconcept.core import paths
from superconcept.features.blocks.embeddings import Embeddings
from superconcept.features.embedder import CHUNK_TOKENS, load_embedder
from superconcept.formats.datasets import category_names, read_named_corpus

STEP = int(sys.argv[1]) if len(sys.argv) > 1 else 1  # 100 takes every hundredth document, for a quick trial
PEER = """
import json, sys, time
from sentence_transformers import SentenceTransformer

texts = json.load(sys.stdin)
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
model.max_seq_length = int(sys.argv[1])
model.encode(texts[:8])
start = time.perf_counter()
vectors = model.encode(texts)
json.dump([time.perf_counter() - start, vectors.tolist()], sys.stdout)
"""


def peer_python() -> Path:
    folder = Path(os.environ.get("SUPERCONCEPT_PEER_ENVIRONMENT") or paths.cache() / "sentence-transformers")
    python = folder / ("python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        asyncio.run(install_peer(folder))
    return python


async def install_peer(folder: Path) -> None:
    from rattler import VirtualPackage, install, solve

    wanted = ["python 3.11.*", "sentence-transformers", "pytorch-cpu"]
    records = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(records, folder, show_progress=False)


def against_the_peer(description: str, texts: list[str]) -> Row:
    embedder = load_embedder()
    block = Embeddings(embedder.name, embedder.digest)
    block.read(texts[:8], "en")
    ours = timed(lambda: block.read(texts, "en").vectors)
    line = [peer_python(), "-c", PEER, str(CHUNK_TOKENS)]
    environment = {**os.environ, "HF_HUB_DISABLE_TELEMETRY": "1"}
    printed = subprocess.check_output(line, input=json.dumps(texts), text=True, env=environment)
    seconds, theirs = json.loads(printed)
    cosine = np.mean(np.sum(ours.result * np.array(theirs), axis=1))
    note = f"{len(texts) / ours.seconds:,.0f} a second; mean cosine with the peer's vectors {cosine:.3f}"
    size = f"{len(texts):,} {description}"
    return Row("Embedding", "Python", size, ours, "sentence-transformers", Timing(seconds, 0), note)


def labelling(documents: list[sc.Document]):
    """One round of a person's work on stored vectors: train again after 20 more labels, and pick."""
    with sc.connect() as kb:
        ontologies = [kb.load_ontology("mesh").name]
        texts = [sc.Document(d.id, d.text, split=d.split) for d in documents]
        corpus, labels = kb.load_corpus(texts, "labelling").name, {d.id: list(d.labels) for d in documents}

        def train():
            return kb.train(corpus, ontologies, categories=category_names("ohsumed-23"), embeddings=True)

        model = train()
        for count in 280, 20:
            kb.label(corpus, {id: labels[id] for id in kb.next_to_label(corpus, model, n=count)["id"]})
            retrained = timed(train)
            model = retrained.result
        size = f"{len(documents):,} abstracts of OHSUMED-23, 300 labels, MeSH and embeddings"
        yield Row("Retraining after new labels", "Python", size, retrained)
        yield Row("next_to_label, new model", "Python", size, timed(lambda: kb.next_to_label(corpus, model)))
        yield Row("next_to_label, same model", "Python", size, timed(lambda: kb.next_to_label(corpus, model)))


def run():
    corpus = list(read_named_corpus("ohsumed-23"))[::STEP]
    documents = corpus[:1_000]
    # On one line and at most 150 words, nearly every text is one chunk, so both sides read the same tokens.
    yield against_the_peer("openings of abstracts", [" ".join(d.text.split()[:150]) for d in documents])
    yield against_the_peer("titles", [d.title for d in documents])
    yield against_the_peer(
        f"abstracts, which the peer cuts at {CHUNK_TOKENS} tokens", [d.text for d in documents]
    )
    yield from labelling(corpus)


if __name__ == "__main__":
    main(run)
