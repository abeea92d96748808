import pytest

from superconcept.core.errors import InvalidInput, NotFound
from superconcept.core.lookup import ConceptIndex
from superconcept.core.ontology import Concept

CONCEPTS = [
    Concept("D1", "Crohn Disease", ["Crohn Disease", "Crohn's disease"], tree_numbers=["C06.405"]),
    Concept("D2", "Common Cold", ["Common Cold", "cold", "AIDS"]),
    Concept("D3", "Cold Temperature", ["Cold Temperature", "cold", "aids", "crohn disease"]),
]
INDEX = ConceptIndex(CONCEPTS, {"X1": ["D2"], "X2": [], "X3": ["D2", "D3"]})


@pytest.mark.parametrize(
    ("wanted", "id"),
    [
        ("D1", "D1"),
        ("d1", "D1"),
        ("c06.405", "D1"),
        (" CROHN’S  disease", "D1"),
        ("crohn disease", "D1"),
        ("AIDS", "D2"),
        ("aids", "D3"),
        ("x1", "D2"),
    ],
)
def test_concept_is_found_by_what_people_call_it(wanted, id):
    assert INDEX.get(wanted).id == id
    assert CONCEPTS[INDEX.position(wanted)].id == id


@pytest.mark.parametrize("wanted", ["cold", "Aids", "X3"])
def test_ambiguous_text_gets_the_choices(wanted):
    with pytest.raises(InvalidInput, match=r"D2 \(Common Cold\), D3 \(Cold Temperature\)"):
        INDEX.find(wanted)


def test_unknown_text_gets_the_nearest_names():
    assert INDEX.find("Chron disease") is None
    with pytest.raises(NotFound, match="nearest names are 'Crohn Disease'"):
        INDEX.get("Chron disease")


def test_obsolete_id_without_a_successor_is_called_so():
    with pytest.raises(NotFound, match="X2 obsolete"):
        INDEX.get("X2")
