"""What a new release of an ontology does to a corpus's concepts, and to a model's predictions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from superconcept.core.corpus import Document
from superconcept.taxonomy.diff import Change

if TYPE_CHECKING:
    from superconcept.classifiers.base import Model


@dataclass(frozen=True)
class Release:
    """A corpus as one release sees it. ``ids`` names the matrices' concepts."""

    ids: list[str]
    mentions: csr_array  # documents x concepts
    links: csr_array  # concepts x superconcepts, each concept among its own


class Effects:
    """Two releases' counts of concepts in the same documents, on the concepts that either has."""

    def __init__(self, old: Release, new: Release) -> None:
        self._ids = pd.Index(list(dict.fromkeys([*old.ids, *new.ids])), dtype=object)
        self._old, self._new = self._aligned(old), self._aligned(new)
        self._before = self._old.mentions @ self._old.links
        self._after = self._new.mentions @ self._new.links
        self._differs = self._before != self._after

    def documents(self, document_ids: Sequence[str], names: dict[str, str]) -> pd.DataFrame:
        """A row for each document and concept whose count differs, in the order of the documents."""
        self._differs.sort_indices()
        rows, columns = self._differs.nonzero()
        before, after = (_values_at(counts, rows, columns) for counts in (self._before, self._after))
        concepts = self._ids.to_numpy()
        table = {
            "document": np.array(document_ids, dtype=object)[rows],
            "concept": concepts[columns],
            "name": np.array([names[key] for key in concepts], dtype=object)[columns],
            "change": np.select(
                [before == 0, after == 0, after > before], ["gained", "lost", "more"], "fewer"
            ),
            "before": before,
            "after": after,
        }
        return pd.DataFrame(table)

    def touched(self, changes: Sequence[Change]) -> NDArray[np.int64]:
        """For each change, how many documents it touches.

        A new name or synonym touches those with another number of mentions of the concept itself. A move
        touches those that have the concept, and whose count differs for a superconcept that it gained or
        lost. Any other change touches all that have the concept.
        """
        concepts = self._ids.get_indexer([change.id for change in changes])
        kinds = np.array([change.change for change in changes])
        has_concept = (self._before + self._after)[:, concepts] > 0
        reworded = (self._old.mentions != self._new.mentions)[:, concepts]
        relinked = (self._old.links != self._new.links)[concepts]
        moved = has_concept.multiply(self._differs @ relinked.T)
        return np.select(
            [kinds == "moved", np.isin(kinds, ["renamed", "synonyms"])],
            [moved.sum(axis=0), reworded.sum(axis=0)],
            has_concept.sum(axis=0),
        )

    def _aligned(self, release: Release) -> Release:
        size = len(release.ids)
        places = np.arange(size), self._ids.get_indexer(release.ids)
        spread = csr_array((np.ones(size, np.int32), places), shape=(size, len(self._ids)))
        return Release(
            list(self._ids), release.mentions @ spread, csr_array(spread.T @ release.links @ spread)
        )


def _values_at(
    counts: csr_array, rows: NDArray[np.integer], columns: NDArray[np.integer]
) -> NDArray[np.int64]:
    counts.sort_indices()  # which lets each look-up bisect
    return np.asarray(counts[rows, columns] if len(rows) else [], dtype=np.int64)


def changed_predictions(old: "Model", new: "Model", pages: Iterable[list[Document]]) -> pd.DataFrame:
    """A row for each document that two models, which differ only in an ontology, label differently."""
    rows = []
    for page in pages:
        texts = [document.text for document in page]
        for document, before, after in zip(page, old.predict(texts), new.predict(texts), strict=True):
            if before != after:
                path = _deciding_path(old, new, document.text, _labels(before), _labels(after))
                rows.append((document.id, before, after, path))
    return pd.DataFrame(rows, columns=["document", "before", "after", "path"], dtype=object)


def _labels(prediction: Any) -> set[str]:
    return set(prediction) if isinstance(prediction, list) else {prediction} - {None}


def _deciding_path(old: "Model", new: "Model", text: str, before: set[str], after: set[str]) -> str:
    """The path down to words whose change did most for the labels gained and against those lost.

    Paths that only one release has come first. The others' weights shift too, but as a side effect.
    """
    categories = sorted(before ^ after)
    push: dict[tuple[str, ...], float] = {}
    paths: dict[tuple[str, ...], dict[int, list[str]]] = {}
    for sign, model in (-1, old), (1, new):
        table = model.explain(text, categories).table
        for row in table[table["kind"] == "concept"].itertuples():
            key = (row.ontology, row.id, *row.words)
            push[key] = push.get(key, 0) + sign * (1 if row.category in after else -1) * row.contribution
            paths.setdefault(key, {})[sign] = [*row.path, ", ".join(f'"{word}"' for word in row.words)]
    if not push:
        return ""
    key = max(push, key=lambda key: (len(paths[key]) == 1, push[key]))
    verb = {(1,): "gains", (-1,): "loses", (-1, 1): "reweights"}[tuple(paths[key])]
    return f"{verb} {' > '.join(paths[key][max(paths[key])])}"
