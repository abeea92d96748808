"""Embedding stored corpora, each text once."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from superconcept.core import parallel, progress
from superconcept.features.embedder import Embedder, load_embedder, text_hash
from superconcept.graph.store import vectors
from superconcept.graph.store.names import Stored
from superconcept.workflows.store import File, Store

_STORED_TYPE = np.dtype("<f2")


def embed(
    store: Store, corpus: str, embeddings: bool | File = True, *, scheduler: str | None = None
) -> NDArray[np.float32]:
    """The documents' sentence embeddings. Those that are not stored yet are computed and stored.

    ``train``, ``compare`` and ``cluster`` do this themselves when they are given ``embeddings``.

    Parameters
    ----------
    corpus : a stored corpus's name.
    embeddings : True for the default model, or the Hugging Face name or the folder of an ONNX model.
    scheduler : the address of a Dask scheduler. Its workers must be able to load the model too.

    Returns
    -------
    Documents x dimensions, in the corpus's order. A row has length 1, or is all zero for a blank text.

    Examples
    --------
    >>> kb.embed("notes").shape
    (300, 384)
    """
    embedder = load_embedder(embeddings)
    with parallel.on_cluster(scheduler):
        found = store.read("corpus", corpus, lambda stored: vectors_of(store, stored, embedder))
    return found.astype(np.float32)


def vectors_of(store: Store, corpus: Stored, embedder: Embedder) -> NDArray[np.float16]:
    """Documents x dimensions, embedding first whatever text has no vector yet."""

    def make() -> NDArray[np.float16]:
        known = vectors.read(store.database, corpus.key, embedder.digest)
        hashes = [text_hash(text) for text in vectors.each_text(store.database, corpus)]
        if missing := set(hashes) - known.keys():
            known |= _embed_missing(store, corpus, embedder, missing)
        found = np.frombuffer(b"".join(known[text] for text in hashes), _STORED_TYPE).reshape(len(hashes), -1)
        embedder.known = dict(zip(hashes, found, strict=True))  # so a model predicts these texts at once
        return found

    return store.remembered(("vectors", embedder.digest), corpus, make, texts_only=True)


def _embed_missing(store: Store, corpus: Stored, embedder: Embedder, missing: set[bytes]) -> vectors.Vectors:
    def unseen() -> Iterator[str]:
        for text in vectors.each_text(store.database, corpus):
            if (key := text_hash(text)) in missing:
                missing.remove(key)
                yield text

    texts, found = unseen(), {}
    pages = iter(lambda: list(islice(texts, vectors.PAGE)), [])
    with progress.step(f"Embedding {corpus.name}", len(missing)) as advance:
        for page in parallel.spread(_embed_page, embedder, pages):
            vectors.write(store.database, corpus.key, embedder.digest, page)
            found.update(page)
            advance(len(page))
    return found


def _embed_page(embedder: Embedder, texts: list[str]) -> vectors.Vectors:
    rows = embedder.embed(texts).astype(_STORED_TYPE)
    return {text_hash(text): row.tobytes() for text, row in zip(texts, rows, strict=True)}
