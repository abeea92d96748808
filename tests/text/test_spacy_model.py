import pytest
import spacy

from superconcept.core.errors import SuperconceptError
from superconcept.text import spacy_model


def test_english_model_tags_without_the_components_left_out():
    nlp = spacy_model.load(None, ("parser", "ner"))

    assert "parser" not in nlp.pipe_names
    assert [token.tag_ for token in nlp("The dogs barked")] == ["DT", "NNS", "VBD"]


def test_model_in_a_folder_is_loaded(tmp_path):
    spacy.blank("de").to_disk(tmp_path)

    assert spacy_model.load(str(tmp_path)).lang == "de"


@pytest.mark.parametrize("name", ["no_such_model", "numpy"])
def test_unknown_model_is_named_in_the_error(name):
    with pytest.raises(SuperconceptError, match=f"'{name}'.*installed model"):
        spacy_model.load(name)


def test_cache_that_cannot_be_written_says_how_to_do_without(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(spacy_model.paths, "cache", lambda: tmp_path / "file")

    with pytest.raises(SuperconceptError, match="spacy_model="):
        spacy_model.english_model()
