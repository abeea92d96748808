"""The models that the dashboard keeps in the home."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from superconcept.core import paths
from superconcept.graph.store.names import Stored
from superconcept.workflows.stamps import stamp
from superconcept.workflows.store import Names, Store, as_list

if TYPE_CHECKING:
    from superconcept.classifiers.model import Classifier


def model_file(store: Store, corpus: str, ontologies: Names, **options: Any) -> Path:
    """Where ``keep_model`` puts its model. It exists only if trained on the present content."""

    def work(documents: Stored, stored: list[Stored]) -> Path:
        family = paths.file_name([as_list(ontologies), sorted(options)])
        version = stamp([one.digest for one in (documents, *stored)], options)[:16]
        return paths.kept_models(corpus) / f"{family}-{version}.model"

    return store.read_with(corpus, ontologies, work)


def keep_model(store: Store, corpus: str, ontologies: Names, **options: Any) -> "Classifier":
    """Train on words and concepts, with any of ``train``'s options, and save the model.

    It takes the place of an older one that had the same ontologies and the same options set.
    """
    from superconcept.workflows.training import train

    path = model_file(store, corpus, ontologies, **options)
    model = train(store, corpus, ontologies, features="both" if as_list(ontologies) else "terms", **options)
    if path == model_file(store, corpus, ontologies, **options):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for older in path.parent.glob(f"{path.name.partition('-')[0]}-*.model"):
            older.unlink(missing_ok=True)
        model.save(path)
    return model
