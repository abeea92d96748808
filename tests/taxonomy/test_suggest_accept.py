import pytest

from oracle import distances, ontology_of
from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Concept, MatchSettings, Ontology
from superconcept.formats.ontology.checks import checked
from superconcept.taxonomy.suggest.accept import with_suggestions


def rows(*pairs):
    return [{"phrase": phrase, "parent": parent} for phrase, parent in pairs]


def links(ontology):
    return {concept.id: concept.broader for concept in checked(ontology).concepts}


def test_phrase_becomes_a_concept_of_a_copy():
    start = ontology_of({"angina": ["disease"]})

    extended = with_suggestions(start, [{"phrase": "stent", "parent": "Disease", "synonyms": "stents; "}])

    assert extended.concepts[-1] == Concept("stent", "stent", ["stent", "stents"], ["disease"])
    assert start == ontology_of({"angina": ["disease"]})


def test_category_as_parent_becomes_a_concept_that_is_not_matched():
    extended = with_suggestions(None, [{"phrase": "stent", "parent": "C14", "category": "C14"}], "de")

    assert extended == Ontology([Concept("stent", "stent", ["stent"], ["C14"]), Concept("C14", "C14")], "de")


def test_phrase_in_several_rows_is_one_concept_and_accepting_again_changes_nothing():
    accepted = rows(("stent", "heart"), ("Stent", "lung"), ("heart", "heart"))

    once = with_suggestions(ontology_of({"heart": [], "lung": []}), accepted)

    assert links(once) == {"heart": [], "lung": [], "stent": ["heart", "lung"]}
    assert with_suggestions(once, accepted) == once


def test_phrase_that_is_another_concepts_id_gets_its_own():
    start = Ontology([Concept("CD4", "helper cell", ["helper cell"])])

    assert links(with_suggestions(start, rows(("CD4", "helper cell")))) == {"CD4": [], "CD4 (2)": ["CD4"]}


def test_tree_numbers_are_minted_below_each_of_the_parents_and_pass_down_a_chain():
    start = Ontology(
        [
            Concept("D1", "Disease", ["Disease"], tree_numbers=["C01"]),
            Concept("D2", "Angina", ["Angina"], ["D1"], tree_numbers=["C01.S1", "C02"]),
        ]
    )

    accepted = rows(("rest angina", "unstable angina"), ("unstable angina", "D2"), ("gout", "Disease"))
    extended = checked(with_suggestions(start, accepted))

    numbers = [concept.tree_numbers for concept in extended.concepts[2:]]
    assert numbers == [["C01.S1.S1.S1", "C02.S1.S1"], ["C01.S1.S1", "C02.S1"], ["C01.S2"]]
    assert distances(extended)["rest angina", "D1"] == 3


def test_accepted_phrase_is_matched_even_outside_the_chosen_branches():
    start = ontology_of({"angina": ["disease"]}, settings=MatchSettings(branches=("disease",)))

    assert with_suggestions(start, rows(("stent", ""))).settings.branches == ("disease", "stent")


@pytest.mark.parametrize(
    ("accepted", "message"),
    [
        (rows(("stent", "devise")), "parent 'devise' of 'stent' is not in the ontology"),
        (rows(("hen", "egg"), ("egg", "hen")), "above the other"),
        (rows((" ", "device")), "No suggestion was accepted"),
    ],
)
def test_slip_in_the_review_is_named(accepted, message):
    with pytest.raises(SuperconceptError, match=message):
        with_suggestions(ontology_of({"device": []}), accepted)
