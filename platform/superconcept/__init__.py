"""Find out whether an ontology improves a text classifier or clustering, at what depth and why.

Start with ``connect()``. Names are imported on first use, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from superconcept.errors import SuperconceptError as SuperconceptError

if TYPE_CHECKING:
    from superconcept.client.knowledge_base import KnowledgeBase as KnowledgeBase
    from superconcept.client.knowledge_base import connect as connect
    from superconcept.corpus import Document as Document
    from superconcept.estimators.boosting import StumpBoostClassifier as StumpBoostClassifier
    from superconcept.estimators.kdb import KDBClassifier as KDBClassifier
    from superconcept.estimators.model import Model as Model
    from superconcept.features.selection import ChiSquareSelector as ChiSquareSelector
    from superconcept.features.selection import CombinedSelector as CombinedSelector
    from superconcept.features.selection import MutualInformationSelector as MutualInformationSelector
    from superconcept.features.selection import OntologySelector as OntologySelector
    from superconcept.features.vectorizer import ConceptVectorizer as ConceptVectorizer
    from superconcept.formats.models import load_model as load_model
    from superconcept.text.annotator import Mention as Mention

_MODULES = {
    "ChiSquareSelector": "features.selection",
    "CombinedSelector": "features.selection",
    "ConceptVectorizer": "features.vectorizer",
    "Document": "corpus",
    "KDBClassifier": "estimators.kdb",
    "KnowledgeBase": "client.knowledge_base",
    "Mention": "text.annotator",
    "Model": "estimators.model",
    "MutualInformationSelector": "features.selection",
    "OntologySelector": "features.selection",
    "StumpBoostClassifier": "estimators.boosting",
    "SuperconceptError": "errors",
    "connect": "client.knowledge_base",
    "load_model": "formats.models",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
