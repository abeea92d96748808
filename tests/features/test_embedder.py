"""The encoder, with the default model."""

import json
import pickle
import shutil
import sys

import numpy as np
import pytest

from superconcept.core.errors import InvalidInput, NotFound, Unavailable
from superconcept.features.embedder import DEFAULT_MODEL, load_embedder
from superconcept.features.embedder_files import locate


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(locate(DEFAULT_MODEL)[1], tmp_path / "model")


def cosines(first, *others):
    vectors = load_embedder().embed([first, *others]).astype(float)
    return vectors[1:] @ vectors[0]


def test_texts_of_one_meaning_are_nearer_than_texts_of_the_same_words():
    paraphrase, same_words = cosines(
        "My parcel has not come.", "The delivery is late.", "My time has not come."
    )
    assert paraphrase > same_words


def test_a_vector_does_not_depend_on_the_texts_that_come_with_it():
    embedder, text = load_embedder(), "An otter swims."
    assert (embedder.embed([text])[0] == embedder.embed(["Rain. " * 90, text, "?"])[1]).all()


def test_the_end_of_a_long_text_counts():
    opening = "The committee met on Tuesday and approved the minutes. " * 60
    with_otters, without = cosines("otters", opening + "Otters hunt fish in rivers. " * 60, opening * 2)
    assert with_otters > without + 0.2


def test_blank_texts_are_zero_and_any_other_has_length_one():
    vectors = load_embedder().embed(["", " \n ", "\ud800 [SEP] \x00 水", "Title\nBody"])
    assert np.linalg.norm(vectors.astype(float), axis=1) == pytest.approx([0, 0, 1, 1], abs=1e-3)


def test_a_folder_gives_what_the_name_gives(folder):
    assert load_embedder(folder).digest == load_embedder().digest
    assert pickle.loads(pickle.dumps(load_embedder(folder))).name == str(folder)


def test_pooling_follows_the_models_settings_and_changes_its_identity(folder):
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling" / "config.json").write_text(json.dumps({"pooling_mode_cls_token": True}))

    assert (load_embedder(folder).embed(["otter"]) != load_embedder().embed(["otter"])).any()
    with pytest.raises(InvalidInput, match="no longer the embedder"):
        load_embedder(folder, load_embedder().digest)


def test_what_is_no_model_is_refused_with_its_cause(folder, tmp_path):
    with pytest.raises(NotFound, match="neither a folder nor a model"):
        load_embedder(tmp_path / "no" / "such")
    with pytest.raises(InvalidInput, match=r"has no model\.onnx"):
        load_embedder(tmp_path)
    (folder / "onnx" / "model_quantized.onnx").write_bytes(b"cut short")
    with pytest.raises(InvalidInput, match="does not run as a sentence model"):
        load_embedder(folder).embed(["otter"])


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(Unavailable, match=r"pip install .*\[embeddings\]"):
        load_embedder()
