import pytest

from superconcept.core.corpus import Document
from superconcept.core.errors import SuperconceptError
from superconcept.formats.corpus.judgements import read_judgements
from superconcept.formats.corpus.reading import read_corpus


def article(pmid, title="T", inside="", heading="Eye"):
    return f"""<PubmedArticle><MedlineCitation Status="MEDLINE"><PMID Version="1">{pmid}</PMID>
        <Article><ArticleTitle>{title}</ArticleTitle>{inside}</Article>
        <CommentsCorrectionsList><CommentsCorrections><PMID>1</PMID></CommentsCorrections>
        </CommentsCorrectionsList>
        <MeshHeadingList><MeshHeading><DescriptorName>{heading}</DescriptorName>
        <QualifierName>blood</QualifierName></MeshHeading></MeshHeadingList></MedlineCitation></PubmedArticle>"""


def pubmed(*records):
    return f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>"


def test_abstract_with_markup_and_labelled_parts_is_whole(corpus):
    abstract = """<Abstract><AbstractText Label="AIM">CO<sub>2</sub> <i>in</i> <i>vivo</i>
        rose.</AbstractText>
        <AbstractText Label="RESULTS">p &lt; 0.05</AbstractText></Abstract>"""

    documents = corpus("p.xml", pubmed(article(7, "<i>E. coli</i> growth", abstract)))

    assert documents == [Document("7", "E. coli growth\nAIM: CO2 in vivo rose. RESULTS: p < 0.05", ("Eye",))]


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("BRAF<sup>V600E</sup> tumours", "BRAF V600E tumours"),
        ("<i>Apc<sup>Min</sup></i> and p27<sup>Kip1</sup>levels", "Apc Min and p27 Kip1 levels"),
        ("Ca<sup>2+</sup>, <sup>99m</sup>Tc and 10<sup>5</sup>", "Ca2+, 99mTc and 10 5"),
    ],
)
def test_superscript_is_a_word_unless_it_is_a_charge_or_an_isotope(corpus, title, text):
    assert corpus("p.xml", pubmed(article(7, title)))[0].title == text


def test_highest_version_that_is_not_deleted_is_kept(corpus):
    versions = [article(7, f"v{n}").replace('Version="1"', f'Version="{n}"') for n in (2, 3, 1)]
    deletion = '<DeleteCitation><PMID Version="3">7</PMID></DeleteCitation>'

    assert [document.title for document in corpus("p.xml", pubmed(*versions))] == ["v3"]
    assert [document.title for document in corpus("p.xml", pubmed(*versions, deletion))] == ["v2"]


def test_book_is_a_document(corpus):
    book = """<PubmedBookArticle><BookDocument><PMID>9</PMID><Book><BookTitle>Genes</BookTitle></Book>
        <Abstract><AbstractText>All of them.</AbstractText></Abstract></BookDocument></PubmedBookArticle>"""

    assert corpus("p.xml.gz", pubmed(book)) == [Document("9", "Genes\nAll of them.")]


def test_update_files_revise_and_delete_earlier_citations(file):
    baseline = file(
        "1.xml", pubmed(article(1, "kept"), article(2, "first"), article(3), article(2, "second"))
    )
    deletion = "<DeleteCitation><PMID>3</PMID><PMID>4</PMID></DeleteCitation>"
    update = file("2.xml", pubmed(article(2, "third"), f"<!-- {article(1)} -->", deletion))

    for source in ([baseline, update], baseline.parent):
        notes = {}
        assert [(d.id, d.title) for d in read_corpus(source, notes=notes)] == [("1", "kept"), ("2", "third")]
        assert notes["deleted"] == ["3", "4"]


@pytest.mark.parametrize(
    "template",
    [
        pubmed(article(7, "Title", "<Abstract><AbstractText>Two lines.</AbstractText></Abstract>", "{}")),
        "\r\nPMID- 7\r\nTI  - Title\r\nAB  - Two \r\n      lines.\r\n"
        "MH  - *{}/blood/*drug\r\n      effects\r\n",
        ".I 1\n.U\n7\n.M\n{}/*BL.\n.T\nTitle\n.P\nJOURNAL ARTICLE.\n.W\nTwo\nlines.\n.A\nSomeone A.\n",
    ],
    ids=["PubMed", "MEDLINE", "OHSUMED"],
)
@pytest.mark.parametrize("heading", ["Eye", "Aged, 80 and over"])
def test_headings_are_labels_and_never_text(corpus, template, heading):
    assert corpus("file", template.format(heading).encode()) == [
        Document("7", "Title\nTwo lines.", (heading,))
    ]


def test_pubtator_offsets_hold_in_the_text(corpus):
    first, second = corpus(
        "p.txt", "1|t|A  title.\n1|a|An ulcer|sore.\n1\t13\t18\tulcer\tDisease\tD1\n\n2|t|Only\n"
    )

    assert first.text[13:18] == "ulcer"
    assert second == Document("2", "Only\n")


def test_annif_line_may_have_no_subjects(corpus):
    documents = corpus("a.tsv", '"Quoted\t<http://e.org/1> <http://e.org/2>\nbare\t\n')

    assert documents == [
        Document("1", '"Quoted', ("http://e.org/1", "http://e.org/2")),
        Document("2", "bare", blank=True),
    ]


def test_annif_line_may_have_bare_uris(corpus):
    assert corpus("a.tsv", "a\thttp://e.org/1 http://e.org/2")[0].labels == (
        "http://e.org/1",
        "http://e.org/2",
    )


def test_reuters_text_has_no_topics_entities_or_control_characters(corpus):
    content = b"""<REUTERS TOPICS="YES" LEWISSPLIT="TEST" NEWID="5"><TOPICS><D>cocoa</D></TOPICS>
        <PLACES><D>usa</D></PLACES><TEXT>&#2;<TITLE>&lt;ACME> UP</TITLE>
        <BODY>M\xfcller&#3;</BODY></TEXT></REUTERS>"""

    assert corpus("r.sgm", content) == [Document("5", "<ACME> UP\nMüller", ("cocoa",), "test")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<REUTERS NEWID="1"></REUTERS><REUTERS NEWID="2">', "record 2 is cut short"),
        ("PMID- 1\nTI  - a\nstray", "line 3: expected a tag"),
        ("1|t|a\nstray", r"line 2: expected ID\|t\|title"),
        ("a\t<b>\nstray", "line 2: expected the text, a tab"),
        (pubmed(article("")), "line 1: the citation has no PMID"),
        (pubmed(article(1))[:-5], "the XML cannot be read"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_record_is_refused_with_its_place(corpus, content, message):
    with pytest.raises(SuperconceptError, match=f"^file.*{message}"):
        corpus("file", content)


@pytest.mark.parametrize(
    "content",
    [
        "1\t871\n1\t872\n",
        "1\t871\t2\n1\t872\t1\n2\t873\t0\n",
        "1 0 871 2\n\n1 0 872 1\n1 0 873 -1\n",
        "1\t871\t5\td\tn\n1\t872\t6\t\t\tp\n1\t873\t7\tn\td\n",
    ],
    ids=["drel.ui", "TREC-9", "TREC", "judged"],
)
def test_judgements_give_each_querys_relevant_documents(file, content):
    assert read_judgements(file("judgements", content)) == {"1": {"871", "872"}}


def test_judgements_can_be_held_to_the_definitely_relevant(file):
    assert read_judgements(file("qrels", "1 871 2\n1 872 1"), least=2) == {"1": {"871"}}
