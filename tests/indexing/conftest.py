"""A small thesaurus, and documents indexed with it."""

import random

import pytest

from helpers import space_of, word
from oracle import ontology_of
from superconcept.classifiers.base import Record
from superconcept.core.corpus import Document
from superconcept.core.options.indexing import IndexingOptions
from superconcept.indexing.training import train

SPECIES = {"birds": ["gadwall", "heron", "wren", "dipper"], "mammals": ["otter", "stoat", "badger", "vole"]}


@pytest.fixture(scope="session")
def thesaurus():
    """Ids are the names in capitals. An otter is also called lutra."""
    broader = {name: [group] for group, names in SPECIES.items() for name in names}
    ontology = ontology_of({**broader, "fishing": [], "weather": []})
    for concept in ontology.concepts:
        concept.id, concept.broader = concept.id.upper(), [parent.upper() for parent in concept.broader]
        concept.synonyms += ["lutra"] if concept.name == "otter" else []
    return ontology


@pytest.fixture(scope="session")
def notes():
    """Each has a species and its group as subjects. Rods mean fishing, and the weather is never a subject.

    The dipper never occurs.
    """

    def make(size, seed=0, split=None):
        rng, documents = random.Random(seed), []
        for number in range(size):
            group = rng.choice(list(SPECIES))
            species, fishing = rng.choice([s for s in SPECIES[group] if s != "dipper"]), rng.random() < 0.3
            words = ["lutra" if species == "otter" else species, *["rods"] * fishing]
            words += ["weather"] * (rng.random() < 0.5) + [word(rng.randrange(300)) for _ in range(5)]
            rng.shuffle(words)
            labels = (species.upper(), group.upper(), *["FISHING"] * fishing)
            documents.append(Document(f"n{seed}-{number}", " ".join(words), labels, split))
        return documents

    return make


@pytest.fixture(scope="session")
def trained(thesaurus):
    def make(documents=None, ontology=thesaurus, **options):
        return train(space_of(ontology), ontology, documents, IndexingOptions(**options), Record())

    return make


@pytest.fixture(scope="session")
def indexer(trained, notes):
    """With enough documents for trees."""
    return trained(notes(200))
