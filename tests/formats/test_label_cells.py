import pandas as pd
import pytest

from superconcept.core.errors import InvalidInput
from superconcept.formats import datasets
from superconcept.formats.corpus.reading import read_corpus


def states(documents):
    return [d.labels or ("blank" if d.blank else "none" if d.labelled else "unlabelled") for d in documents]


def test_empty_list_is_none_of_the_categories_and_null_is_unlabelled(corpus, tmp_path):
    frame = pd.DataFrame({"text": list("abc"), "labels": [["x"], [], None]})
    frame.to_parquet(tmp_path / "c.parquet")
    lines = frame.to_json(orient="records", lines=True)
    expected = [("x",), "none", "unlabelled"]

    assert states(read_corpus(frame)) == expected
    assert states(read_corpus(tmp_path / "c.parquet")) == expected
    assert states(corpus("c.jsonl", lines + '{"text": "d"}')) == [*expected, "unlabelled"]


@pytest.mark.parametrize("meaning", [None, "none", "unlabelled"])
def test_empty_cell_is_blank_until_an_option_settles_it(corpus, meaning):
    documents = corpus("c.csv", "text,label\na,x\nb,\nc,[]", empty_labels=meaning)

    assert states(documents) == [("x",), meaning or "blank", "none"]


def test_marks_of_missing_values_are_no_labels_but_words_like_them_are(corpus):
    labels = ["nan", "#N/A", "NULL", "NA", "None", "007", "86.20"]

    documents = corpus("c.csv", "text,label\n" + "\n".join(f"a,{label}" for label in labels))

    assert states(documents) == ["blank"] * 3 + [(label,) for label in labels[3:]]


def test_reuters_story_without_a_topic_is_none_only_if_it_was_indexed(corpus):
    stories = (f'<REUTERS TOPICS="{mark}" NEWID="{mark}"></REUTERS>' for mark in ("YES", "NO", "BYPASS"))

    assert states(corpus("r.sgm", "".join(stories))) == ["none", "none", "unlabelled"]


def test_numbering_can_go_on_from_an_earlier_load(corpus):
    assert [document.id for document in corpus("c.csv", "text\na\nb", first_number=8)] == ["8", "9"]


def test_unknown_option_and_option_for_a_named_data_set_are_refused():
    with pytest.raises(InvalidInput, match="no option text_col"):
        read_corpus("c.csv", text_col="story")
    with pytest.raises(InvalidInput, match=r"named data set.*text_column="):
        datasets.read_named_corpus("reuters", text_column="story")


@pytest.mark.parametrize(
    ("names", "splits"),
    [
        ("software-development penetration-testing cooking", [None, None, None]),
        ("development-economics testing-tools", [None, None]),
        ("steam-train blood-test", [None, None]),
        ("train test_with_labels more", ["train", "test", None]),
        ("CDR_TrainingSet.PubTator CDR_DevelopmentSet.PubTator", ["train", "validation"]),
        ("train final_test software-development", ["train", "test", None]),
        ("news_train news_test_with_labels", ["train", "test"]),
        ("train_labelled test_unlabelled", ["train", "test"]),
        ("news.train news.valid", ["train", "validation"]),
        ("train-00000-of-00002 test-00000-of-00001", ["train", "test"]),
    ],
)
def test_file_names_give_splits_only_if_they_are_otherwise_alike(file, names, splits):
    paths = [file(f"{name}.csv", "text\na") for name in names.split()]

    assert [document.split for document in read_corpus(paths)] == splits
