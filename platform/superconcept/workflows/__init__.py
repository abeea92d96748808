"""One plain function for each job. It takes the store, and calls the readers and the algorithms."""

from typing import TYPE_CHECKING

from superconcept.core.lazy import submodules

if TYPE_CHECKING:
    from superconcept.workflows import annotation as annotation
    from superconcept.workflows import backups as backups
    from superconcept.workflows import catalogue as catalogue
    from superconcept.workflows import clustering as clustering
    from superconcept.workflows import comparison as comparison
    from superconcept.workflows import corpora as corpora
    from superconcept.workflows import diff as diff
    from superconcept.workflows import embeddings as embeddings
    from superconcept.workflows import evaluation as evaluation
    from superconcept.workflows import features as features
    from superconcept.workflows import few_labels as few_labels
    from superconcept.workflows import indexing as indexing
    from superconcept.workflows import kept_models as kept_models
    from superconcept.workflows import labels as labels
    from superconcept.workflows import mentions as mentions
    from superconcept.workflows import ontologies as ontologies
    from superconcept.workflows import previews as previews
    from superconcept.workflows import queries as queries
    from superconcept.workflows import results as results
    from superconcept.workflows import search as search
    from superconcept.workflows import suggestions as suggestions
    from superconcept.workflows import taxonomies as taxonomies
    from superconcept.workflows import training as training

__getattr__ = submodules(__name__)
