"""Numbers and terms as people read them."""

from collections.abc import Iterable, Mapping

GLOSSARY = {
    "Ontology": "A list of concepts with their names and synonyms, arranged from broad to narrow.",
    "Superconcept": "A concept above another, as bird is above kestrel.",
    "Depth": "How many steps up the hierarchy a mention counts. At depth 0 it counts only for its concept.",
    "Accuracy": "The share of documents that got the right category.",
    "Precision": "Of the answers given, the share that was right.",
    "Recall": "Of the true labels, the share that was found.",
    "F1": "Precision and recall in one number. Micro-F1 pools all labels, and macro-F1 averages over the "
    "categories, so that rare ones count as much as common ones.",
    "Points": "The difference of two percentages: from 70% to 75% is +5 points.",
    "95% interval": "Where the figure would probably lie on other documents of this kind. If a gain's "
    "interval takes in 0, the gain may be chance.",
    "Cross-validated": "Each part of the labelled documents was scored by a model trained on the rest.",
    "Purity": "The share of documents that have their cluster's commonest category.",
}
_MEASURES = {
    "exact_match": "documents with exactly the true labels",
    "micro_precision": "precision",
    "micro_recall": "recall",
    "micro_f1": "micro-F1",
    "macro_f1": "macro-F1",
    "coverage": "documents answered",
    "rare_precision": "precision of the rare category",
    "rare_recall": "recall of the rare category",
    "work_saved": "reading saved at 95% recall",
}


def measure_name(key: str) -> str:
    """What people call a key of an evaluation's scores."""
    return _MEASURES.get(key) or key.replace("_", " ").replace("f1", "F1").replace("ndcg", "NDCG")


def percent(value: float) -> str:
    return f"{value:.1%}"


def points(value: float) -> str:
    return f"{100 * value:+z.1f}"


def capitalised(text: str) -> str:
    """Unlike ``str.capitalize``, it leaves the F of micro-F1."""
    return text[:1].upper() + text[1:]


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def named(labels: Iterable[str], names: Mapping[str, str]) -> str:
    """Labels by their names for people, where they have any."""
    return "; ".join(names.get(label, label) for label in labels) or "none"
