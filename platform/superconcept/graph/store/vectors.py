"""Embeddings in the graph: pages of vectors among a corpus's nodes, each vector under a hash of its text.

So a vector outlasts any change of labels or of a document's place, and goes with its corpus into a backup
or away. A page that is written twice does no harm.
"""

from collections.abc import Iterator

from superconcept.features.embedder import HASH_BYTES, text_hash
from superconcept.graph.database import Database, Row
from superconcept.graph.store import corpora, names
from superconcept.graph.store.names import EXTRAS, SPAN, Stored

PAGE = 64  # vectors on one node: a few seconds of work at most is lost when a run is interrupted
_PAGES_READ = 100
_FIRST_KEY = EXTRAS + EXTRAS // 2  # clear of the categories

Vectors = dict[bytes, bytes]  # by the hash of the text


def read(database: Database, corpus: int, embedder: str) -> Vectors:
    """All that the corpus with this key has from the embedder with this digest."""
    found: Vectors = {}
    for page in _pages(database, corpus, embedder):
        found.update(_unpacked(page))
    return found


def write(database: Database, corpus: int, embedder: str, vectors: Vectors) -> None:
    """Store one page."""
    texts, data = b"".join(vectors), b"".join(vectors.values())
    database.write("keep_vectors", corpus=corpus, **_keys(corpus), embedder=embedder, texts=texts, data=data)


def inherit(database: Database, new: Stored) -> None:
    """Copy to a staged corpus the vectors that the stored one of its name has for the same texts."""
    old = names.lookup(database, "corpus", new.name)
    hashes: set[bytes] = set()
    for page in _pages(database, old.key, None) if old and old.digest != new.digest else ():
        hashes = hashes or set(map(text_hash, each_text(database, new)))  # not read unless there are vectors
        if kept := {text: vector for text, vector in _unpacked(page).items() if text in hashes}:
            write(database, new.key, page["embedder"], kept)


def each_text(database: Database, corpus: Stored) -> Iterator[str]:
    for _, page in corpora.texts(database, corpus.first, corpus.first + corpus.size):
        yield from page


def _keys(corpus: int) -> dict[str, int]:
    return {"start": corpus + _FIRST_KEY, "stop": corpus + SPAN}


def _pages(database: Database, corpus: int, embedder: str | None) -> Iterator[Row]:
    keys = _keys(corpus)
    while pages := database.read("vector_pages", **keys, embedder=embedder, length=_PAGES_READ):
        yield from pages
        keys["start"] = pages[-1]["key"] + 1


def _unpacked(page: Row) -> Vectors:
    count = len(page["texts"]) // HASH_BYTES
    return dict(zip(_split(page["texts"], count), _split(page["data"], count), strict=True))


def _split(joined: bytes, count: int) -> list[bytes]:
    width = len(joined) // count
    return [bytes(joined[start : start + width]) for start in range(0, len(joined), width)]
