"""Whose labels proposed a phrase. A record outlives its corpus, and holds fingerprints but no text."""

import hashlib
import json
from collections.abc import Iterable

from superconcept.core.corpus import fingerprint
from superconcept.core.provenance import Provenance
from superconcept.graph.database import Database
from superconcept.graph.store import names
from superconcept.graph.store.names import Stored
from superconcept.graph.store.staging import staged


def remember(database: Database, phrases: Iterable[str], provenance: Provenance) -> None:
    properties = {"phrases": sorted(set(map(fingerprint, phrases))), "seen_labels": sorted(provenance.labels)}
    digest = hashlib.sha256(json.dumps(properties).encode()).hexdigest()
    if not properties["phrases"] or names.lookup(database, "proposal", digest):
        return
    with staged(database) as staging:
        key = staging.new_owner("proposal")
        staging.write("describe", key=key, properties=properties)
        staging.publish(Stored("proposal", digest, key, 0, digest, None, {}), replace=False)


def recall(database: Database, phrases: Iterable[str]) -> Provenance:
    """The documents whose labels proposed any of the phrases, whatever its letter case."""
    rows = database.read("proposers", phrases=list(map(fingerprint, phrases)))
    return Provenance(labels=frozenset(one for row in rows for one in row["seen_labels"]))
