import pytest

from superconcept.core.errors import SuperconceptError
from superconcept.core.ontology import Concept, MatchSettings


def parents(ontology):
    return {concept.id: concept.broader for concept in ontology.concepts}


def test_every_field_and_option_is_read(ontology):
    loaded = ontology(
        "o.YML",
        """
        language: no
        max_depth: 7
        annotator: {branches: crop, window: 4, stem_fallback: yes}
        concepts:
          - {id: c1, name: Crop, tree_numbers: 01.10, matched: false, comment: a heading only}
          - name: cocoa
            synonyms: cacao
            broader: crop
            related: [c1, {rival of: [coffee]}]
          - name: coffee
            synonyms:
            broader: null
        """,
    )

    assert loaded.concepts == [
        Concept("c1", "Crop", [], [], [], ["01.10"]),
        Concept("cocoa", "cocoa", ["cocoa", "cacao"], ["c1"], [("related", "c1"), ("rival of", "coffee")]),
        Concept("coffee", "coffee", ["coffee"]),
    ]
    assert (loaded.language, loaded.max_depth) == ("no", 7)
    assert loaded.settings == MatchSettings(branches=("crop",), window=4, stem_fallback=True)


def test_language_asked_for_wins_over_the_files(ontology):
    assert ontology("o.yaml", "language: de\nconcepts: [Hund]", language="nl").language == "nl"


def test_names_that_look_like_truths_and_numbers_stay_as_typed(ontology):
    loaded = ontology("o.yaml", "concepts: [no, {name: on, broader: no}, {name: 1987}, 007, 1.10, null]")

    assert parents(loaded) == {"no": [], "on": ["no"], "1987": [], "007": [], "1.10": [], "null": []}


@pytest.mark.parametrize(
    "content",
    [
        "- name: animal\n- {name: dog, broader: animal}\n- {name: pug, Parent: [dog]}",
        "concepts:\n  animal:\n  dog: {broader: animal}\n  pug: {broader: dog}",
        "animal:\n  dog:\n    pug:",
        "animal:\n  - dog:\n      - pug",
        "concepts:\n- name: animal\n  narrower:\n  - name: dog\n    children: [pug]",
        "concepts:\n- {name: animal, narrower: Dog}\n- {name: dog, narrower: pug}",
        "concepts: [animal]\n---\n- &d {name: dog, broader: animal}\n- {<<: *d, name: pug, broader: dog}",
        '{"concepts": [{"name": "animal", "narrower": {"dog": ["pug"]}}]}',
    ],
)
def test_lists_mappings_and_trees_give_the_same_hierarchy(ontology, content):
    loaded = ontology("o.yaml", content)

    assert parents(loaded) == {"animal": [], "dog": ["animal"], "pug": ["dog"]}
    assert [concept.synonyms for concept in loaded.concepts] == [["animal"], ["dog"], ["pug"]]


def test_name_under_two_parents_of_a_tree_is_one_concept(ontology):
    assert parents(ontology("o.yaml", "pet: [dog]\ncanid: [dog]"))["dog"] == ["pet", "canid"]


def test_everyday_words_may_name_concepts_in_a_tree(ontology):
    loaded = ontology("o.yaml", "person:\n  children:\n  parents:\n  nurse:\nlanguage: [Finnish]")

    assert parents(loaded)["parents"] == ["person"]
    assert parents(loaded)["Finnish"] == ["language"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("concepts:\n- name: a\n  synonims: [b]", "line 3: the key 'synonims' .* Did you mean synonyms"),
        ("a:\n  broder: [b]", "line 2: the key 'broder'"),
        ("concepts: [a]\ndepth: 3", "line 2: the key 'depth'"),
        ("concepts: [a]\nannotator:\n  windows: 3", "line 3: the key 'windows'"),
        ("concepts: [a]\nmax_depth: two", "line 2: max_depth is 'two', but must be a whole number"),
        ("concept:\n- name: a", "line 1: list the concepts under the key concepts"),
        ("concepts:\n- name: a\n- synonyms: [b]", "line 3: synonyms belongs to no concept"),
        ("concepts:\n- name: a\n  name: b", "line 3: 'name' was given on line 2 too"),
        ("concepts:\n- name:a", "put an ordinary space after name:"),
        ("concepts:\n- name:\n", "line 2: the concept has neither a name nor an id"),
        ("concepts:\n- name: [a, b]", "line 2: name must be text"),
        ("dog: animal", "line 1: it is not clear what 'animal' is to 'dog'"),
        (
            "- {id: 1, name: bank}\n- {id: 2, name: bank}\n- {name: x, broader: bank}",
            "line 3: Several concepts are called 'bank'",
        ),
        ("concepts:\n\t- a", "line 2: .* not tabs"),
        ("concepts:\n- a\x01", "line 2: YAML does not allow"),
        ("concepts: &a [*a]", "refers to no earlier"),
        ("- " * 100_000, "nested more than 200"),
        ("- &a0 [x, x]\n" + "".join(f"- &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "aliases stand for"),
    ],
    ids=lambda value: value[:30],
)
def test_slip_is_refused_with_its_line(ontology, content, message):
    with pytest.raises(SuperconceptError, match=rf"^o\.yaml.*{message}"):
        ontology("o.yaml", content)
