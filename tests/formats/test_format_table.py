import zipfile

import pytest

from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput
from superconcept.formats.corpus import registry
from superconcept.formats.corpus.reading import read_corpus


@pytest.fixture
def notes_format(monkeypatch):
    def read_notes(file):
        for line in file.lines():
            label, _, text = line.strip().partition(": ")
            if text:
                yield Document("", text, (label,))

    monkeypatch.setattr(registry, "FORMATS", list(registry.FORMATS))
    registry.register_corpus_format(
        "notes", read_notes, suffixes=[".notes"], recognise=lambda file: file.head.startswith("NOTES")
    )


@pytest.mark.usefixtures("notes_format")
def test_format_from_outside_is_read_by_suffix_content_or_name_and_in_folders(corpus, file):
    expected = [Document("1", "a canoe", ("boat",))]

    assert corpus("f/a.NOTES.gz", "boat: a canoe") == expected
    assert corpus("b.csv", "NOTES\nboat: a canoe") == expected
    assert corpus("c.json", "boat: a canoe", format="notes") == expected
    assert list(read_corpus(file("f/README", "About").parent)) == expected


def test_named_format_overrides_the_guess(corpus, file):
    assert corpus("a.json", "text\na", format="CSV") == [Document("1", "a")]
    assert corpus("a.txt", "one\n\ntwo", format="lines") == [Document("1", "one"), Document("2", "two")]
    assert [d.text for d in read_corpus(file("f/1.csv", "a,b").parent, format="text")] == ["a,b"]
    with pytest.raises(InvalidInput, match=r"no format named 'cvs'.*format= one of .*ris"):
        corpus("a.csv", "text\na", format="cvs")


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("a", b"%PDF-1.7", "a PDF"),
        ("a.csv.bz2", b"BZh9", "a compressed file"),
        ("a.csv", b"SQLite format 3\0", "an SQLite database"),
        ("a.arff", "% about\n@RELATION r\n", "Weka's ARFF"),
        ("a.enw", "%0 Journal Article\n", "EndNote's tagged format"),
        ("a.xml", "<xml><records/></xml>", "EndNote's XML"),
        ("a.htm", "<!DOCTYPE html><HTML>", "a web page"),
        ("a.obo", "format-version: 1.2", "an OBO ontology"),
    ],
    ids=lambda value: str(value)[:9],
)
def test_format_that_is_not_read_is_named(corpus, name, content, what):
    with pytest.raises(InvalidInput, match=f"this is {what}"):
        corpus(name, content)


def test_zipped_office_document_is_not_taken_for_an_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.odt", "w") as archive:
        archive.writestr("content.xml", "<text/>")

    with pytest.raises(InvalidInput, match="this is an office document"):
        list(read_corpus(tmp_path / "a.odt"))


def test_column_option_for_a_format_without_columns_is_refused(corpus):
    with pytest.raises(InvalidInput, match=r"\(medline\) has no columns.*label_column="):
        corpus("a.txt", "PMID- 1\nTI  - a", label_column="OT")


def test_fasttext_labels_may_stand_anywhere_in_a_line(corpus):
    assert corpus("a.train", "__label__a __label__b one\n\ntwo __label__b\n__label__1 , three\nfour") == [
        Document("1", "one", ("a", "b")),
        Document("2", "two", ("b",)),
        Document("3", "three", ("1",)),
        Document("4", "four", blank=True),
    ]
