"""Find out whether an ontology improves a text classifier or clustering, at what depth and why.

Start with ``connect()``. Names are imported on first use, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from superconcept.core.errors import InvalidInput as InvalidInput
from superconcept.core.errors import NotFound as NotFound
from superconcept.core.errors import SuperconceptError as SuperconceptError
from superconcept.core.errors import Unavailable as Unavailable

if TYPE_CHECKING:
    from superconcept.classifiers.base import Model as Model
    from superconcept.classifiers.boosting import StumpBoostClassifier as StumpBoostClassifier
    from superconcept.classifiers.kdb import KDBClassifier as KDBClassifier
    from superconcept.classifiers.saving import load_model as load_model
    from superconcept.client import KnowledgeBase as KnowledgeBase
    from superconcept.client import connect as connect
    from superconcept.core.corpus import Document as Document
    from superconcept.features.selection import ChiSquareSelector as ChiSquareSelector
    from superconcept.features.selection import CombinedSelector as CombinedSelector
    from superconcept.features.selection import MutualInformationSelector as MutualInformationSelector
    from superconcept.features.selection import OntologySelector as OntologySelector
    from superconcept.features.vectorizer import ConceptVectorizer as ConceptVectorizer
    from superconcept.text.annotator.annotator import Mention as Mention

_MODULES = {
    "ChiSquareSelector": "features.selection",
    "CombinedSelector": "features.selection",
    "ConceptVectorizer": "features.vectorizer",
    "Document": "core.corpus",
    "InvalidInput": "core.errors",
    "KDBClassifier": "classifiers.kdb",
    "KnowledgeBase": "client",
    "Mention": "text.annotator.annotator",
    "Model": "classifiers.base",
    "MutualInformationSelector": "features.selection",
    "NotFound": "core.errors",
    "OntologySelector": "features.selection",
    "StumpBoostClassifier": "classifiers.boosting",
    "SuperconceptError": "core.errors",
    "Unavailable": "core.errors",
    "connect": "client",
    "load_model": "classifiers.saving",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
