"""Tagged texts kept in SQLite, so that no document is parsed twice and an interrupted parse resumes."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from hashlib import blake2b
from pathlib import Path

from superconcept.core import progress
from superconcept.core.errors import Unavailable
from superconcept.text import spacy_model
from superconcept.text.syntax import tags
from superconcept.text.syntax.tags import Tagged

_WAIT_SECONDS = 60  # for another process that is writing


def tagged(path: Path, texts: Sequence[str], model: str | None = None) -> Iterator[Tagged]:
    """Each text's tags, in order. Those that the file lacks are made first, and kept a batch at a time."""
    tagger = f"{tags.VERSION} {spacy_model.identity(model)}"
    keys = [_key(tagger, text) for text in texts]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as kept:
            kept.execute("CREATE TABLE IF NOT EXISTS tags (key BLOB PRIMARY KEY, value BLOB NOT NULL)")
            _add_missing(kept, dict(zip(keys, texts, strict=True)), model)
            for key in keys:
                (value,) = kept.execute("SELECT value FROM tags WHERE key = ?", (key,)).fetchone()
                yield Tagged(*json.loads(zlib.decompress(value)))
    except (sqlite3.Error, zlib.error, PermissionError) as error:
        raise Unavailable(
            f"Cannot keep parsed documents in {path} ({error}). If the file is damaged, delete it; "
            "it is made again."
        ) from error


def _key(tagger: str, text: str) -> bytes:
    """A fingerprint of the exact text, since letter case changes its tags."""
    return blake2b(f"{tagger}\0{text}".encode(errors="surrogatepass"), digest_size=16).digest()


def _add_missing(kept: sqlite3.Connection, texts: dict[bytes, str], model: str | None) -> None:
    missing = [
        key for key in texts if not kept.execute("SELECT 1 FROM tags WHERE key = ?", (key,)).fetchone()
    ]
    waiting = iter(missing)
    with progress.step("Parsing documents", len(missing)) as advance:
        for batch in tags.tag([texts[key] for key in missing], model):
            rows = [(next(waiting), zlib.compress(json.dumps(text).encode())) for text in batch]
            with kept:
                kept.executemany("INSERT OR IGNORE INTO tags VALUES (?, ?)", rows)
            advance(len(batch))
