"""What a new release of an ontology changes: in itself, in a corpus and in a model's predictions."""

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pandas as pd

from superconcept.core import progress
from superconcept.core.depth import Depth, resolve_depth
from superconcept.core.errors import InvalidInput
from superconcept.core.ontology import Ontology
from superconcept.graph.store import corpora, names, ontologies
from superconcept.graph.store.names import Kind, Stored
from superconcept.reports.diff import diff_page
from superconcept.reports.parts import Page
from superconcept.reports.reportable import Reportable
from superconcept.taxonomy.diff import Change, changes_between, count_changes
from superconcept.workflows.store import File, Store

if TYPE_CHECKING:
    from superconcept.classifiers.base import Model
    from superconcept.taxonomy.diff_effects import Release

SHOWN_ROWS = 10


@dataclass(frozen=True)
class Diff(Reportable):
    """The differences between two stored ontologies.

    Attributes
    ----------
    changes : id, name, change and detail. With a corpus it also has ``documents``, how many the change
        touches, and those that touch most come first.
    documents : document, concept, name, change (gained, lost, more or fewer), and the counts ``before`` and
        ``after``. None without a corpus.
    predictions : document, the labels ``before`` and ``after``, and the ``path`` from words to the concept
        that did most to change them. None without a model.
    """

    old: str
    new: str
    corpus: str | None
    changes: pd.DataFrame = field(repr=False)
    documents: pd.DataFrame | None = field(default=None, repr=False)
    predictions: pd.DataFrame | None = field(default=None, repr=False)

    def __str__(self) -> str:
        lines = [f"From {self.old} to {self.new}: {count_changes(self.changes['change'])}."]
        if self.documents is None:
            lines += _first_rows([f"{row.change}: {_described(row)}" for row in self.changes.itertuples()])
        else:
            affected = self.documents["document"].nunique()
            lines.append(f"Documents of {self.corpus} whose concepts differ: {affected:,}.")
            touching = self.changes[self.changes["documents"] > 0].itertuples()
            lines += _first_rows([f"{r.documents:,} for {r.change}: {_described(r)}" for r in touching])
        if self.predictions is not None:
            lines.append(f"Predictions that change: {len(self.predictions):,}.")
            rows = self.predictions.itertuples()
            lines += _first_rows([f"{r.document}: {r.before} becomes {r.after}. {r.path}" for r in rows])
        return "\n".join(lines)

    def _page(self) -> Page:
        return diff_page(self)


def _described(change: Change) -> str:
    concept = change.name if change.name == change.id else f"{change.name} ({change.id})"
    return f"{concept}, {change.detail}" if change.detail else concept


def _first_rows(rows: list[str]) -> list[str]:
    rest = [f"and {len(rows) - SHOWN_ROWS:,} more"] if len(rows) > SHOWN_ROWS else []
    return [f"  {row}" for row in (*rows[:SHOWN_ROWS], *rest)]


def diff(
    store: Store,
    old: str,
    new: str,
    corpus: str | None = None,
    model: "Model | File | None" = None,
    *,
    depth: Depth = "all",
) -> Diff:
    """Compare two releases of an ontology, whose concepts are matched by id.

    Parameters
    ----------
    old, new : the names of two stored ontologies.
    corpus : a stored corpus, to see which documents gain or lose which concepts. It is annotated if need be.
    model : a model or its file, to see which of its predictions for that corpus change.
    depth : how many steps up a mention counts in ``documents``.

    Returns
    -------
    A ``Diff``, with the tables ``changes``, ``documents`` and ``predictions``.

    Examples
    --------
    >>> result = kb.diff("hp-2024", "hp-2025", "abstracts")
    >>> result.changes.head(3)  # the changes that touch most documents
    """

    if model is not None and corpus is None:
        raise InvalidInput("A model needs documents to predict for.", "corpus", "Give them with {}.")
    if isinstance(model, str | os.PathLike):
        from superconcept.classifiers.saving import load_model

        model = load_model(model)

    def work(before: Stored, after: Stored, documents: Stored | None = None) -> Diff:
        releases = {stored.name: ontologies.fetch(store.database, stored) for stored in (before, after)}
        changes = changes_between(releases[before.name], releases[after.name])
        table = pd.DataFrame(changes, columns=Change._fields)
        if documents is None:
            return Diff(before.name, after.name, None, table)
        from superconcept.taxonomy.diff_effects import Effects, changed_predictions
        from superconcept.workflows.features import space_of

        predictions = None
        if model is not None:
            was, now = (model.with_ontology(space_of(store, o), releases[o.name]) for o in (before, after))
            with progress.step(f"Predicting for {documents.name} with both releases"):
                predictions = changed_predictions(was, now, corpora.pages(store.database, documents))
        effects = Effects(*(_release(store, documents, o, releases[o.name], depth) for o in (before, after)))
        table["documents"] = effects.touched(changes)
        ranked = table.sort_values("documents", ascending=False, kind="stable", ignore_index=True)
        name_of = {concept.id: concept.name for o in releases.values() for concept in o.concepts}
        differences = effects.documents(ontologies.member_values(store.database, documents, "id"), name_of)
        return Diff(before.name, after.name, documents.name, ranked, differences, predictions)

    wanted: list[tuple[Kind, str]] = [("ontology", old), ("ontology", new)]
    if corpus is not None:
        wanted.append(("corpus", corpus))
    return names.read_consistently(store.database, wanted, work)


def _release(store: Store, corpus: Stored, stored: Stored, ontology: Ontology, depth: Depth) -> "Release":
    from superconcept.features.weighting import link_matrix
    from superconcept.taxonomy.diff_effects import Release
    from superconcept.workflows.annotation import hierarchy_of
    from superconcept.workflows.features import mention_counts

    links = link_matrix(hierarchy_of(store, stored), resolve_depth(depth, ontology.max_depth))
    ids = [concept.id for concept in ontology.concepts]
    return Release(ids, mention_counts(store, corpus, stored, "count"), links)
