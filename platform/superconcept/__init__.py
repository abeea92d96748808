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
    from superconcept.classifiers.backends.base import Backend as Backend
    from superconcept.classifiers.backends.base import register_backend as register_backend
    from superconcept.classifiers.base import Model as Model
    from superconcept.classifiers.base import Ranked as Ranked
    from superconcept.classifiers.boosting import StumpBoostClassifier as StumpBoostClassifier
    from superconcept.classifiers.kdb import KDBClassifier as KDBClassifier
    from superconcept.classifiers.saving import load_model as load_model
    from superconcept.client import KnowledgeBase as KnowledgeBase
    from superconcept.client import connect as connect
    from superconcept.core.corpus import Document as Document
    from superconcept.features.blocks.base import Block as Block
    from superconcept.features.blocks.base import register_block as register_block
    from superconcept.features.selection import ChiSquareSelector as ChiSquareSelector
    from superconcept.features.selection import CombinedSelector as CombinedSelector
    from superconcept.features.selection import MutualInformationSelector as MutualInformationSelector
    from superconcept.features.selection import OntologySelector as OntologySelector
    from superconcept.features.vectorizer import ConceptVectorizer as ConceptVectorizer
    from superconcept.formats.corpus.registry import register_corpus_format as register_corpus_format
    from superconcept.text.annotator.annotator import Mention as Mention

_MODULES = {
    "Backend": "classifiers.backends.base",
    "Block": "features.blocks.base",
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
    "Ranked": "classifiers.base",
    "StumpBoostClassifier": "classifiers.boosting",
    "SuperconceptError": "core.errors",
    "Unavailable": "core.errors",
    "connect": "client",
    "load_model": "classifiers.saving",
    "register_backend": "classifiers.backends.base",
    "register_block": "features.blocks.base",
    "register_corpus_format": "formats.corpus.registry",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
