import shutil
from pathlib import Path

import pytest

from helpers import space_of, trained
from superconcept import sample
from superconcept.classifiers.base import Record
from superconcept.core.options.indexing import IndexingOptions
from superconcept.formats.corpus.reading import read_corpus
from superconcept.formats.ontology.reading import read_ontology
from superconcept.indexing.training import train


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    """Files by project id: a classifier, one that may abstain, an indexer, and a model of format 1."""
    folder = tmp_path_factory.mktemp("models")
    documents, ontology = list(read_corpus(sample.CORPUS)), read_ontology(sample.ONTOLOGY)
    trained(documents, ontology).save(folder / "notes.model")
    trained(documents, ontology, precision=0.99).save(folder / "careful.model")
    train(space_of(ontology), ontology, None, IndexingOptions(), Record.now()).save(folder / "nature.model")
    shutil.copy(Path(__file__).parents[1] / "released" / "format-1.model", folder / "old.model")
    return {path.stem: path for path in sorted(folder.iterdir())}
