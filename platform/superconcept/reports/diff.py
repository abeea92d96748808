"""The report of what changed between two releases of an ontology."""

from typing import TYPE_CHECKING

import pandas as pd

from superconcept.reports import charts
from superconcept.reports.parts import Bullets, Card, Cards, Chart, Facts, Notice, Page, Part, Section, Table

if TYPE_CHECKING:
    from superconcept.workflows.diff import Diff

SHOWN_ROWS, SHOWN_BARS = 100, 20
_KINDS = {
    "added": "The concept is new.",
    "removed": "The concept is gone, and no successor is named.",
    "replaced": "The concept is gone, and the new release names a successor.",
    "renamed": "The concept has another name.",
    "moved": "The concept stands directly under other concepts.",
    "synonyms": "The concept gained or lost other names.",
}
_METHOD = [
    "Concepts are matched by id. One whose id changed without a named successor shows as removed and added.",
    "A document is affected if the two releases count its concepts, or their superconcepts, differently.",
    "For predictions, the model was given each release in turn and was not trained again. A changed "
    "prediction need not be a wrong one.",
]


def diff_page(result: "Diff") -> Page:
    changes = result.changes
    cards = [Card("Changes", f"{len(changes):,}", f"to {changes['id'].nunique():,} concepts")]
    sections = [Section("Kinds of change", "", _kinds(changes))]
    if result.documents is not None:
        cards.append(
            Card("Documents affected", f"{result.documents['document'].nunique():,}", f"in {result.corpus}")
        )
        sections.append(Section("Effects on the documents", "", _effects(changes, result.documents)))
    if result.predictions is not None:
        cards.append(Card("Predictions that change", f"{len(result.predictions):,}"))
        table = result.predictions.rename(columns={"path": "because of"})
        sections.append(Section("Predictions that change", "", [Table(table)] if len(table) else []))
    for kind, meaning in _KINDS.items():
        own = changes[changes["change"] == kind].drop(columns="change")
        sections.append(
            Section(kind.capitalize(), meaning, [Table(own, most=SHOWN_ROWS)] if len(own) else [])
        )
    sections += [
        Section("Method and limits", "", [Bullets(_METHOD)]),
        Section("Terms", "", [Facts.glossary("Ontology", "Superconcept")]),
    ]
    lead = "Two releases of an ontology, a hierarchy of concepts with their names, were compared."
    summary: list[Part] = [Notice(str(result).partition("\n")[0]), Cards(cards)]
    return Page(f"What changed from “{result.old}” to “{result.new}”?", lead, summary, sections)


def _kinds(changes: pd.DataFrame) -> list[Part]:
    if changes.empty:
        return []
    counts = changes["change"].value_counts().rename_axis("name").reset_index()
    return [
        Chart("Concepts for each kind of change", "", charts.amounts(counts, "count", "concepts"), wide=True)
    ]


def _effects(changes: pd.DataFrame, documents: pd.DataFrame) -> list[Part]:
    parts: list[Part] = []
    touching = changes[changes["documents"] > 0][:SHOWN_BARS]
    if len(touching):
        rows = touching.assign(name=touching["name"] + " (" + touching["change"] + ")")
        bars = charts.amounts(rows, "documents", "documents")
        parts.append(Chart("The changes that touch most documents", "", bars, wide=True))
    if len(documents):
        counts = {"before": "mentions before", "after": "mentions after"}
        parts.append(Table(documents.drop(columns="concept").rename(columns={"name": "concept", **counts})))
    return parts
