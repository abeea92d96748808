"""The models that the dashboard keeps in the home."""

from pathlib import Path
from typing import TYPE_CHECKING

from superconcept.core import paths
from superconcept.graph.store.names import Stored
from superconcept.workflows.stamps import stamp
from superconcept.workflows.store import Names, Store, as_list
from superconcept.workflows.training import train

if TYPE_CHECKING:
    from superconcept.classifiers.model import Model


def model_file(store: Store, corpus: str, ontologies: Names) -> Path:
    """Where ``keep_model`` puts its model. It exists only if trained on the present content."""

    def work(*inputs: Stored) -> Path:
        version = stamp([stored.digest for stored in inputs])[:16]
        return paths.kept_models(corpus) / f"{paths.file_name(as_list(ontologies))}-{version}.model"

    return store.read_with(corpus, ontologies, lambda documents, some: work(documents, *some))


def keep_model(store: Store, corpus: str, ontologies: Names) -> "Model":
    """Train on words and concepts, and save the model in place of any older one of the same names."""
    path = model_file(store, corpus, ontologies)
    model = train(store, corpus, ontologies, features="both" if as_list(ontologies) else "terms")
    if path == model_file(store, corpus, ontologies):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for older in path.parent.glob(f"{path.name.partition('-')[0]}-*.model"):
            older.unlink(missing_ok=True)
        model.save(path)
    return model
