"""A block, a backend and a corpus format from outside the package: one definition and one registration
each."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pytest

import superconcept as sc
from helpers import word, zoo
from oracle import ontology_of
from superconcept.formats.corpus.registry import FORMATS


@sc.register_block
@dataclass(frozen=True)
class Shouting(sc.Block):
    """One dense column: whether a text has an exclamation mark."""

    kind = source = "shouting"

    def read(self, texts, language):
        return np.array([["!" in text] for text in texts], float)

    def transform(self, state, documents, context):
        return documents.inputs[self.source]


@sc.register_backend
@dataclass(frozen=True)
class Rocchio(sc.Backend):
    name = "rocchio"
    settings: ClassVar = {"repulsion": (0.0, 1.0)}
    centres: np.ndarray

    @classmethod
    def fit(cls, X, Y, single, settings):
        own, rest = (X.T @ (side / np.maximum(side.sum(axis=0), 1)) for side in (Y, ~Y))
        return cls(own - settings.get("repulsion", 0.0) * rest)

    def scores(self, X):
        return X @ self.centres


def read_sightings(file):
    for line in file.lines():
        split, label, text = line.strip().split(" ~ ")
        yield sc.Document("", text, (label,), split)


@pytest.fixture(autouse=True)
def sightings():
    before = list(FORMATS)
    sc.register_corpus_format("sightings", read_sightings, suffixes=[".sightings"])
    yield
    FORMATS[:] = before


def test_they_go_through_compare_train_save_load_and_explain(kb, tmp_path):
    documents, broader = zoo()
    lines = [
        f"{d.split} ~ {d.labels[0]} ~ {d.text.splitlines()[1]}{'!' * (d.labels == ('fish',))}"
        for d in documents
    ]
    (path := tmp_path / "all.sightings").write_text("\n".join(lines))
    kb.load_corpus(path, "c")
    kb.load_ontology(ontology_of(broader), "o")
    options = {"blocks": [Shouting()], "classifier": "rocchio"}

    verdict = kb.compare("c", "o", **options).verdict
    kb.train("c", "o", **options).save(tmp_path / "model")
    model = sc.load_model(tmp_path / "model")
    explanation = model.explain(f"{word(199)}!")

    assert verdict.helps
    assert "with words and shouting" in verdict.sentence
    assert model.predict([word(99), word(299), "!"]) == ["bird", "tree", "fish"]
    assert explanation.table.groupby("kind")["contribution"].sum()[["shouting", "concept"]].min() > 0
    assert explanation.table["contribution"].sum() == pytest.approx(explanation.scores["fish"])
