"""Which documents shaped an ontology or a model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Provenance:
    """The fingerprints of the documents whose text, and of those whose labels, shaped something.

    A learned taxonomy has read texts. An ontology that took suggestions, and any model, has used labels.
    No honest score can be taken on a document whose label was used.
    """

    texts: frozenset[int] = frozenset()
    labels: frozenset[int] = frozenset()

    def __or__(self, other: "Provenance") -> "Provenance":
        return Provenance(self.texts | other.texts, self.labels | other.labels)

    def __repr__(self) -> str:
        return f"Provenance({len(self.texts):,} texts, {len(self.labels):,} labels)"
