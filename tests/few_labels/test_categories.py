"""Reading categories, and tying them to concepts."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import space_of
from superconcept.core.errors import InvalidInput, NotFound
from superconcept.core.lookup import ConceptIndex
from superconcept.core.ontology import Concept, Ontology
from superconcept.evaluation.ties import Finder, summary, ties_of
from superconcept.formats.category_tables import read_categories

DESCRIBED = {"1": ("Birds",), "2": ("Fish", "swims, mostly")}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.csv", b'category,concept,description\n1,Birds,\n2,Fish,"swims, mostly"\n'),
        ("excel.csv", b"\xef\xbb\xbfCount;Label ;Name\r\n9;1;Birds\r\n7;2;Fish|swims, mostly\r\n;;\r\n"),
        ("no-header.tsv", b"1\tBirds\n2\tFish\n2\tswims, mostly\n"),
        ("object.json", b'{"1": "Birds", "2": ["Fish", "swims, mostly"]}'),
        (
            "records.json",
            b'[{"id": 1, "name": "Birds"}, {"id": 2, "name": "Fish", "meaning": "swims, mostly"}]',
        ),
    ],
)
def test_files_as_people_save_them_give_the_same_categories(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_categories(tmp_path / name) == DESCRIBED


def test_a_list_of_names_keeps_its_first_line_and_its_commas(tmp_path):
    (tmp_path / "names.txt").write_text("arts, culture\n\nsport, leisure\n")
    assert list(read_categories(tmp_path / "names.txt")) == ["arts, culture", "sport, leisure"]


def test_python_values_give_the_same_categories():
    frame = pd.DataFrame({"label": [1, 2, 2], "description": ["Birds", "Fish", "swims, mostly"]})
    assert read_categories(frame) == read_categories({1: "Birds", 2: ["Fish", "swims, mostly"]}) == DESCRIBED


@given(
    st.dictionaries(
        st.text('ab,;" ', min_size=1).filter(lambda name: name == name.strip()), st.just(()), min_size=1
    )
)
def test_any_names_survive_a_saved_table(tmp_path_factory, categories):
    path = tmp_path_factory.mktemp("categories") / "saved.csv"
    pd.DataFrame({"category": list(categories), "description": ""}).to_csv(path, index=False)
    assert read_categories(path) == categories


def test_what_names_no_category_is_refused():
    with pytest.raises(NotFound, match="no file 'billing'"):
        read_categories("billing")
    for wrong in [], 3, ["a", " "]:
        with pytest.raises(InvalidInput):
            read_categories(wrong)


@pytest.fixture(scope="module")
def finders():
    ontology = Ontology([Concept("X1", "Bird", ["Bird", "Fowl"]), Concept("X2", "Sea fish", ["Sea fish"])])
    return [Finder(space_of(ontology), ConceptIndex.of(ontology))]


@pytest.mark.parametrize(
    ("category", "values", "ids", "descriptions"),
    [
        ("birds", [], ["X1"], ("birds",)),
        ("sea_fish", [], ["X2"], ("sea fish",)),
        ("birds and sea fish", [], ["X1", "X2"], ("birds and sea fish",)),
        ("7", ["x1", "has wings"], ["X1"], ("Bird", "has wings")),
        ("fowl", ["has wings"], ["X1"], ("has wings", "Bird")),
        ("bird feeders", [], [], ("bird feeders",)),
        ("C04", [], [], ()),
    ],
)
def test_a_category_is_tied_to_what_all_of_a_value_names(finders, category, values, ids, descriptions):
    (tie,) = ties_of({category: values}, [], finders)
    assert ([concept.id for concept in tie.concepts], tie.descriptions) == (ids, descriptions)


def test_stored_labels_keep_their_spelling_and_the_summary_names_each_kind(finders):
    assert summary(ties_of({"Birds": [], "weather": []}, ["birds", "12"], finders)) == [
        "Tied to concepts: birds (Bird).",
        "Tied to a description only: weather.",
        "Tied to nothing, so known only from labels: 12.",
    ]
