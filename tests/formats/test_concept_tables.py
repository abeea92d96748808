import openpyxl
import pytest

from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Concept
from superconcept.formats.ontology.reading import read_ontology

CLEAN = [Concept("1", "crop", ["crop"]), Concept("2", "cocoa", ["cocoa", "cacao", "nib"], ["1"])]


@pytest.mark.parametrize(
    "content",
    [
        "id,name,synonyms,broader\n1,crop,,\n2,cocoa,cacao|nib,1\n",
        '\ufeffOur crops\r\n\r\nID;Name;Synonyms;Parent\r\n1;crop;;\r\n;;;\r\n2;cocoa;"cacao; nib";Crop\r\n',
        "Code\tPreferred Label\tSynonym 1\tSynonym 2\tParent ID\n1\tcrop\n2\tcocoa\tcacao\tnib\t1.0\n",
        "id,name,synonym,broader\n1.0,crop,,\n2.0,cocoa,cacao,1.0\n2.0,cocoa,nib,1.0\n",
        "```csv\nuri,label_en,label_fi,aliases,broader\n1,crop,sato\n2,cocoa,kaakao,cacao;nib,1\n```\n",
    ],
)
def test_table_as_people_save_it_gives_the_clean_ontology(ontology, content):
    assert ontology("o.csv", content.encode()).concepts == CLEAN


def test_ids_that_look_like_numbers_or_gaps_stay_as_typed(ontology):
    loaded = ontology("o.tsv", "id\tname\tbroader\n007\tspy\tNA\nNA\tNone\t\n250.0\ta\t250\n250\tb\t\n")

    assert [(c.id, c.broader) for c in loaded.concepts] == [
        ("007", ["NA"]),
        ("NA", []),
        ("250.0", ["250"]),
        ("250", []),
    ]


def test_workbook_numbers_are_ids_without_a_decimal_point(tmp_path):
    book = openpyxl.Workbook()
    for row in [["id", "name", "synonyms", "broader"], [1, "crop"], [2.0, "cocoa", "cacao|nib", 1]]:
        book.active.append(row)
    book.save(tmp_path / "o.XLSX")

    assert read_ontology(tmp_path / "o.XLSX").concepts == CLEAN


def test_obsolete_rows_and_unused_columns_are_reported(ontology):
    loaded = ontology("o.csv", "name,obsolete,owner\ncrop,false,me\ncorn,TRUE,me\n")

    assert loaded.notes == {"unused column": ["owner"], "obsolete": ["corn"]}


def test_annif_vocabulary_needs_no_header(ontology):
    loaded = ontology("subjects.tsv", "<http://example.org/1>\tcrop\n")

    assert loaded.concepts == [Concept("http://example.org/1", "crop", ["crop"])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1,crop\n2,cocoa", "no column named 'name'; it has '1', 'crop'"),
        ("name,broader\ncrop,\n,crop", "line 3: the row has neither an id nor a name"),
        ("name,broader\nbeans, roasted,crop", "line 2: the row has 3 cells but the header has 2"),
    ],
)
def test_bad_table_is_refused(ontology, content, message):
    with pytest.raises(SuperconceptError, match=rf"^o\.csv.*{message}"):
        ontology("o.csv", content)
