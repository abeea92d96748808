import tempfile
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from superconcept.core.corpus import Document
from superconcept.core.errors import InvalidInput
from superconcept.formats.corpus.reading import read_corpus

CLEAN = [
    Document("r1", "Café boats\n50% of R&D went on oars.", ("boat", "old tool")),
    Document("r2", "No abstract\n"),
]
EXPORTS = {
    "RIS": "TY  - JOUR\nID  - r1\nTI  - Café boats\nAB  - 50% of R&D\nwent on oars.\nKW  - boat\n"
    "KW  - old tool\nER  - \n\nTY  - BOOK\nID  - r2\nTI  - No abstract\nER  -",
    "RIS with a preamble": "Provider: A publisher\n\n1.\nTY  - JOUR\nID  - r1\nT1  - Café boats\n"
    "N2  - 50% of R&D\nN2  - went on oars.\nKW  - boat\nold tool\nER  - \n"
    "2.\nTY  - JOUR\nID  - r2\nT1  - No abstract\nER  - \n",
    "BibTeX": r"""% Encoding: UTF-8
@string{j = "Boats"}
@Article{r1,
  Title = {{Caf\'{e}} \emph{boats}}, journal = j,
  abstract = "50% of R\&D
     went on oars.",
  keywords = {boat, old tool},
}
@book{r2, title = {No {a}bstract}}""",
    "BibTeX, keywords twice": "@article{r1,\ntitle={Café boats}, abstract={50\\% of R&D went on oars.},"
    "keywords={boat}, keywords={old tool}}\n@misc{r2, title={No abstract}}",
    "Web of Science": "FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU One, A\n   Two, B\n"
    "TI Café\n   boats\nDE boat; old\n   tool\nID OARS\nAB 50% of R&D went on oars.\nUT r1\nER\n\n"
    "PT J\nTI No abstract\nUT r2\nER\n\nEF",
    "Web of Science with tabs": "PT\tAU\tTI\tDE\tID\tAB\tUT\n"
    'J\t"One\tCafé boats\tboat; old tool\tOARS\t50% of R&D went on oars.\tr1\t\n'
    'J\tTwo"\tNo abstract\t\t\t\tr2\t',
}


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_export_gives_titles_abstracts_and_keywords(corpus, export, line_end):
    content = "\ufeff" + EXPORTS[export].replace("\n", line_end)

    assert corpus("export.txt", content.encode(), empty_labels="unlabelled") == CLEAN


def test_any_field_can_be_the_labels_and_the_others_are_reported(corpus):
    notes = {}

    documents = corpus("savedrecs.txt", EXPORTS["Web of Science"], label_column="ID", notes=notes)

    assert [document.labels for document in documents] == [("OARS",), ()]
    assert notes == {"unused column": ["PT", "AU", "DE"]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.ris",
            "TY  - JOUR\nTI  - a\nER  - \nTY  - JOUR\nTI  - b",
            "line 4: this reference has no closing ER",
        ),
        ("a.ris", "TY  - JOUR\nTI  - a\nTY  - JOUR\nER  - ", "line 1: this reference has no closing ER"),
        ("a.ris", "TY  - JOUR\nER  - \nTI  - b\nER  - ", "line 3: this is outside any reference"),
        ("a.bib", "@misc{a, title={a}}\n@misc{b, title={b\n", "line 2: this entry cannot be read"),
        ("a.bib", "@misc{a, title={a}}\n@misc{a, title={b}}", "line 2: an earlier document has the id 'a'"),
    ],
    ids=lambda value: value[:9],
)
def test_reference_that_would_be_lost_is_refused_with_its_line(corpus, name, content, message):
    with pytest.raises(InvalidInput, match=message):
        corpus(name, content)


def as_ris(title, abstract, keywords):
    lines = [f"TI  - {title}", "AB  - " + "\n".join(textwrap.wrap(abstract, 20))]
    return "\n".join(["TY  - JOUR", *lines, *(f"KW  - {keyword}" for keyword in keywords), "ER  - \n"])


def as_web_of_science(title, abstract, keywords):
    wrapped = "\n   ".join(textwrap.wrap(abstract, 20))
    return f"PT J\nTI {title}\nDE {'; '.join(keywords)}\nAB {wrapped}\nER\n"


def as_bibtex(title, abstract, keywords):
    fields = {"title": title, "abstract": abstract, "keywords": ",".join(keywords)}
    return "@misc{k,\n" + "".join(f"{name} = {{{value}}},\n" for name, value in fields.items()) + "}\n"


def as_fasttext(title, abstract, keywords):
    return " ".join(f"__label__{keyword}" for keyword in keywords) + f" {title} {abstract}\n"


WORD = st.text("abé%&'=$", min_size=1, max_size=6)
PROSE = st.lists(WORD, min_size=1, max_size=9).map(" ".join)


@pytest.mark.parametrize("written", [as_ris, as_web_of_science, as_bibtex, as_fasttext])
@given(
    references=st.lists(
        st.tuples(PROSE, PROSE, st.lists(WORD, min_size=1, unique=True)), min_size=1, max_size=3
    )
)
def test_any_reference_survives_its_format(written, references):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "export").write_bytes("".join(written(*r) for r in references).encode())
        options = {"id_column": ""} if written is as_bibtex else {}

        found = [(d.text.split(), list(d.labels)) for d in read_corpus(path, **options)]

    assert found == [(f"{title} {abstract}".split(), keywords) for title, abstract, keywords in references]
